/* How many cells make one partial result. This fixes the order of joins, so wherever that can show
 * in a result, it may depend on nothing but the range. */
#ifndef PARKA_HOST_CHUNKS_H
#define PARKA_HOST_CHUNKS_H

#include <parka/reducer.h>

#include "host_job.h"
#include "runtime/numbers.h"

enum { PARKA_LEAST_CHUNKS = 16, PARKA_MOST_CHUNKS = 1024 };

/* A power of two near 4 sqrt(cells), or near a 16th if that is less. */
static inline int64_t parka_chunk_for(int64_t cells) {
  if (cells < (int64_t)2 * PARKA_LEAST_CHUNKS) return 1;
  const int near_sixteenth = parka_floor_log2((uint64_t)(cells + cells / 3)) - 4;
  const int64_t chunk = (int64_t)1
                        << parka_least(parka_floor_log2((uint64_t)cells) / 2 + 2, near_sixteenth);
  if (cells <= chunk * PARKA_MOST_CHUNKS) return chunk;
  return (int64_t)parka_round_up((size_t)parka_pieces(cells, PARKA_MOST_CHUNKS),
                                 PARKA_IMPL_MAX_LANES);
}

static inline int64_t parka_reduction_chunk(const parka_job *job) {
  const int rank = job->code->signature.rank;
  const int64_t chunk = parka_chunk_for(job->cells);
  if (job->cells < chunk * 2 * PARKA_LEAST_CHUNKS) return chunk;
  /* Where no order shows in the result, threads can fold their lanes less often. */
  if (job->code->host->regroups == PARKA_IMPL_REORDERS && job->schedule == PARKA_STATIC) {
    const int64_t share =
        parka_pieces(job->cells, job->threads * parka_pieces(PARKA_LEAST_CHUNKS, job->threads));
    return parka_most(chunk, (int64_t)parka_round_up((size_t)share, PARKA_IMPL_MAX_LANES));
  }
  /* What a chunk cuts off a row, or off a band of rows, does not vectorise. */
  if (rank < 2) return chunk;
  const int64_t row = job->work.box->extent[rank - 1];
  if (row > chunk / 2) return chunk;
  const int64_t band = row * PARKA_IMPL_BAND;
  return (int64_t)parka_round_up((size_t)chunk, (size_t)(band > chunk / 2 ? row : band));
}

/* Strands that lie a multiple of 4 KiB apart would stall each other's loads. */
static inline int64_t parka_scan_chunk(int64_t cells, int strands) {
  const int64_t chunk = parka_chunk_for(cells);
  const int64_t stagger = 24;
  return strands > 1 && chunk >= 1024 ? chunk + strands * stagger : chunk;
}

#endif
