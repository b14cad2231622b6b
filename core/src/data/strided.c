#include "data/strided.h"

#include <string.h>

#include "data/copy_kernels.h"
#include "runtime/numbers.h"

/* Below this extent, a square tile would be mostly empty. */
enum { LEAST_SQUARE = 16 };

/* An axis that carries on where the one before it ends, on both sides, merges with it. */
static void add_axis(copy_plan *plan, copy_axis axis) {
  if (axis.extent == 1) return;
  if (plan->axes > 0) {
    copy_axis *last = &plan->axis[plan->axes - 1];
    if (axis.to == last->to * last->extent && axis.from == last->from * last->extent) {
      last->extent *= axis.extent;
      return;
    }
  }
  plan->axis[plan->axes++] = axis;
}

/* `from` is null for a fill. An element has `words` words. */
static void add_view_axes(copy_plan *plan, const parka_impl_view *to, const parka_impl_view *from,
                          int64_t words) {
  int axes[PARKA_MAX_RANK];
  const int count = parka_order_axes(to, axes);
  for (int k = 0; k < count; k++) {
    const int a = axes[k];
    add_axis(plan, (copy_axis){to->extent[a], to->stride[a] * words,
                               from != nullptr ? from->stride[a] * words : 0});
  }
  while (plan->axes < 2) plan->axis[plan->axes++] = (copy_axis){1, 0, 0};
}

/* Moves to axis 1 the source's finest axis, if that is not axis 0, and returns whether it did.
 * Otherwise, if the first two axes cannot fill a tile, it moves the longest there. */
static bool choose_rows(copy_plan *plan, int64_t tile_words) {
  copy_axis *axis = plan->axis;
  int finest = 0;
  int longest = 1;
  for (int a = 1; a < plan->axes; a++) {
    if (axis[a].from > 0 && axis[a].from < axis[finest].from) finest = a;
    if (axis[a].extent > axis[longest].extent) longest = a;
  }
  const bool is_thin = axis[0].extent * axis[parka_most(finest, 1)].extent < tile_words / 8;
  const int chosen = is_thin ? longest : (int)parka_most(finest, 1);
  const copy_axis rows = axis[chosen];
  axis[chosen] = axis[1];
  axis[1] = rows;
  return chosen == finest;
}

#define LAUNCH_FOR_WORD(bytes)                                                                     \
  case bytes:                                                                                      \
    return is_square ? parka_parallel_for(queue, teams, transpose_words_##bytes, *plan)            \
                     : parka_parallel_for(queue, teams, copy_words_##bytes, *plan)

static parka_status launch(parka_queue *queue, copy_plan *plan, int word) {
  const bool is_gpu = parka_space_is_gpu(queue->place.space);
  const int64_t side = is_gpu ? COPY_GPU_SIDE : COPY_HOST_SIDE;
  const int tile_shift = parka_ceiling_log2(side * side);
  const bool transposes = choose_rows(plan, side * side);
  const int64_t columns = plan->axis[0].extent;
  const int64_t rows = plan->axis[1].extent;
  const bool is_square = transposes && parka_least(columns, rows) >= LEAST_SQUARE;
  /* A narrow transposition takes all its rows at once, so that each cache line is read once. */
  const int least_row_shift = transposes && rows < LEAST_SQUARE ? parka_ceiling_log2(rows) : 0;
  plan->column_shift =
      is_square ? tile_shift / 2
                : (int)parka_least(parka_ceiling_log2(columns), tile_shift - least_row_shift);
  plan->row_shift = tile_shift - plan->column_shift;
  plan->column_tiles = parka_pieces(columns, (int64_t)1 << plan->column_shift);
  plan->row_tiles = parka_pieces(rows, (int64_t)1 << plan->row_shift);

  parka_team_policy teams = {.league = plan->column_tiles * plan->row_tiles,
                             .size = is_gpu ? COPY_GPU_THREADS : 1,
                             .scratch =
                                 is_square && is_gpu ? (size_t)(side * (side + 1) * word) : 0};
  for (int a = 2; a < plan->axes; a++) teams.league *= plan->axis[a].extent;
  switch (word) {
    LAUNCH_FOR_WORD(16);
    LAUNCH_FOR_WORD(8);
    LAUNCH_FOR_WORD(4);
    LAUNCH_FOR_WORD(2);
  default: LAUNCH_FOR_WORD(1);
  }
}

parka_status parka_strided_copy(parka_queue *queue, const parka_impl_view *to,
                                const parka_impl_view *from) {
  const int word = word_between(to->data, from->data, to->element_bytes);
  const int64_t words = (int64_t)to->element_bytes / word;
  copy_plan plan = {.to = to->data, .from = from->data};
  add_axis(&plan, (copy_axis){words, 1, 1});
  add_view_axes(&plan, to, from, words);
  return launch(queue, &plan, word);
}

/* An element of several words takes a launch for each. */
parka_status parka_strided_fill(parka_queue *queue, const parka_impl_view *view,
                                const void *value) {
  const int word = word_between(view->data, nullptr, view->element_bytes);
  const int64_t words = (int64_t)view->element_bytes / word;
  for (int64_t w = 0; w < words; w++) {
    copy_plan plan = {.to = view->data + w * word};
    memcpy(&plan.filler, (const char *)value + w * word, (size_t)word);
    add_view_axes(&plan, view, nullptr, words);
    PARKA_TRY(launch(queue, &plan, word));
  }
  return PARKA_SUCCESS;
}
