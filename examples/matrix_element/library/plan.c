/* Each `*_current` function returns where a current lies in the scratch. Unless the present step or
 * an earlier one has left it there, it first asks for the inputs and adds a task. */
#include "plan.h"

#include "word.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { QUARK = 2, ANTIQUARK = 3, SLOT_BITS = 15 };

/* A place in the scratch, and what it holds. */
typedef struct slot {
  uint64_t key;
  me_address address;
  int group, step, level; /* of the task that last wrote it */
  unsigned polarisations;
} slot;

typedef struct pending {
  me_task task;
  int level;
  uint64_t order; /* keeps the polarisations of a word together */
} pending;

typedef struct builder {
  me_plan *plan;
  me_plan_options options;
  int gluons;
  slot *slots; /* a hash table */
  me_list pending;
  int group, step;
  unsigned polarisations; /* a bit for each gluon */
  bool out_of_memory;
} builder;

bool me_append(me_list *list, const void *item, size_t size) {
  if (list->count == list->capacity) {
    const size_t capacity = 2 * list->capacity + 16;
    void *items = realloc(list->items, capacity * size);
    if (!items) return false;
    list->items = items;
    list->capacity = capacity;
  }
  memcpy((char *)list->items + list->count++ * size, item, size);
  return true;
}

static void append(builder *b, me_list *list, const void *item, size_t size) {
  b->out_of_memory |= !me_append(list, item, size);
}

/* Finds or makes the slot of a current. Polarisations get a slot each if the current is `kept`, or
 * they are the inner gluons'; the others take turns. */
static slot *find_slot(builder *b, me_task_kind kind, unsigned variant, me_word word, bool kept,
                       int cells) {
  const unsigned separate = me_members(word) & (kept ? ~0U : (1U << b->options.inner) - 1);
  uint64_t key = (uint64_t)kind << 16 | variant;
  for (int i = 0; i < ME_MAX_GLUONS; i++)
    key = key << 3 | (i < word.length ? word.gluon[i] + 1U : 0);
  key = key << ME_MAX_GLUONS | (b->polarisations & separate);
  uint64_t at = key * 0x9E3779B97F4A7C15U >> (64 - SLOT_BITS);
  while (b->slots[at].key != 0 && b->slots[at].key != key) at = (at + 1) % (1U << SLOT_BITS);
  slot *s = &b->slots[at];
  if (s->key == 0) {
    *s = (slot){.key = key, .address = (me_address)b->plan->program.cells, .group = -1};
    append(b, &b->plan->extents, &(me_extent){s->address, cells}, sizeof(me_extent));
    b->plan->program.cells += cells;
    assert(b->plan->program.cells <= UINT16_MAX);
  }
  return s;
}

static bool is_fresh(const builder *b, const slot *s, me_word word) {
  return s->group == b->group && s->polarisations == (b->polarisations & me_members(word));
}

/* The address of an input of the task `p`, which moves to a level after the input's. */
static me_address input(const builder *b, pending *p, const slot *s) {
  if (s->step == b->step && s->level >= p->level) p->level = s->level + 1;
  return s->address;
}

static void mark_written(const builder *b, slot *s, me_word word, int level) {
  s->group = b->group;
  s->step = b->step;
  s->level = level;
  s->polarisations = b->polarisations & me_members(word);
}

static const slot *add_task(builder *b, pending p, slot *s, me_word word) {
  p.task.out = s->address;
  p.order = s->key;
  append(b, &b->pending, &p, sizeof p);
  mark_written(b, s, word, p.level);
  return s;
}

static me_address momentum_of(int particle) { return (me_address)(ME_VECTOR_CELLS * particle); }
static int particle_of(int gluon) { return gluon < 2 ? gluon : gluon + 2; }
static uint16_t end_flag(int end) { return end == QUARK ? ME_QUARK_END : 0; }

/* The propagator of the word's gluons together with the QUARK, the ANTIQUARK or, for 0, neither. */
static const slot *propagator(builder *b, me_word word, int end) {
  const me_word none = {};
  const me_task_kind kind = end ? ME_QUARK_PROPAGATOR : ME_GLUON_PROPAGATOR;
  slot *s =
      find_slot(b, kind, me_members(word) << 2 | (unsigned)end, none, true, ME_PROPAGATOR_CELLS);
  if (is_fresh(b, s, none)) return s;
  pending p = {.task = {.kind = (uint8_t)kind, .flags = end_flag(end)}};
  for (int i = 0; i < word.length; i++)
    p.task.in[p.task.terms++] = momentum_of(particle_of(word.gluon[i]));
  if (end) p.task.in[p.task.terms++] = momentum_of(end);
  return add_task(b, p, s, none);
}

static const slot *external_gluon(builder *b, me_word word) {
  slot *s = find_slot(b, ME_EXTERNAL_GLUON, 0, word, true, ME_GLUON_CELLS);
  if (is_fresh(b, s, word)) return s;
  const unsigned bit = me_members(word), wanted = b->polarisations;
  b->polarisations = bit;
  slot *second = find_slot(b, ME_EXTERNAL_GLUON, 0, word, true, ME_GLUON_CELLS);
  mark_written(b, second, word, 0);
  b->polarisations = 0;
  const pending p = {.task = {.kind = ME_EXTERNAL_GLUON,
                              .momentum = momentum_of(particle_of(word.gluon[0])),
                              .in = {second->address}}};
  add_task(b, p, find_slot(b, ME_EXTERNAL_GLUON, 0, word, true, ME_GLUON_CELLS), word);
  b->polarisations = wanted;
  return s;
}

static int lowest_position(me_word word) {
  int lowest = 0;
  for (int i = 1; i < word.length; i++)
    if (word.gluon[i] < word.gluon[lowest]) lowest = i;
  return lowest;
}

/* A word and its reverse have the same current up to (-1)^(length - 1). The stored one has its
 * lowest gluon nearer the front. */
static bool is_stored(me_word word) {
  const int before = lowest_position(word), after = word.length - 1 - before;
  /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): no word is empty. */
  return before != after ? before < after : word.gluon[0] <= word.gluon[word.length - 1];
}

static bool is_negated(me_word word) { return word.length % 2 == 0 && !is_stored(word); }

/* NOLINTBEGIN(misc-no-recursion): the depth is at most the number of gluons */

static const slot *gluon_current(builder *b, me_word word);

/* The Kleiss-Kuijf relation J(x 0 y) = (-1)^|x| sum of J(0, shuffles of y and reversed x). */
static void set_shuffle(builder *b, pending *p, me_word word) {
  const int lowest = lowest_position(word);
  p->task.kind = ME_SHUFFLE;
  if (lowest % 2) p->task.flags |= ME_NEGATIVE;
  /* NOLINTNEXTLINE(clang-analyzer-core.BitwiseShift): no word is empty. */
  for (unsigned from_x = 0; from_x < 1U << (word.length - 1); from_x++) {
    if (__builtin_popcount(from_x) != lowest) continue;
    me_word term = {.length = word.length, .gluon = {word.gluon[lowest]}};
    for (int i = 1, x = lowest, y = lowest; i < word.length; i++)
      term.gluon[i] = word.gluon[from_x >> (i - 1) & 1 ? --x : ++y];
    p->task.in[p->task.terms++] = input(b, p, gluon_current(b, term));
  }
}

static void set_splits(builder *b, pending *p, me_word word) {
  p->task.kind = ME_GLUON_CURRENT;
  p->task.terms = (uint8_t)(word.length - 1);
  p->task.momentum = input(b, p, propagator(b, word, 0));
  for (int cut = 1; cut < word.length; cut++) {
    const me_word x = me_slice(word, 0, cut), y = me_slice(word, cut, word.length);
    /* A split is antisymmetric, so swapping its parts supplies a missing sign. */
    const bool swap = is_negated(x) != is_negated(y);
    p->task.in[2 * cut - 2 + swap] = input(b, p, gluon_current(b, x));
    p->task.in[2 * cut - 1 - swap] = input(b, p, gluon_current(b, y));
  }
}

static int gluon_cells(const builder *b, me_word word) {
  return word.length == b->gluons ? ME_VECTOR_CELLS : ME_GLUON_CELLS;
}

static const slot *gluon_current(builder *b, me_word word) {
  if (word.length == 1) return external_gluon(b, word);
  if (!is_stored(word)) word = me_reverse(word, 0, word.length);
  const bool even = word.length % 2 == 0;
  slot *s = find_slot(b, ME_GLUON_CURRENT, 0, word, word.length <= b->options.kept_gluons,
                      gluon_cells(b, word) + (even ? ME_VECTOR_CELLS : 0));
  if (is_fresh(b, s, word)) return s;
  pending p = {.task.flags = (even ? ME_EVEN : 0) | (word.length == b->gluons ? ME_NO_FIELD : 0)};
  if (word.length >= b->options.shuffle_from && lowest_position(word) > 0)
    set_shuffle(b, &p, word);
  else
    set_splits(b, &p, word);
  return add_task(b, p, s, word);
}

/* The current of the word as it stands, sign included. */
static me_address gluon_input(builder *b, pending *p, me_word word) {
  return (me_address)(input(b, p, gluon_current(b, word)) +
                      (is_negated(word) ? gluon_cells(b, word) : 0));
}

/* Of a word read from the quark to the antiquark: the `count` gluons nearest `end`, and the rest.
 */
static me_word near_part(me_word word, int end, int count) {
  return end == QUARK ? me_slice(word, 0, count) : me_slice(word, word.length - count, word.length);
}

static me_word far_part(me_word word, int end, int count) {
  return end == QUARK ? me_slice(word, count, word.length) : me_slice(word, 0, word.length - count);
}

/* An end of the line after no gluon, or after one and without its denominator. */
static const slot *real_quark_current(builder *b, me_word word, int end) {
  slot *s = find_slot(b, ME_FIRST_EMISSION, (unsigned)end, word, true, ME_SPINOR_CELLS);
  if (is_fresh(b, s, word)) return s;
  pending p = {
      .task = {.kind = ME_EXTERNAL_QUARK, .flags = end_flag(end), .momentum = momentum_of(end)}};
  if (word.length == 1) {
    p.task = (me_task){.kind = ME_FIRST_EMISSION};
    p.task.momentum = input(b, &p, propagator(b, word, end));
    p.task.in[0] = gluon_input(b, &p, word);
    p.task.in[1] = input(b, &p, real_quark_current(b, near_part(word, end, 0), end));
  }
  return add_task(b, p, s, word);
}

/* An end after two gluons or more, of which at most `reach` precede the last vertex. */
static const slot *quark_current(builder *b, me_word word, int end, int reach, bool amputated) {
  slot *s = find_slot(b, ME_QUARK_CURRENT, (unsigned)(reach << 3 | amputated << 2 | end), word,
                      word.length <= b->options.kept_quarks, ME_PAIR_CELLS);
  if (is_fresh(b, s, word)) return s;
  pending p = {.task = {.kind = ME_QUARK_CURRENT,
                        .terms = (uint8_t)(reach + 1),
                        .flags = amputated ? ME_AMPUTATED : 0}};
  for (ptrdiff_t n = 0; n <= reach; n++) {
    const me_word near = near_part(word, end, (int)n);
    p.task.in[2 * n] = gluon_input(b, &p, far_part(word, end, (int)n));
    p.task.in[2 * n + 1] = input(b, &p,
                                 n < 2 ? real_quark_current(b, near, end)
                                       : quark_current(b, near, end, (int)n - 1, false));
  }
  p.task.in[ME_TASK_INPUTS - 1] = input(b, &p, propagator(b, near_part(word, end, 1), end));
  if (!amputated) p.task.momentum = input(b, &p, propagator(b, word, end));
  return add_task(b, p, s, word);
}

/* NOLINTEND(misc-no-recursion) */

/* The line with an open vertex after `left` (0 or 1) gluons of the ordering and before `right`. */
static const slot *bilinear(builder *b, me_word ordering, int left, int right) {
  me_word word = near_part(ordering, QUARK, left);
  if (right) word.gluon[word.length++] = ordering.gluon[ordering.length - 1];
  slot *s = find_slot(b, ME_BILINEAR, (unsigned)left, word, word.length <= b->options.kept_quarks,
                      ME_BILINEAR_CELLS);
  if (is_fresh(b, s, word)) return s;
  pending p = {.task.kind = ME_BILINEAR};
  p.task.in[0] = input(b, &p, real_quark_current(b, near_part(ordering, QUARK, left), QUARK));
  p.task.in[1] =
      input(b, &p, real_quark_current(b, near_part(ordering, ANTIQUARK, right), ANTIQUARK));
  return add_task(b, p, s, word);
}

/* Sorts an amplitude's terms by how many gluons meet the line before and after the vertex that
 * holds the middle gluon. With at most one on each side they are bilinears times a gluon current.
 * Two or more on one side make a quark current, which multiplies the sum of all the rest. */
static void add_products(builder *b, me_word w, me_address product[][2]) {
  const int before = (w.length - 1) / 2, after = w.length - 1 - before;
  for (int n = 2; n <= before; n++, product++) {
    (*product)[0] = quark_current(b, near_part(w, QUARK, n), QUARK, n - 1, false)->address;
    (*product)[1] = quark_current(b, far_part(w, QUARK, n), ANTIQUARK, after, true)->address;
  }
  for (int n = 2; n <= after; n++, product++) {
    (*product)[0] = quark_current(b, far_part(w, ANTIQUARK, n), QUARK, 1, true)->address;
    (*product)[1] = quark_current(b, near_part(w, ANTIQUARK, n), ANTIQUARK, n - 1, false)->address;
  }
}

static void add_amplitudes(builder *b, me_word ordering, const me_colour *colour, int column) {
  const int n = b->gluons;
  me_amplitude_task task = {};
  pending last_level = {};
  for (int t = 0; t < 4; t++) task.bilinear[t] = bilinear(b, ordering, t & 1, t >> 1)->address;
  task.propagator[0] = propagator(b, near_part(ordering, QUARK, 1), QUARK)->address;
  task.propagator[1] = propagator(b, near_part(ordering, ANTIQUARK, 1), ANTIQUARK)->address;
  task.middle = gluon_input(b, &last_level, me_slice(ordering, 1, n - 1));
  for (int o = 0; o < 2; o++) {
    const me_word w = o ? me_reverse(ordering, 1, n - 1) : ordering;
    task.out[o] =
        (uint16_t)(colour->flow_rows[me_rank(w)] * b->plan->program.row_stride + 2 * column);
    for (int t = 0; t < 3; t++)
      task.ordering[o].current[t] = gluon_input(b, &last_level, me_slice(w, t & 1, n - (t >> 1)));
    add_products(b, w, task.ordering[o].product);
  }
  append(b, &b->plan->amplitudes, &task, sizeof task);
}

/* Tasks with the same number here take the same branches. */
static int shape_of(const pending *p) {
  return (p->level * 16 + p->task.kind) * 16 + (p->task.flags & (ME_AMPUTATED | ME_NO_FIELD));
}

static int compare_pending(const void *one, const void *other) {
  const pending *p = one, *q = other;
  if (shape_of(p) != shape_of(q)) return shape_of(p) - shape_of(q);
  if (p->task.terms != q->task.terms) return q->task.terms - p->task.terms;
  return p->order < q->order ? -1 : 1;
}

static void start_level(builder *b) {
  const int32_t start = (int32_t)b->plan->tasks.count;
  append(b, &b->plan->levels, &start, sizeof start);
}

static void flush_tasks(builder *b) {
  const pending *p = b->pending.items;
  const me_task idle = {.kind = ME_IDLE};
  me_list *tasks = &b->plan->tasks;
  qsort(b->pending.items, b->pending.count, sizeof *p, compare_pending);
  for (size_t i = 0, start = 0; i < b->pending.count; i++) {
    if (i == 0 || p[i].level != p[i - 1].level) {
      start = tasks->count;
      start_level(b);
    } else if (shape_of(&p[i]) != shape_of(&p[i - 1])) {
      while ((tasks->count - start) % (size_t)b->options.wave && !b->out_of_memory)
        append(b, tasks, &idle, sizeof idle);
    }
    append(b, tasks, &p[i].task, sizeof p[i].task);
  }
  b->pending.count = 0;
}

/* Within a group the outer polarisations follow a Gray code: each step changes one gluon. */
static void add_step(builder *b, const me_colour *colour) {
  const int n = b->gluons, per_group = b->plan->program.group_steps, within = b->step % per_group;
  b->group = b->step / per_group;
  me_step step = {.first_level = (int32_t)b->plan->levels.count,
                  .first_polarisation = (b->group * per_group + (within ^ within >> 1))
                                        << b->options.inner};
  for (int flow = 0; flow < colour->flows; flow++) {
    /* In order of where gluon 0 stands, then gluon 1: neighbouring threads differ in those gluons'
     * polarisations, and can share a load if a whole wave has them in the same places. */
    const me_word places = me_ordering(n, flow);
    me_word ordering = places;
    for (int g = 0; g < n; g++) ordering.gluon[places.gluon[g]] = (uint8_t)g;
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): there are at least two gluons. */
    if (ordering.gluon[1] > ordering.gluon[n - 2]) continue;
    for (int column = 0; column < 1 << b->options.inner; column++) {
      b->polarisations = (unsigned)(step.first_polarisation + column);
      add_amplitudes(b, ordering, colour, column);
    }
  }
  if (b->pending.items) flush_tasks(b);
  step.last_level = (int32_t)b->plan->levels.count;
  append(b, &b->plan->steps, &step, sizeof step);
}

bool me_plan_create(int gluons, const me_colour *colour, me_plan_options options, me_plan *plan) {
  const int steps = 1 << (gluons - options.inner), columns = 8 << options.inner;
  /* Keeps a column out of a single cache set, or a step's few polarisations out of a single bank.
   */
  const int padding = options.wave == 1 ? 2 : options.inner < 3 ? columns / 4 : 0;
  *plan = (me_plan){.program = {.gluons = gluons,
                                .inner = options.inner,
                                .group_steps = steps / options.groups,
                                .amplitude_count = colour->flows / 2 << options.inner,
                                .cells = ME_VECTOR_CELLS * (gluons + 2),
                                .row_stride = columns + padding}};
  builder b = {.plan = plan,
               .options = options,
               .gluons = gluons,
               .slots = calloc(1U << SLOT_BITS, sizeof(slot))};
  b.out_of_memory = !b.slots;
  for (; b.step < steps && !b.out_of_memory; b.step++) add_step(&b, colour);
  start_level(&b);
  /* Threads fetch their next task before they know whether there is one. */
  for (int i = 0; i < ME_MAX_TEAM; i++)
    append(&b, &plan->tasks, &(me_task){.kind = ME_IDLE}, sizeof(me_task));
  free(b.slots);
  free(b.pending.items);
  return !b.out_of_memory;
}

void me_plan_destroy(me_plan *plan) {
  free(plan->extents.items);
  free(plan->steps.items);
  free(plan->levels.items);
  free(plan->tasks.items);
  free(plan->amplitudes.items);
}
