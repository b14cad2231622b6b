/* The grid for each pattern. A shape depends only on the launch, the kernel and the device, which
 * is what makes reductions and scans repeat. */
#include <inttypes.h>

#include "gpu_backend.h"
#include "runtime/numbers.h"

enum {
  LEAST_BLOCK = 64, /* smaller blocks cannot fill a processor */
  MOST_RESIDENT_BLOCKS = 32,
  ALIGNED_CELLS = 32,
  TILE_CELLS = 512,            /* of a block in a long for loop */
  HEAVY_ITERATION_BYTES = 24,  /* as for a triad of doubles */
  LEAST_AUTOMATIC_TEAM = 8,    /* threads; their loads of doubles still fill a 64-byte line */
  ONE_BLOCK_CELLS = 1024,      /* up to here, a second block costs a reduction more than it saves */
  SHARED_FOR_COPIES = 36 << 10 /* of a block's private arrays or bins */
};

/* The most work memory for one launch, unless one block alone needs more. */
constexpr size_t MAX_ARRAY_BYTES = 64 * PARKA_MIB;
constexpr size_t MAX_LARGE_SCRATCH = PARKA_GIB;

static int64_t floor_power_of_two(int64_t n) { return (int64_t)1 << parka_floor_log2((uint64_t)n); }

static int largest_block(const gpu_facts *facts) {
  return (int)floor_power_of_two(parka_least(facts->max_threads, PARKA_IMPL_BLOCK));
}

/* The blocks that the device runs at once. */
static int64_t resident_blocks(const gpu_device *device, const gpu_facts *facts,
                               const gpu_shape *shape) {
  const int64_t threads = parka_pieces(shape->threads, device->wave) * device->wave;
  const int64_t shared = (int64_t)(facts->static_shared + shape->shared_bytes + PARKA_KIB);
  const int64_t fit =
      parka_least(facts->resident_threads / threads, device->shared_per_processor / shared);
  return device->processors * parka_clamp(fit, 1, MOST_RESIDENT_BLOCKS);
}

/* Smaller blocks spread a small launch over more processors. */
static int spread_block(const gpu_device *device, int block, int64_t threads) {
  while (block > LEAST_BLOCK && threads < (int64_t)block * device->processors) block /= 2;
  return block;
}

static parka_impl_divisor divisor_for(int64_t positive) {
  __extension__ typedef unsigned __int128 wide;
  const uint64_t divisor = (uint64_t)positive;
  const int shift = parka_ceiling_log2(positive);
  return (parka_impl_divisor){divisor, (uint64_t)(((wide)1 << (63 + shift)) / divisor) + 1,
                              (uint32_t)shift};
}

typedef struct for_block {
  int threads, depth;
} for_block;

/* The threads of a for loop's block, and the iterations of each, unless tiles say otherwise. */
static for_block automatic_block(const gpu_device *device, const gpu_facts *facts,
                                 const parka_launch *launch) {
  const int threads = spread_block(device, largest_block(facts), launch->cells);
  const int64_t rounds = launch->cells / ((int64_t)device->processors * facts->resident_threads);
  const bool is_range = launch->code->signature.rank == 1;
  const bool is_lean = facts->resident_threads >= device->threads_per_processor;
  /* A full processor of iterations that read this much keeps memory busy. They often share data
   * with their neighbours, which had best run beside them. */
  if (is_range && is_lean && launch->code->gpu->iteration_bytes >= HEAVY_ITERATION_BYTES)
    return (for_block){rounds >= 8 && facts->max_threads >= TILE_CELLS ? TILE_CELLS : threads, 1};
  /* Starting a block takes longer than one cheap iteration, once there are many. A block keeps its
   * place until its slowest wave is done, so a deeper one has fewer waves. */
  const int depth = is_range && is_lean && rounds >= 64 ? 8
                    : rounds >= 32                      ? 4
                    : rounds >= 16                      ? 2
                                                        : 1;
  return (for_block){launch->is_tiled ? threads : (int)parka_least(threads, TILE_CELLS / depth),
                     depth};
}

/* Threads go to the last axes first. What the others leave makes up the first axis, along which
 * each thread also takes several steps. */
static void shape_for(const gpu_device *device, const gpu_facts *facts, const parka_launch *launch,
                      gpu_shape *shape) {
  const int rank = launch->code->signature.rank;
  const for_block automatic = automatic_block(device, facts, launch);
  int64_t budget = automatic.threads;
  shape->threads = 1;
  shape->blocks = 1;
  for (int a = rank - 1; a >= 0; a--) {
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a kernel's rank is within the limit. */
    parka_impl_gpu_axis *axis = &shape->parameters.axis[a];
    int64_t threads = parka_least(budget, axis->extent);
    if (launch->tile[a] > 0)
      threads = parka_least(threads, launch->tile[a]);
    else if (a == rank - 1 && rank > 2 && axis->extent > budget / 2)
      threads = parka_least(threads, 64); /* so that neighbouring rows share the block's cache */
    if (a > 0 && a == rank - 1 && threads % ALIGNED_CELLS == 0 && axis->extent > 2 * threads) {
      /* Rows usually start on a cache line at index 0, whatever the bounds of the loop. */
      axis->lead = (int)(axis->begin & (ALIGNED_CELLS - 1));
      axis->begin -= axis->lead;
      axis->extent += axis->lead;
    }
    int64_t depth = 1;
    if (a == 0) {
      depth = launch->tile[0] > 0 ? parka_least(parka_pieces(launch->tile[0], threads), 1024)
                                  : automatic.depth;
      shape->parameters.plan.depth = (int)depth;
    }
    const int64_t tiles = parka_pieces(axis->extent, threads * depth);
    if (a > 0) axis->steps = divisor_for(tiles);
    axis->threads = (uint32_t)threads;
    axis->reciprocal = (uint32_t)parka_pieces(1 << 20, threads);
    budget /= threads;
    shape->threads *= (int)threads;
    shape->blocks *= tiles;
  }
}

/* No more blocks than are resident, each of which strides over the cells. */
static void shape_strided(const gpu_device *device, const gpu_facts *facts, int64_t cells_per_block,
                          gpu_shape *shape) {
  shape->blocks = parka_clamp(parka_pieces(shape->parameters.plan.cells, cells_per_block), 1,
                              resident_blocks(device, facts, shape));
}

/* Makes room for each block of a reduction to hand its value over. */
static void shape_handover(const parka_launch *launch, gpu_shape *shape) {
  const parka_impl_board *board = nullptr;
  const size_t size = launch->code->signature.value_bytes;
  const bool is_large = size > PARKA_IMPL_MAX_POSTED_BYTES;
  const size_t notices = sizeof board->notices / PARKA_IMPL_NOTICE_BYTES(is_large ? 1 : size);
  shape->blocks = parka_least(shape->blocks, (int64_t)notices);
  if (is_large && shape->blocks > 1)
    shape->work_bytes = parka_impl_padded((size_t)shape->blocks * size);
}

/* Each block adds to the final fold, so beyond two on each processor their threads take more cells:
 * up to two whole batches. */
static void shape_reduce(const gpu_device *device, const gpu_facts *facts,
                         const parka_launch *launch, gpu_shape *shape) {
  const int64_t share =
      parka_pieces(launch->cells, (int64_t)2 * device->processors * shape->threads);
  const int64_t each = share > 4 ? 8 : share > 2 ? 4 : parka_most(share, 1);
  const bool is_small = launch->cells <= ONE_BLOCK_CELLS;
  shape_strided(device, facts, is_small ? ONE_BLOCK_CELLS : shape->threads * each, shape);
  shape_handover(launch, shape);
}

static void shape_reduce_array(const gpu_device *device, const gpu_facts *facts,
                               const parka_launch *launch, gpu_shape *shape) {
  parka_impl_gpu_plan *plan = &shape->parameters.plan;
  const size_t size = launch->code->signature.value_bytes;
  const size_t row = (size_t)plan->stride * size;
  const size_t room = facts->max_shared < SHARED_FOR_COPIES ? facts->max_shared : SHARED_FOR_COPIES;
  plan->is_in_shared = row <= room / LEAST_BLOCK;
  /* In work memory, several blocks with few arrays are better than one with many. */
  const size_t copies = plan->is_in_shared ? room / row : MAX_ARRAY_BYTES / row / 64;
  plan->copies = (int)floor_power_of_two(parka_clamp((int64_t)copies, 1, shape->threads));
  const size_t arrays = (size_t)plan->copies * row;
  shape->shared_bytes = plan->is_in_shared ? arrays : 0;
  shape_strided(device, facts, (int64_t)plan->copies * 4, shape);
  const size_t block_bytes = row + arrays - shape->shared_bytes;
  shape->blocks = parka_clamp((int64_t)(MAX_ARRAY_BYTES / block_bytes), 1, shape->blocks);
  shape->work_bytes = (size_t)shape->blocks * block_bytes;
}

static void shape_scatter(const gpu_device *device, const gpu_facts *facts,
                          const parka_launch *launch, gpu_shape *shape) {
  parka_impl_gpu_plan *plan = &shape->parameters.plan;
  const size_t row = (size_t)plan->stride * launch->code->signature.value_bytes;
  /* Private bins pay when a block adds more often than it has bins. */
  plan->is_in_shared = row <= facts->max_shared / 2 && plan->length <= launch->cells / 4;
  if (plan->is_in_shared)
    plan->copies = (int)parka_clamp((int64_t)(SHARED_FOR_COPIES / 2 / row), 1, 8);
  shape->shared_bytes = (size_t)plan->copies * row;
  const int64_t worthwhile = plan->is_in_shared ? 4 * plan->length : 1;
  shape_strided(device, facts, parka_most(shape->threads, worthwhile), shape);
}

static parka_status shape_scan(const parka_launch *launch, gpu_shape *shape) {
  const size_t size = launch->code->signature.value_bytes;
  const int items = PARKA_IMPL_SCAN_ITEMS(size);
  if (shape->threads < PARKA_IMPL_SCAN_RADIX)
    return parka_fail(PARKA_ERROR_LIMIT, "a scan needs blocks of %d threads, and its bound is %d",
                      PARKA_IMPL_SCAN_RADIX, shape->threads);
  const int64_t tile = (int64_t)shape->threads * items;
  shape->blocks = parka_most(1, parka_pieces(launch->cells, tile));
  if (shape->blocks > VENDOR_MAX_BLOCKS(shape->threads))
    return parka_fail(PARKA_ERROR_LIMIT,
                      "%" PRId64 " iterations is over a scan's limit of %" PRId64, launch->cells,
                      tile * VENDOR_MAX_BLOCKS(shape->threads));
  shape->shared_bytes = items > 1 ? (size_t)tile * size : 0;
  const size_t nodes = (size_t)(shape->blocks + shape->blocks / (PARKA_IMPL_SCAN_RADIX - 1));
  shape->work_bytes = sizeof(uint64_t) + nodes * PARKA_IMPL_NOTICE_BYTES(size);
  return PARKA_SUCCESS;
}

/* The smallest team with which the league, and its scratch, still fill the device. Small teams
 * waste least on short inner loops. */
static int automatic_threads(const gpu_device *device, const gpu_facts *facts,
                             const parka_team_policy *policy) {
  const int64_t resident = (int64_t)device->processors * facts->resident_threads;
  const size_t shared_per_thread = (size_t)(device->shared_per_processor / facts->resident_threads);
  const int most = largest_block(facts);
  /* Scratch suggests that the team has enough to do for a wave. */
  int threads = (int)parka_least(policy->scratch > 0 ? device->wave : LEAST_AUTOMATIC_TEAM, most);
  while (threads < most && (policy->league < parka_pieces(resident, threads) ||
                            policy->scratch > (size_t)threads * shared_per_thread))
    threads *= 2;
  return threads;
}

parka_status gpu_team_limits(parka_queue *queue, const parka_impl_code *code,
                             const parka_team_policy *policy, parka_team_limits *limits) {
  const gpu_device *device = &gpu_of(queue)->device;
  const gpu_facts *facts = nullptr;
  PARKA_TRY(gpu_facts_of(queue->place.device, code, &facts));
  *limits = (parka_team_limits){.size = policy->size,
                                .max_size = facts->max_threads / policy->lanes,
                                .max_lanes = (int)parka_least(device->wave, largest_block(facts)),
                                .max_scratch = facts->max_shared,
                                .max_large_scratch = MAX_LARGE_SCRATCH};
  if (limits->size == 0)
    limits->size = (int)parka_most(1, automatic_threads(device, facts, policy) / policy->lanes);
  return PARKA_SUCCESS;
}

static void shape_teams(const gpu_device *device, const gpu_facts *facts,
                        const parka_launch *launch, gpu_shape *shape) {
  const parka_team_policy *policy = &launch->teams;
  const int threads = policy->size * policy->lanes;
  const size_t fast = parka_impl_padded(policy->scratch);
  const size_t large = parka_impl_padded(policy->large_scratch);
  /* A team within one wave needs no block barrier, so several can share a block. */
  int teams = 1;
  if (threads <= device->wave && parka_is_power_of_two(threads)) {
    const int64_t all_threads = parka_least(policy->league, INT32_MAX) * threads;
    teams = (int)parka_most(1, spread_block(device, largest_block(facts), all_threads) / threads);
    while (teams > 1 && ((size_t)teams * fast > facts->max_shared / 4 ||
                         (size_t)teams * large > MAX_LARGE_SCRATCH / 256))
      teams /= 2;
  }
  parka_impl_gpu_plan *plan = &shape->parameters.plan;
  plan->team_size = policy->size;
  plan->lanes = policy->lanes;
  plan->teams_per_block = teams;
  plan->team_shift = parka_ceiling_log2(threads);
  plan->lane_shift = parka_floor_log2((uint64_t)policy->lanes);
  plan->scratch = policy->scratch;
  plan->large_scratch = policy->large_scratch;
  shape->threads = teams * threads;
  shape->shared_bytes = (size_t)teams * fast;

  /* Blocks beyond the resident ones balance uneven teams, but each needs its own work memory. */
  const bool reduces = launch->code->signature.pattern == PARKA_IMPL_REDUCE;
  int64_t most = resident_blocks(device, facts, shape) * (large > 0 ? 1 : reduces ? 2 : 1024);
  if (large > 0) most = parka_least(most, (int64_t)(MAX_LARGE_SCRATCH / ((size_t)teams * large)));
  shape->blocks = parka_clamp(parka_pieces(policy->league, teams), 1, most);
  if (reduces) shape_handover(launch, shape);
  plan->large_scratch_offset = shape->work_bytes;
  shape->work_bytes += (size_t)(shape->blocks * teams) * large;
}

parka_status gpu_shape_launch(const gpu_device *device, const gpu_facts *facts,
                              const parka_launch *launch, gpu_shape *shape) {
  const parka_impl_signature *signature = &launch->code->signature;
  /* An odd stride starts neighbouring copies of an array in different banks. */
  shape->parameters.plan = (parka_impl_gpu_plan){
      .cells = launch->cells, .length = launch->output.length, .stride = launch->output.length | 1};
  shape->threads = largest_block(facts);
  shape->shared_bytes = shape->work_bytes = 0;
  for (int a = 0; a < signature->rank; a++) {
    parka_impl_gpu_axis *axis = &shape->parameters.axis[a];
    *axis = (parka_impl_gpu_axis){.begin = launch->box.begin[a], .extent = launch->box.extent[a]};
    if (a > 0 && signature->pattern != PARKA_IMPL_FOR && launch->cells > 0)
      axis->steps = divisor_for(axis->extent);
  }
  if (signature->rank == 0) {
    shape_teams(device, facts, launch, shape);
    return PARKA_SUCCESS;
  }
  switch (signature->pattern) {
  case PARKA_IMPL_FOR: shape_for(device, facts, launch, shape); break;
  case PARKA_IMPL_REDUCE: shape_reduce(device, facts, launch, shape); break;
  case PARKA_IMPL_REDUCE_ARRAY: shape_reduce_array(device, facts, launch, shape); break;
  case PARKA_IMPL_SCATTER: shape_scatter(device, facts, launch, shape); break;
  case PARKA_IMPL_SCAN: return shape_scan(launch, shape);
  }
  return PARKA_SUCCESS;
}
