/* The host's sort and compaction. */
#ifndef PARKA_DATA_SORT_H
#define PARKA_DATA_SORT_H

#include "data/sort_jobs.h"
#include "runtime/launch.h"

parka_status parka_host_sort(parka_queue *queue, parka_sort_job *job);
parka_status parka_host_compact(parka_queue *queue, parka_compact_job *job);

#endif
