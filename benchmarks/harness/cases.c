#include "cases.h"

enum { GPU_CORE = BENCH_GPU | BENCH_CORE, HOST_CORE = BENCH_HOST | BENCH_CORE };

const bench_case bench_cases[] = {
    {"for, 1024, per launch of 1000", BENCH_LAUNCHES, GPU_CORE | BENCH_PER_ROW, {1000, 1024}, 0},
    {"for, 1024, then wait", BENCH_TRIAD, GPU_CORE, {1024}, 0},
    {"sum, 2^10", BENCH_SUM, GPU_CORE, {1 << 10}, 0},
    {"sum, 2^20", BENCH_SUM, GPU_CORE, {1 << 20}, 0},
    {"sum, 2^27", BENCH_SUM, GPU_CORE, {1 << 27}, 0},
    {"minloc, 2^24", BENCH_MINLOC, GPU_CORE, {1 << 24}, 0},
    {"triad, 2^27", BENCH_TRIAD, GPU_CORE, {1 << 27}, 0},
    {"scan, int64, 2^20", BENCH_SCAN_I64, GPU_CORE, {1 << 20}, 0},
    {"scan, int64, 2^26", BENCH_SCAN_I64, GPU_CORE, {1 << 26}, 0},
    {"stencil, 512^3", BENCH_STENCIL, GPU_CORE, {512, 512, 512}, 0},
    {"box sum, 8192^2", BENCH_BOX2_SUM, GPU_CORE, {8192, 8192}, 0},
    {"box sum, 512^3", BENCH_BOX3_SUM, GPU_CORE, {512, 512, 512}, 0},
    {"team y'Ax, 16384^2", BENCH_YAX, GPU_CORE, {16384, 16384}, 0},
    {"team y'Ax, 2^20 x 64", BENCH_YAX, GPU_CORE, {1 << 20, 64}, 0},
    {"CSR SpMV, 2^22 rows of about 8", BENCH_SPMV, GPU_CORE, {1 << 22}, 0},
    {"histogram, 2^26 into 256 bins", BENCH_HISTOGRAM, GPU_CORE, {1 << 26}, 0},
    {"allocate and free 1 MiB", BENCH_ALLOCATE, GPU_CORE, {1 << 20}, 0},
    {"change of layout, 8192^2", BENCH_TRANSPOSE, GPU_CORE, {8192, 8192}, 0},
    {"256 MiB to pageable memory", BENCH_DOWNLOAD, GPU_CORE, {1 << 25}, 0},
    {"uniform randoms, 2^26", BENCH_RANDOM, GPU_CORE, {1 << 26}, 0},
    {"graph of 20 kernels, then wait", BENCH_GRAPH, GPU_CORE, {20, 1024}, 0},

    {"sum, 64", BENCH_SUM, HOST_CORE, {64}, 0},
    {"dot, 2^12", BENCH_DOT, HOST_CORE, {1 << 12}, 0},
    {"dot, 2^16", BENCH_DOT, HOST_CORE, {1 << 16}, 0},
    {"dot, 2^25", BENCH_DOT, HOST_CORE, {1 << 25}, 0},
    {"max, 2^16", BENCH_MAX, HOST_CORE, {1 << 16}, 0},
    {"minloc, 2^16", BENCH_MINLOC, HOST_CORE, {1 << 16}, 0},
    {"triad, 2^12", BENCH_TRIAD, HOST_CORE, {1 << 12}, 0},
    {"triad, 2^25", BENCH_TRIAD, HOST_CORE, {1 << 25}, 0},
    {"scan, int64, 2^22", BENCH_SCAN_I64, HOST_CORE, {1 << 22}, 0},
    {"stencil, 256^3", BENCH_STENCIL, HOST_CORE, {256, 256, 256}, 0},
    {"team y'Ax, 4096^2", BENCH_YAX, HOST_CORE, {4096, 4096}, 0},
    {"team y'Ax, 2^18 x 64", BENCH_YAX, HOST_CORE, {1 << 18, 64}, 0},

    /* Other types. */
    {"sum, float, 2^27", BENCH_SUM_F32, BENCH_GPU, {1 << 27}, 0},
    {"sum, int32, 2^27", BENCH_SUM_I32, BENCH_GPU, {1 << 27}, 0},
    {"triad, float, 2^27", BENCH_TRIAD_F32, BENCH_GPU, {1 << 27}, 0},
    {"scan, int32, 2^26", BENCH_SCAN_I32, BENCH_GPU, {1 << 26}, 0},
    {"scan, 2^26", BENCH_SCAN, BENCH_GPU, {1 << 26}, 0},
    {"dot, float, 2^16", BENCH_DOT_F32, BENCH_HOST, {1 << 16}, 0},
    {"sum, int32, 2^16", BENCH_SUM_I32, BENCH_HOST, {1 << 16}, 0},
    {"triad, float, 2^16", BENCH_TRIAD_F32, BENCH_HOST, {1 << 16}, 0},
    {"scan, int32, 2^16", BENCH_SCAN_I32, BENCH_HOST, {1 << 16}, 0},
    {"scan, 2^22", BENCH_SCAN, BENCH_HOST, {1 << 22}, 0},

    /* Odd sizes and addresses. */
    {"sum, 1", BENCH_SUM, BENCH_ANYWHERE, {1}, 0},
    {"sum, 37", BENCH_SUM, BENCH_ANYWHERE, {37}, 0},
    {"sum, 1001", BENCH_SUM, BENCH_ANYWHERE, {1001}, 0},
    {"sum, 30011", BENCH_SUM, BENCH_ANYWHERE, {30011}, 0},
    {"sum, 1000003", BENCH_SUM, BENCH_ANYWHERE, {1000003}, 0},
    {"sum, 10000019", BENCH_SUM, BENCH_ANYWHERE, {10000019}, 0},
    {"sum, int32, 2^30 - 3", BENCH_SUM_I32, BENCH_ANYWHERE | BENCH_HUGE, {(1 << 30) - 3}, 0},
    {"triad, 1", BENCH_TRIAD, BENCH_ANYWHERE, {1}, 0},
    {"triad, 30011", BENCH_TRIAD, BENCH_ANYWHERE, {30011}, 0},
    {"triad, 1000003", BENCH_TRIAD, BENCH_ANYWHERE, {1000003}, 0},
    {"triad, float, 2^30 - 3", BENCH_TRIAD_F32, BENCH_GPU, {(1 << 30) - 3}, 0},
    {"scan, int64, 1001", BENCH_SCAN_I64, BENCH_ANYWHERE, {1001}, 0},
    {"scan, int64, 10000019", BENCH_SCAN_I64, BENCH_ANYWHERE, {10000019}, 0},
    {"dot, unaligned, 2^26", BENCH_DOT, BENCH_GPU | BENCH_SHIFTED, {1 << 26}, 0},
    {"triad, unaligned, 2^26", BENCH_TRIAD, BENCH_GPU | BENCH_SHIFTED, {1 << 26}, 0},
    {"dot, unaligned, 2^16", BENCH_DOT, BENCH_HOST | BENCH_SHIFTED, {1 << 16}, 0},
    {"triad, unaligned, 2^12", BENCH_TRIAD, BENCH_HOST | BENCH_SHIFTED, {1 << 12}, 0},

    /* Thin and flat boxes, and views. */
    {"box triad, 2^24 x 3", BENCH_BOX_TRIAD, BENCH_GPU, {1 << 24, 3}, 0},
    {"box triad, 3 x 2^24", BENCH_BOX_TRIAD, BENCH_GPU, {3, 1 << 24}, 0},
    {"box sum, 2^24 x 3", BENCH_BOX2_SUM, BENCH_GPU, {1 << 24, 3}, 0},
    {"box sum, 3 x 2^24", BENCH_BOX2_SUM, BENCH_GPU, {3, 1 << 24}, 0},
    {"box triad, 2^20 x 3", BENCH_BOX_TRIAD, BENCH_HOST, {1 << 20, 3}, 0},
    {"box triad, 3 x 2^20", BENCH_BOX_TRIAD, BENCH_HOST, {3, 1 << 20}, 0},
    {"box sum, 2^20 x 3", BENCH_BOX2_SUM, BENCH_HOST, {1 << 20, 3}, 0},
    {"box sum, 3 x 2^20", BENCH_BOX2_SUM, BENCH_HOST, {3, 1 << 20}, 0},
    {"box sum, 100^3", BENCH_BOX3_SUM, BENCH_ANYWHERE, {100, 100, 100}, 0},
    {"stencil, 50^3", BENCH_STENCIL, BENCH_ANYWHERE, {50, 50, 50}, 0},
    {"stencil on views, 50^3", BENCH_VIEW_STENCIL, BENCH_ANYWHERE, {50, 50, 50}, 0},
    {"stencil on views, 512^3", BENCH_VIEW_STENCIL, BENCH_GPU, {512, 512, 512}, 0},
    {"stencil on views, 256^3", BENCH_VIEW_STENCIL, BENCH_HOST, {256, 256, 256}, 0},

    /* Other reductions. No data is harder for the exact sum than 600 decades. */
    {"four values at once, 2^26", BENCH_MOMENTS, BENCH_GPU, {1 << 26}, 0},
    {"array of 16 sums, 2^22 rows", BENCH_COLUMN_SUMS, BENCH_GPU, {1 << 22, BENCH_COLUMNS}, 0},
    {"exact sum, 30 decades, 2^27", BENCH_EXACT_SUM, BENCH_GPU, {1 << 27}, 30},
    {"exact sum, 600 decades, 2^27", BENCH_EXACT_SUM, BENCH_GPU, {1 << 27}, 600},
    {"four values at once, 2^16", BENCH_MOMENTS, BENCH_HOST, {1 << 16}, 0},
    {"array of 16 sums, 2^16 rows", BENCH_COLUMN_SUMS, BENCH_HOST, {1 << 16, BENCH_COLUMNS}, 0},
    {"exact sum, 30 decades, 2^22", BENCH_EXACT_SUM, BENCH_HOST, {1 << 22}, 30},
    {"exact sum, 600 decades, 2^22", BENCH_EXACT_SUM, BENCH_HOST, {1 << 22}, 600},

    /* The small end of patterns whose core case is large, and the GPU's cases on the host. */
    {"team y'Ax, 128^2", BENCH_YAX, BENCH_ANYWHERE, {128, 128}, 0},
    {"histogram, 2^14 into 256 bins", BENCH_HISTOGRAM, BENCH_ANYWHERE, {1 << 14}, 0},
    {"array of 16 sums, 256 rows", BENCH_COLUMN_SUMS, BENCH_ANYWHERE, {256, BENCH_COLUMNS}, 0},
    {"histogram, 2^22 into 256 bins", BENCH_HISTOGRAM, BENCH_HOST, {1 << 22}, 0},
    {"CSR SpMV, 2^19 rows of about 8", BENCH_SPMV, BENCH_HOST, {1 << 19}, 0},
    {"change of layout, 2000^2", BENCH_TRANSPOSE, BENCH_HOST, {2000, 2000}, 0},

    /* Sorts, scratch and queues. */
    {"sort, uint32, 2^14", BENCH_SORT_U32, BENCH_ANYWHERE, {1 << 14}, 0},
    {"sort, uint32, 2^24", BENCH_SORT_U32, BENCH_GPU, {1 << 24}, 0},
    {"sort, uint32, 2^20", BENCH_SORT_U32, BENCH_HOST, {1 << 20}, 0},
    {"transpose in scratch, 8192^2", BENCH_TEAM_TRANSPOSE, BENCH_GPU, {8192, 8192}, 0},
    {"transpose in scratch, 2000^2", BENCH_TEAM_TRANSPOSE, BENCH_HOST, {2000, 2000}, 0},
    {"16 heavy iterations", BENCH_HEAVY, BENCH_HOST, {16}, 0},
    {"for, 64, per launch of 1000", BENCH_LAUNCHES, BENCH_HOST | BENCH_PER_ROW, {1000, 64}, 0},
    {"async for, 64, per launch", BENCH_ASYNC_LAUNCHES, BENCH_HOST | BENCH_PER_ROW, {1000, 64}, 0},
    {"copy, kernel, copy; 1 queue", BENCH_PIPELINE, BENCH_GPU, {16, 1 << 20}, 1},
    {"copy, kernel, copy; 4 queues", BENCH_PIPELINE, BENCH_GPU, {16, 1 << 20}, 4},
};

const size_t bench_case_count = BENCH_LENGTH(bench_cases);

bench_operation bench_plain_operation(bench_operation operation) {
  switch (operation) {
  case BENCH_BOX_TRIAD: return BENCH_TRIAD;
  case BENCH_ASYNC_LAUNCHES: return BENCH_LAUNCHES;
  case BENCH_VIEW_STENCIL: return BENCH_STENCIL;
  case BENCH_TEAM_TRANSPOSE: return BENCH_TRANSPOSE;
  case BENCH_BOX2_SUM:
  case BENCH_BOX3_SUM:
  case BENCH_EXACT_SUM: return BENCH_SUM;
  default: return operation;
  }
}
