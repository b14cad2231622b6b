/* The vendor's library for sorting and compaction, which is C++, as C sees it. */
#ifndef PARKA_GPU_SORT_H
#define PARKA_GPU_SORT_H

#include "data/sort_jobs.h"
#include "vendor.h"

#define gpu_library_compact VENDOR_SYMBOL(library_compact)
#define gpu_library_sort VENDOR_SYMBOL(library_sort)

PARKA_BEGIN_C
PARKA_GPU(Error_t) gpu_library_sort(parka_sort_job *job, void *stream);
PARKA_GPU(Error_t) gpu_library_compact(parka_compact_job *job, void *stream);
PARKA_END_C

#endif
