/* What the three forms of a benchmark share: the problem to solve, and how a form offers to. */
#ifndef BENCH_PROBLEM_H
#define BENCH_PROBLEM_H

#include <stddef.h>
#include <stdint.h>

/* Data is double unless the name says otherwise. Boxes are row-major, and i runs over all cells. */
typedef enum bench_operation {
  BENCH_TRIAD, /* out[i] = x[i] + 3 y[i] */
  BENCH_TRIAD_F32,
  BENCH_BOX_TRIAD,
  BENCH_LAUNCHES, /* a triad per row, each its own launch, then one wait */
  BENCH_ASYNC_LAUNCHES,
  BENCH_GRAPH,   /* the same launches, replayed */
  BENCH_HEAVY,   /* out[i] = bench_churn(x[i], BENCH_HEAVY_STEPS), in uint64 */
  BENCH_STENCIL, /* out = bench_stencil_at(x) inside the box's faces */
  BENCH_VIEW_STENCIL,
  BENCH_TRANSPOSE, /* a copy from row-major x to column-major out */
  BENCH_TEAM_TRANSPOSE,
  BENCH_RANDOM, /* out[i] is uniform from 0 to 1; the count is even */
  BENCH_SUM,    /* result.sum of x */
  BENCH_SUM_F32,
  BENCH_SUM_I32,
  BENCH_BOX2_SUM,
  BENCH_BOX3_SUM,
  BENCH_EXACT_SUM, /* x spans `parameter` decades; forms without an exact sum give the plain one */
  BENCH_DOT,
  BENCH_DOT_F32,
  BENCH_MAX,
  BENCH_MINLOC,
  BENCH_MOMENTS,     /* result.sum, .squares, .min and .max in one pass */
  BENCH_COLUMN_SUMS, /* result.columns of a box with BENCH_COLUMNS of them */
  BENCH_SCAN_I64,    /* out[i] is the sum of x before i */
  BENCH_SCAN_I32,
  BENCH_SCAN,
  BENCH_HISTOGRAM, /* out counts, in uint32, the x in each of BENCH_BINS parts of [0, 1) */
  BENCH_SORT_U32,  /* out is x, sorted; work is as large */
  BENCH_YAX,       /* result.sum is y' A x, with A in `matrix`; the columns are even in number */
  BENCH_SPMV,      /* out = A x, with A in `matrix`, `row_start` and `column` */
  BENCH_ALLOCATE,  /* allocates and frees `count` bytes; result.index is whether that worked */
  BENCH_DOWNLOAD,  /* copies x to out, which is pageable */
  /* Each row of pinned x goes to work, is churned BENCH_PIPELINE_STEPS times, and goes to pinned
   * out. The rows take turns on `parameter` queues. */
  BENCH_PIPELINE
} bench_operation;

enum {
  BENCH_BINS = 256,
  BENCH_COLUMNS = 16,
  BENCH_HEAVY_STEPS = 50000,
  BENCH_PIPELINE_STEPS = 100,
  BENCH_MAX_QUEUES = 4
};

typedef struct bench_result {
  double sum, squares, min, max;
  int64_t index;
  double columns[BENCH_COLUMNS];
} bench_result;

typedef struct bench_problem {
  struct parka_queue *queue; /* for the harness and the Parka form */
  int64_t extent[3];         /* outermost first; 1 where unused */
  int64_t count;             /* their product */
  int parameter;
  const void *x, *y;
  const double *matrix;
  const int32_t *row_start, *column;
  void *out, *work;
  bench_result result;
} bench_problem;

/* One formulation of an operation, at one setting. `run` returns when its work is finished. */
typedef struct bench_way {
  bench_operation operation;
  const char *name;
  void (*run)(bench_problem *problem, int setting);
  int setting;
} bench_way;

typedef struct bench_form {
  const char *space; /* for a form that is built for one space: its name */
  const bench_way *ways;
  size_t way_count;
  void (*start)(int device, int threads); /* before the first case; may be null */
  void (*reset)(void); /* drops what the ways built for one problem; may be null */
} bench_form;

#define BENCH_LENGTH(array) (sizeof(array) / sizeof *(array))

#ifdef __cplusplus
extern "C" {
#endif
extern const bench_form bench_parka, bench_kokkos, bench_cuda;
extern const bench_form bench_openmp_baseline, bench_openmp_avx2, bench_openmp_avx512;

/* memcpy on several host threads. */
void bench_copy_in_parallel(void *to, const void *from, int64_t bytes, int threads);
#ifdef __cplusplus
}
#endif

#if defined(__CUDACC__) || defined(__HIP__)
#define BENCH_FUNCTION static inline __attribute__((unused)) __host__ __device__
#else
#define BENCH_FUNCTION static inline __attribute__((unused))
#endif

/* SplitMix64's output function: a bijection whose results pass for random. */
BENCH_FUNCTION uint64_t bench_mix(uint64_t x) {
  x += UINT64_C(0x9E3779B97F4A7C15);
  x = (x ^ x >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  x = (x ^ x >> 27) * UINT64_C(0x94D049BB133111EB);
  return x ^ x >> 31;
}

/* Work that no compiler can shorten. */
BENCH_FUNCTION uint64_t bench_churn(uint64_t x, int steps) {
  for (int step = 0; step < steps; step++) x = bench_mix(x);
  return x;
}

/* The 7-point Laplacian of a centre and its six neighbours, as numbers or as vectors. */
#define BENCH_LAPLACIAN(centre, a, b, c, d, e, f) ((a) + (b) + (c) + (d) + (e) + (f) - 6 * (centre))

BENCH_FUNCTION double bench_stencil_at(const double *cell, int64_t plane, int64_t row) {
  return BENCH_LAPLACIAN(cell[0], cell[-plane], cell[plane], cell[-row], cell[row], cell[-1],
                         cell[1]);
}

#endif
