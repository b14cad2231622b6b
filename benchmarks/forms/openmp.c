/* The hand-written form for the host: OpenMP with explicit vectors, built once per vector level.
 *
 * Each operation is a function of one thread's share. The harness finds out whether a fork pays. */
#include <math.h>
#include <omp.h>
#include <string.h>

#include "openmp_vectors.h"
#include "problem.h"

enum { MAX_THREADS = 1024, CHAINS = 4, TILE = 32, DIGITS = 256 };

static int thread_count;

static void start([[maybe_unused]] int device, int threads) {
  thread_count = threads < MAX_THREADS ? threads : MAX_THREADS;
}

/* What one thread found. */
typedef struct part {
  alignas(64) bench_result result;
  uint32_t counts[DIGITS];
} part;

static part parts[MAX_THREADS];

typedef void share_function(const bench_problem *p, int64_t first, int64_t last, part *own);

/* Where thread `rank` starts. Long shares start on whole cache lines. */
static int64_t share_start(int64_t count, int rank, int threads) {
  const int64_t unit = count >= (int64_t)threads * 1024 ? 16 : 1;
  return rank == threads ? count : count / unit * rank / threads * unit;
}

/* Runs `share` over [0, count), and returns how many parts it filled. */
static inline __attribute__((always_inline)) int
spread(share_function *share, const bench_problem *p, int64_t count, int forks) {
  if (!forks || thread_count == 1) {
    share(p, 0, count, parts);
    return 1;
  }
#pragma omp parallel for num_threads(thread_count) schedule(static, 1)
  for (int t = 0; t < thread_count; t++)
    share(p, share_start(count, t, thread_count), share_start(count, t + 1, thread_count),
          &parts[t]);
  return thread_count;
}

#define SHARE(name)                                                                                \
  static inline void name(const bench_problem *p, int64_t first, int64_t last,                     \
                          [[maybe_unused]] part *own)
#define WAY(name) static void name(bench_problem *p, int forks)

#define DEFINE_TRIAD(name, type, vector)                                                           \
  SHARE(name##_share) {                                                                            \
    const type *x = p->x, *y = p->y;                                                               \
    type *out = p->out;                                                                            \
    for (; first + LANES(type) <= last; first += LANES(type))                                      \
      *(vector *)(out + first) = *(const vector *)(x + first) + 3 * *(const vector *)(y + first);  \
    for (; first < last; first++) out[first] = x[first] + 3 * y[first];                            \
  }                                                                                                \
  WAY(name) { spread(name##_share, p, p->count, forks); }
DEFINE_TRIAD(triad, double, f64v)
DEFINE_TRIAD(triad_f32, float, f32v)

WAY(launches) {
  (void)forks;
  for (int64_t first = 0; first < p->count; first += p->extent[1])
    triad_share(p, first, first + p->extent[1], parts);
}

SHARE(heavy_share) {
  for (int64_t i = first; i < last; i++)
    ((uint64_t *)p->out)[i] = bench_churn(((const uint64_t *)p->x)[i], BENCH_HEAVY_STEPS);
}

WAY(heavy) { spread(heavy_share, p, p->count, forks); }

/* A row's last vector overlaps the one before it. */
SHARE(stencil_share) {
  const int64_t row = p->extent[2], plane = p->extent[1] * row, rows = p->extent[1] - 2;
  const int64_t last_k = row - 1 - LANES(double);
  for (int64_t r = first; r < last; r++) {
    const int64_t start = (1 + r / rows) * plane + (1 + r % rows) * row;
    const double *x = (const double *)p->x + start;
    double *out = (double *)p->out + start;
    for (int64_t k = 1;; k = (k + LANES(double)) & -LANES(double)) {
      if (k > last_k) k = last_k;
      *(f64v *)(out + k) =
          BENCH_LAPLACIAN(load(x + k), load(x + k - plane), load(x + k + plane), load(x + k - row),
                          load(x + k + row), load(x + k - 1), load(x + k + 1));
      if (k == last_k) break;
    }
  }
}

WAY(stencil) { spread(stencil_share, p, (p->extent[0] - 2) * (p->extent[1] - 2), forks); }

/* Tiles pass through a buffer, so that both arrays are walked along their rows. */
SHARE(buffered_transpose_share) {
  const int64_t rows = p->extent[0], columns = p->extent[1];
  const double *x = p->x;
  double *out = p->out, tile[TILE][TILE + 1];
  for (int64_t top = first; top < last; top += TILE) {
    for (int64_t left = 0; left < columns; left += TILE) {
      const int64_t height = last - top < TILE ? last - top : TILE;
      const int64_t width = columns - left < TILE ? columns - left : TILE;
      for (int64_t i = 0; i < height; i++) {
        const double *row = x + (top + i) * columns + left;
        if (width < TILE)
          memcpy(tile[i], row, (size_t)width * sizeof *row);
        else
          for (int64_t j = 0; j < TILE; j += LANES(double)) *(f64v *)&tile[i][j] = load(row + j);
      }
      for (int64_t j = 0; j < width; j++)
        for (int64_t i = 0; i < height; i++) out[(left + j) * rows + top + i] = tile[i][j];
    }
  }
}

WAY(buffered_transpose) { spread(buffered_transpose_share, p, p->extent[0], forks); }

/* Each thread writes whole rows of the output, and fetches its next tile meanwhile. */
SHARE(transpose_share) {
  const int64_t rows = p->extent[0], columns = p->extent[1];
  const double *restrict x = p->x;
  double *restrict out = p->out;
  for (int64_t left = first; left < last; left += TILE) {
    for (int64_t top = 0; top < rows; top += TILE) {
      const int64_t height = rows - top < TILE ? rows - top : TILE;
      for (int64_t j = left; j < last && j < left + TILE; j++) {
        for (int64_t k = 0; k < TILE; k += 8) {
          __builtin_prefetch(out + j * rows + top + TILE + k, 1, 2);
          __builtin_prefetch(x + (top + TILE + j - left) * columns + left + k, 0, 2);
        }
        for (int64_t i = top; i < top + height; i++) out[j * rows + i] = x[i * columns + j];
      }
    }
  }
}

WAY(transpose) { spread(transpose_share, p, p->extent[1], forks); }

static void add_parts(bench_problem *p, int count) {
  double sum = parts[0].result.sum;
  for (int t = 1; t < count; t++) sum += parts[t].result.sum;
  p->result.sum = sum;
}

#define SUM_TERM(as, i) (*(const as *)(x + (i)))
#define DOT_TERM(as, i) (*(const as *)(x + (i)) * *(const as *)(y + (i)))
#define DEFINE_SUM(name, type, vector, TERM)                                                       \
  SHARE(name##_share) {                                                                            \
    [[maybe_unused]] const type *x = p->x, *y = p->y;                                              \
    vector sums[CHAINS] = {};                                                                      \
    for (; first + CHAINS * LANES(type) <= last; first += CHAINS * LANES(type))                    \
      for (int c = 0; c < CHAINS; c++) sums[c] += TERM(vector, first + c * LANES(type));           \
    vector sum = (sums[0] + sums[1]) + (sums[2] + sums[3]);                                        \
    for (; first + LANES(type) <= last; first += LANES(type)) sum += TERM(vector, first);          \
    FOLD_LANES(type, sum, a + b)                                                                   \
    type total = sum[0];                                                                           \
    for (; first < last; first++) total += TERM(type, first);                                      \
    own->result.sum = (double)total;                                                               \
  }                                                                                                \
  WAY(name) { add_parts(p, spread(name##_share, p, p->count, forks)); }
DEFINE_SUM(sum_f64, double, f64v, SUM_TERM)
DEFINE_SUM(sum_i32, int32_t, i32v, SUM_TERM)
DEFINE_SUM(dot_f64, double, f64v, DOT_TERM)
DEFINE_SUM(dot_f32, float, f32v, DOT_TERM)

#define DEFINE_EXTREME(pick, identity)                                                             \
  static inline double pick##_of(const double *x, int64_t first, int64_t last) {                   \
    f64v found[CHAINS] = {splat(identity), splat(identity), splat(identity), splat(identity)};     \
    for (; first + CHAINS * LANES(double) <= last; first += CHAINS * LANES(double))                \
      for (int c = 0; c < CHAINS; c++)                                                             \
        found[c] = pick##_lanes(found[c], load(x + first + c * LANES(double)));                    \
    f64v all = pick##_lanes(pick##_lanes(found[0], found[1]), pick##_lanes(found[2], found[3]));   \
    FOLD_LANES(double, all, pick(a, b))                                                            \
    double extreme = all[0];                                                                       \
    for (; first < last; first++) extreme = pick(extreme, x[first]);                               \
    return extreme;                                                                                \
  }
DEFINE_EXTREME(least, HUGE_VAL)
DEFINE_EXTREME(most, -HUGE_VAL)

SHARE(max_share) { own->result.max = most_of(p->x, first, last); }

WAY(max) {
  const int count = spread(max_share, p, p->count, forks);
  p->result.max = parts[0].result.max;
  for (int t = 1; t < count; t++) p->result.max = most(p->result.max, parts[t].result.max);
}

/* Finds the block that holds the minimum, and searches only that. */
SHARE(minloc_share) {
  const int64_t block = 512;
  const double *x = p->x;
  double min = HUGE_VAL;
  int64_t at = last;
  for (; first < last; first += block) {
    const double found = least_of(x, first, first + block < last ? first + block : last);
    if (found < min) {
      min = found;
      at = first;
    }
  }
  while (at < last && x[at] != min) at++;
  own->result.min = min;
  own->result.index = at;
}

WAY(minloc) {
  const part *best = parts;
  for (int t = 1, count = spread(minloc_share, p, p->count, forks); t < count; t++)
    if (parts[t].result.min < best->result.min) best = &parts[t];
  p->result.min = best->result.min;
  p->result.index = best->result.index;
}

static void join_moments(bench_result *into, double sum, double squares, double min, double max) {
  into->sum += sum;
  into->squares += squares;
  into->min = least(into->min, min);
  into->max = most(into->max, max);
}

SHARE(moments_share) {
  const double *x = p->x;
  f64v sum[2] = {}, squares[2] = {};
  f64v min[2] = {splat(HUGE_VAL), splat(HUGE_VAL)}, max[2] = {-min[0], -min[0]};
  for (; first + 2 * LANES(double) <= last; first += 2 * LANES(double)) {
    for (int c = 0; c < 2; c++) {
      const f64v value = load(x + first + c * LANES(double));
      sum[c] += value;
      squares[c] += value * value;
      min[c] = least_lanes(min[c], value);
      max[c] = most_lanes(max[c], value);
    }
  }
  bench_result found = {.min = HUGE_VAL, .max = -HUGE_VAL};
  for (int l = 0; l < LANES(double); l++)
    for (int c = 0; c < 2; c++)
      join_moments(&found, sum[c][l], squares[c][l], min[c][l], max[c][l]);
  for (int64_t i = first; i < last; i++) join_moments(&found, x[i], x[i] * x[i], x[i], x[i]);
  own->result = found;
}

WAY(moments) {
  const int count = spread(moments_share, p, p->count, forks);
  p->result = parts[0].result;
  for (const part *other = parts + 1; other < parts + count; other++)
    join_moments(&p->result, other->result.sum, other->result.squares, other->result.min,
                 other->result.max);
}

SHARE(column_sums_share) {
  f64v sums[BENCH_COLUMNS / LANES(double)] = {};
  for (int64_t i = first; i < last; i++)
    for (int c = 0; c < BENCH_COLUMNS / LANES(double); c++)
      sums[c] += load((const double *)p->x + i * BENCH_COLUMNS + c * LANES(double));
  for (int c = 0; c < BENCH_COLUMNS / LANES(double); c++)
    *(f64v *)(own->result.columns + c * LANES(double)) = sums[c];
}

WAY(column_sums) {
  const int count = spread(column_sums_share, p, p->extent[0], forks);
  p->result = parts[0].result;
  for (int t = 1; t < count; t++)
    for (int j = 0; j < BENCH_COLUMNS; j++) p->result.columns[j] += parts[t].result.columns[j];
}

SHARE(sum_i64_share) {
  int64_t sum = 0;
  for (int64_t i = first; i < last; i++) sum += ((const int64_t *)p->x)[i];
  own->result.sum = (double)sum;
}

/* Threads first sum their shares. The data's partial sums are exact in a double. */
#define DEFINE_SCAN(name, type, sum_share)                                                         \
  SHARE(name##_share) {                                                                            \
    const type *x = p->x;                                                                          \
    type *out = p->out, before = 0;                                                                \
    for (const part *other = parts; other < own; other++) before += (type)other->result.sum;       \
    _Pragma("GCC unroll 4") for (int64_t i = first; i < last; i++) {                               \
      const type value = x[i];                                                                     \
      out[i] = before;                                                                             \
      before += value;                                                                             \
    }                                                                                              \
  }                                                                                                \
  WAY(name) {                                                                                      \
    if (forks && thread_count > 1) spread(sum_share, p, p->count, forks);                          \
    spread(name##_share, p, p->count, forks);                                                      \
  }
DEFINE_SCAN(scan_i64, int64_t, sum_i64_share)
DEFINE_SCAN(scan_i32, int32_t, sum_i32_share)
DEFINE_SCAN(scan_f64, double, sum_f64_share)

SHARE(histogram_share) {
  const double *x = p->x;
  memset(own->counts, 0, sizeof own->counts);
  for (int64_t i = first; i < last; i++) own->counts[(int)(x[i] * (double)BENCH_BINS)]++;
}

WAY(histogram) {
  const int count = spread(histogram_share, p, p->count, forks);
  uint32_t *bins = memcpy(p->out, parts[0].counts, BENCH_BINS * sizeof *bins);
  for (int t = 1; t < count; t++)
    for (int bin = 0; bin < BENCH_BINS; bin++) bins[bin] += parts[t].counts[bin];
}

/* A pass of a radix sort goes from x to out, on the byte at bit `parameter`. */
SHARE(count_digits) {
  const uint32_t *keys = p->x;
  const int shift = p->parameter;
  memset(own->counts, 0, sizeof own->counts);
  for (int64_t i = first; i < last; i++) own->counts[(keys[i] >> shift) % DIGITS]++;
}

SHARE(move_keys) {
  const uint32_t *keys = p->x;
  uint32_t *out = p->out;
  const int shift = p->parameter;
  for (int64_t i = first; i < last; i++) {
    const uint32_t key = keys[i];
    out[own->counts[(key >> shift) % DIGITS]++] = key;
  }
}

SHARE(copy_keys) {
  memcpy((uint32_t *)p->out + first, (const uint32_t *)p->x + first,
         (size_t)(last - first) * sizeof(uint32_t));
}

/* Parka and Kokkos sort in place, so every form starts with a copy. */
WAY(sort) {
  spread(copy_keys, p, p->count, forks);
  bench_problem pass = *p;
  pass.x = p->out;
  for (pass.parameter = 0; pass.parameter < 32; pass.parameter += 8) {
    pass.out = pass.parameter % 16 == 0 ? p->work : p->out;
    const int count = spread(count_digits, &pass, p->count, forks);
    uint32_t before = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
      for (int t = 0; t < count; t++) {
        const uint32_t keys = parts[t].counts[digit];
        parts[t].counts[digit] = before;
        before += keys;
      }
    }
    spread(move_keys, &pass, p->count, forks);
    pass.x = pass.out;
  }
}

/* Lanes are folded once, after the last row. */
SHARE(yax_share) {
  const int64_t columns = p->extent[1];
  const double *x = p->x, *y = p->y;
  f64v total = {};
  double rest = 0;
  for (int64_t i = first; i < last; i++) {
    const double *row = p->matrix + i * columns;
    f64v sums[CHAINS] = {};
    int64_t j = 0;
    for (; j + CHAINS * LANES(double) <= columns; j += CHAINS * LANES(double))
      for (int c = 0; c < CHAINS; c++)
        sums[c] += load(row + j + c * LANES(double)) * load(x + j + c * LANES(double));
    total += y[i] * ((sums[0] + sums[1]) + (sums[2] + sums[3]));
    for (; j < columns; j++) rest += y[i] * row[j] * x[j];
  }
  FOLD_LANES(double, total, a + b)
  own->result.sum = total[0] + rest;
}

WAY(yax) { add_parts(p, spread(yax_share, p, p->extent[0], forks)); }

SHARE(spmv_share) {
  const double *x = p->x;
  for (int64_t row = first; row < last; row++) {
    double product = 0;
    for (int32_t k = p->row_start[row]; k < p->row_start[row + 1]; k++)
      product += p->matrix[k] * x[p->column[k]];
    ((double *)p->out)[row] = product;
  }
}

WAY(spmv) { spread(spmv_share, p, p->count, forks); }

#define ALONE_OR_FORKED(operation, run)                                                            \
  {operation, "one thread", run, 0}, {operation, "all threads", run, 1}

static const bench_way ways[] = {
    ALONE_OR_FORKED(BENCH_TRIAD, triad),
    ALONE_OR_FORKED(BENCH_TRIAD_F32, triad_f32),
    {BENCH_LAUNCHES, "a plain loop", launches, 0},
    ALONE_OR_FORKED(BENCH_HEAVY, heavy),
    ALONE_OR_FORKED(BENCH_STENCIL, stencil),
    ALONE_OR_FORKED(BENCH_TRANSPOSE, transpose),
    ALONE_OR_FORKED(BENCH_TEAM_TRANSPOSE, buffered_transpose),
    ALONE_OR_FORKED(BENCH_SUM, sum_f64),
    ALONE_OR_FORKED(BENCH_SUM_I32, sum_i32),
    ALONE_OR_FORKED(BENCH_DOT, dot_f64),
    ALONE_OR_FORKED(BENCH_DOT_F32, dot_f32),
    ALONE_OR_FORKED(BENCH_MAX, max),
    ALONE_OR_FORKED(BENCH_MINLOC, minloc),
    ALONE_OR_FORKED(BENCH_MOMENTS, moments),
    ALONE_OR_FORKED(BENCH_COLUMN_SUMS, column_sums),
    ALONE_OR_FORKED(BENCH_SCAN_I64, scan_i64),
    ALONE_OR_FORKED(BENCH_SCAN_I32, scan_i32),
    ALONE_OR_FORKED(BENCH_SCAN, scan_f64),
    ALONE_OR_FORKED(BENCH_HISTOGRAM, histogram),
    ALONE_OR_FORKED(BENCH_SORT_U32, sort),
    ALONE_OR_FORKED(BENCH_YAX, yax),
    ALONE_OR_FORKED(BENCH_SPMV, spmv),
};

const bench_form BENCH_FORM = {nullptr, ways, BENCH_LENGTH(ways), start, nullptr};
