/* The patterns on the host, each as one or two jobs. */
#include <parka/reducer.h>
#include <string.h>

#include "host_chunks.h"
#include "host_job.h"
#include "runtime/numbers.h"

enum {
  CACHED_CELLS = 1024, /* the fewest that one thread's scan totals at a time */
  STACK_VALUE_BYTES = 2048,
  ELEMENTS_WORTH_A_FORK = 1 << 15
};

/* The most work memory for the private arrays of one launch, unless one array alone is larger. */
constexpr size_t MAX_ARRAY_BYTES = 64 * PARKA_MIB;

static void run_cells(const parka_job *job, [[maybe_unused]] int thread,
                      [[maybe_unused]] int threads, int64_t first, int64_t last) {
  const parka_impl_work work = parka_work_for(job, first, last);
  parka_run_work(job, &work);
}

static int64_t tile_size(const parka_launch *launch, int axis) {
  const int64_t extent = launch->box.extent[axis];
  if (launch->tile[axis] > 0) return parka_least(launch->tile[axis], extent);
  return axis == launch->code->signature.rank - 1 ? extent : 1;
}

static void run_tiles(const parka_job *job, [[maybe_unused]] int thread,
                      [[maybe_unused]] int threads, int64_t first, int64_t last) {
  const parka_launch *launch = job->launch;
  for (int64_t tile = first; tile < last; tile++) {
    parka_impl_box box;
    parka_impl_work work = {.box = &box, .last = 1};
    int64_t rest = tile;
    for (int a = launch->code->signature.rank - 1; a >= 0; a--) {
      const int64_t size = tile_size(launch, a);
      const int64_t tiles = parka_pieces(launch->box.extent[a], size);
      const int64_t offset = rest % tiles * size;
      rest /= tiles;
      box.begin[a] = launch->box.begin[a] + offset;
      box.extent[a] = parka_least(size, launch->box.extent[a] - offset);
      work.last *= box.extent[a];
    }
    parka_run_work(job, &work);
  }
}

/* Long shares start on whole vectors and cache lines. */
static void choose_unit(parka_job *job) {
  const parka_launch *launch = job->launch;
  if (launch->schedule == PARKA_DYNAMIC)
    job->grain = launch->chunk;
  else if (job->cells >= (int64_t)job->threads * 16 * PARKA_IMPL_MAX_LANES)
    job->unit = PARKA_IMPL_MAX_LANES;
}

static parka_status run_for(parka_job *job) {
  const parka_launch *launch = job->launch;
  if (job->cells == 0) return PARKA_SUCCESS;
  if (launch->code->signature.rank == 0) return parka_run_teams(job, 0, nullptr);
  if (launch->is_tiled) {
    job->cells = 1;
    for (int a = 0; a < launch->code->signature.rank; a++)
      job->cells *= parka_pieces(launch->box.extent[a], tile_size(launch, a));
    job->run = run_tiles;
  } else {
    choose_unit(job);
  }
  parka_run_job(job);
  return PARKA_SUCCESS;
}

typedef struct value_room {
  alignas(PARKA_CACHE_LINE) char bytes[STACK_VALUE_BYTES];
} value_room;

/* Cuts the job into chunks, with room for the values of each and of `spare` more. */
static parka_status make_chunks(parka_job *job, int64_t chunk, int spare, value_room *room) {
  job->unit = job->work.chunk = chunk;
  job->work.rows = parka_pieces(job->cells, chunk);
  const size_t bytes = (size_t)(job->work.rows + spare) * job->chunk_bytes;
  job->work.values = room;
  return bytes <= sizeof *room ? PARKA_SUCCESS
                               : parka_work_memory(job->queue, bytes, &job->work.values);
}

static parka_status run_reduce(parka_job *job, value_room *room) {
  if (job->code->signature.rank > 0 || job->cells == 0) {
    PARKA_TRY(make_chunks(job, parka_reduction_chunk(job), 0, room));
    parka_run_job(job);
  } else {
    /* A team is taken to be far more work than a join, so a league splits as finely as it can. */
    job->unit = job->work.chunk = parka_pieces(job->cells, PARKA_MOST_CHUNKS);
    job->work.rows = parka_pieces(job->cells, job->unit);
    PARKA_TRY(parka_run_teams(job, (size_t)job->work.rows * job->chunk_bytes, &job->work.values));
  }
  job->work.pass = PARKA_IMPL_JOIN_VALUES;
  parka_run_work(job, &job->work);
  return PARKA_SUCCESS;
}

static int strands_of(const parka_job *job) {
  return PARKA_IMPL_STRANDS(job->code->host->regroups, job->code->signature.value_bytes);
}

/* Replaces the totals of cells [first, last) with their prefixes. */
static void make_prefixes(const parka_job *job, int64_t first, int64_t last) {
  parka_impl_work work = parka_work_for(job, first, last);
  work.pass = PARKA_IMPL_JOIN_VALUES;
  work.rows = parka_pieces(last - first, job->unit) * strands_of(job);
  parka_run_work(job, &work);
}

/* On one thread. The work's result is the join of all cells before `first`, and moves on to `last`.
 */
static void scan_in_order(const parka_job *job, [[maybe_unused]] int thread,
                          [[maybe_unused]] int threads, int64_t first, int64_t last) {
  if (job->code->host->regroups) {
    /* The grouping cannot show in the result, so one pass is enough. */
    parka_impl_work work = parka_work_for(job, first, last);
    work.chunk = last - first;
    work.values = work.result;
    work.pass = PARKA_IMPL_FINISH_CELLS;
    parka_run_work(job, &work);
    return;
  }
  /* The second pass over a piece finds it in the cache. */
  const int64_t piece = job->unit * parka_pieces(CACHED_CELLS, job->unit);
  for (; first < last; first += piece) {
    parka_impl_work work = parka_work_for(job, first, parka_least(first + piece, last));
    parka_run_work(job, &work);
    make_prefixes(job, work.first, work.last);
    work.pass = PARKA_IMPL_FINISH_CELLS;
    parka_run_work(job, &work);
  }
}

static parka_status run_scan(parka_job *job, value_room *room) {
  const parka_impl_host_code *host = job->code->host;
  const size_t size = job->code->signature.value_bytes;
  job->chunk_bytes = size * (size_t)strands_of(job);
  PARKA_TRY(make_chunks(job, parka_scan_chunk(job->cells, strands_of(job)), 1, room));
  char *const carry = job->work.result =
      (char *)job->work.values + (size_t)job->work.rows * job->chunk_bytes;
  host->init(carry);
  job->run = scan_in_order;
  const int64_t done = parka_run_cheap_part(job, 2);
  if (done < job->cells) {
    job->run = run_cells;
    parka_fork_job(job, done);
    make_prefixes(job, done, job->cells);
    job->work.pass = PARKA_IMPL_FINISH_CELLS;
    parka_fork_rest(job, done, 2);
  }
  /* The total is the value that the last iteration left. */
  void *total = job->launch->output.result;
  if (total != nullptr)
    host->finish(total, job->cells == 0 || host->regroups ? carry : carry - size);
  return PARKA_SUCCESS;
}

static char *array_at(const parka_job *job, int64_t row) {
  return (char *)job->work.values +
         (size_t)(row * job->work.stride) * job->code->signature.value_bytes;
}

/* The elements from one private array to the next, such that no two share a cache line. */
static int64_t array_stride(const parka_job *job) {
  return job->work.length + PARKA_CACHE_LINE / (int64_t)job->code->signature.value_bytes + 1;
}

static void join_arrays(const parka_job *first_pass) {
  parka_job job = *first_pass;
  job.work.pass = PARKA_IMPL_JOIN_VALUES;
  job.cells = job.work.length;
  job.unit = PARKA_CACHE_LINE;
  job.grain = 0;
  job.run = run_cells;
  if (job.threads > 1 && job.cells * job.work.rows >= ELEMENTS_WORTH_A_FORK)
    parka_fork_job(&job, 0);
  else
    run_cells(&job, 0, 1, 0, job.cells);
}

static void fill_arrays(const parka_job *job, [[maybe_unused]] int thread,
                        [[maybe_unused]] int threads, int64_t first, int64_t last) {
  parka_impl_work work = job->work;
  for (int64_t row = first / job->unit; first < last; first += job->unit, row++) {
    work.first = first;
    work.last = parka_least(first + job->unit, last);
    work.values = array_at(job, row);
    parka_run_work(job, &work);
  }
}

static parka_status run_reduce_array(parka_job *job) {
  parka_impl_work *work = &job->work;
  work->stride = array_stride(job);
  const size_t row_bytes = (size_t)work->stride * job->code->signature.value_bytes;
  /* Each chunk costs an array to clear and join, so long arrays get fewer chunks. */
  const int64_t worthwhile = parka_most(PARKA_LEAST_CHUNKS, job->cells / (4 * work->stride));
  const int64_t most = parka_clamp((int64_t)(MAX_ARRAY_BYTES / row_bytes), 1, worthwhile);
  job->unit = parka_most(parka_chunk_for(job->cells), parka_pieces(job->cells, most));
  work->rows = parka_pieces(job->cells, job->unit);
  PARKA_TRY(
      parka_work_memory(job->queue, (size_t)parka_most(1, work->rows) * row_bytes, &work->values));
  job->run = fill_arrays;
  /* A run of no cells leaves the identities in the first array. */
  if (job->cells == 0) parka_run_work(job, work);
  parka_run_job(job);
  join_arrays(job);
  return PARKA_SUCCESS;
}

/* The first thread adds to the user's bins. The others have their own, or else all use atomics. */
static void scatter_cells(const parka_job *job, int thread, int threads, int64_t first,
                          int64_t last) {
  parka_impl_work work = parka_work_for(job, first, last);
  work.shared = threads > 1 && work.rows == 0;
  work.values = work.result;
  if (thread > 0 && work.rows > 0) {
    bool *is_used = (bool *)job->context + thread - 1;
    work.values = array_at(job, thread - 1);
    if (!*is_used) {
      memset(work.values, 0, (size_t)work.length * job->code->signature.value_bytes);
      *is_used = true;
    }
  }
  parka_run_work(job, &work);
}

static parka_status run_scatter(parka_job *job) {
  parka_impl_work *work = &job->work;
  work->stride = array_stride(job);
  const size_t row_bytes = (size_t)work->stride * job->code->signature.value_bytes;
  const size_t copies = (size_t)job->threads - 1;
  /* An atomic costs about as much as clearing and adding eight elements. */
  if (copies > 0 && row_bytes <= 4 * MAX_ARRAY_BYTES / copies &&
      work->length * job->threads / 8 <= job->cells) {
    work->rows = (int64_t)copies;
    PARKA_TRY(parka_work_memory(job->queue, copies * (row_bytes + 1), &work->values));
    job->context = memset(array_at(job, work->rows), 0, copies);
  }
  choose_unit(job);
  job->run = scatter_cells;
  parka_run_job(job);

  const bool *is_used = job->context;
  while (work->rows > 0 && !is_used[work->rows - 1]) work->rows--;
  for (int64_t row = 0; row < work->rows; row++)
    if (!is_used[row]) memset(array_at(job, row), 0, row_bytes);
  if (work->rows > 0) join_arrays(job);
  return PARKA_SUCCESS;
}

parka_status parka_run_launch(parka_queue *queue, const parka_launch *launch) {
  value_room room;
  /* With a member left out, gcc would clear the job by a slow string instruction. */
  parka_job job = {
      .queue = queue,
      .launch = launch,
      .code = launch->code,
      .arguments = launch->arguments,
      .schedule = launch->schedule,
      .threads = parka_host_concurrency(queue),
      .work = {.box = &launch->box,
               .first = 0,
               .last = 0,
               .chunk = 0,
               .values = nullptr,
               .length = launch->output.length,
               .rows = 0,
               .stride = 0,
               .result = launch->output.result,
               .pass = PARKA_IMPL_RUN_CELLS,
               .shared = false,
               .team = nullptr},
      .chunk_bytes = launch->code->signature.value_bytes,
      .cells = launch->cells,
      .unit = 1,
      .grain = 0,
      .run = run_cells,
      .context = nullptr,
  };
  switch (launch->code->signature.pattern) {
  case PARKA_IMPL_FOR: return run_for(&job);
  case PARKA_IMPL_REDUCE: return run_reduce(&job, &room);
  case PARKA_IMPL_SCAN: return run_scan(&job, &room);
  case PARKA_IMPL_REDUCE_ARRAY: return run_reduce_array(&job);
  case PARKA_IMPL_SCATTER: break;
  }
  return run_scatter(&job);
}
