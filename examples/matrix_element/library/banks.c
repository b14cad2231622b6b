/* The recursion is bound by the bandwidth of the scratch, and currents laid out in order of first
 * use waste half of it. So this lists which addresses are read together, gives each current the
 * bank that suits those lists best, and packs the currents to match. */
#include "banks.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BANKS = 16, WAVE = 32, SWEEPS = 12, SAMPLED_STEPS = 8, PAIR = 2 };

/* Distinct addresses that one pass of a load serves, unless some share a bank. */
typedef struct access {
  int count, weight;
  me_address address[MAX_BANKS];
} access;

typedef struct layout {
  me_plan *plan;
  int banks;
  const me_extent *extents;
  int32_t *owner; /* each cell's extent, or -1 */
  int *bank;      /* each extent's */
  me_list accesses;
  me_list *uses; /* each extent's accesses, as indices */
  bool out_of_memory;
} layout;

/* Tasks, as rows of addresses. */
typedef struct table {
  char *first;
  size_t stride;
  int operands;
} table;

static table current_table(const me_plan *plan) {
  return (table){(char *)plan->tasks.items + offsetof(me_task, out), sizeof(me_task),
                 ME_TASK_INPUTS + 2};
}

static table amplitude_table(const me_plan *plan) {
  return (table){plan->amplitudes.items, sizeof(me_amplitude_task),
                 offsetof(me_amplitude_task, out) / sizeof(me_address)};
}

static me_address *operand(table t, int64_t task, int index) {
  return (me_address *)(t.first + (size_t)task * t.stride) + index;
}

static void add_access(layout *l, const me_address *address, int threads) {
  access a = {};
  for (int i = 0; i < threads; i++) {
    int seen = 0;
    while (seen < a.count && a.address[seen] != address[i]) seen++;
    if (seen == a.count && l->owner[address[i]] >= 0) a.address[a.count++] = address[i];
  }
  if (a.count < 2) return;
  a.weight = l->extents[l->owner[a.address[0]]].cells;
  const size_t index = l->accesses.count;
  for (int i = 0; i < a.count; i++)
    l->out_of_memory |= !me_append(&l->uses[l->owner[a.address[i]]], &index, sizeof index);
  l->out_of_memory |= !me_append(&l->accesses, &a, sizeof a);
}

/* A pass serves twice the threads if they all share their address with the same neighbour. */
static bool is_shared(const me_address *address, int neighbour) {
  for (int i = 0; i < WAVE; i++)
    if (address[i] && address[i ^ neighbour] && address[i] != address[i ^ neighbour]) return false;
  return true;
}

static void add_accesses(layout *l, table t, int64_t begin, int64_t end) {
  for (int64_t first = begin; first < end; first += WAVE) {
    for (int k = 0; k < t.operands; k++) {
      me_address address[WAVE] = {};
      for (int i = 0; i < WAVE && first + i < end; i++) address[i] = *operand(t, first + i, k);
      const int threads = l->banks * (is_shared(address, 1) || is_shared(address, 2) ? 2 : 1);
      for (int i = 0; i < WAVE; i += threads) add_access(l, address + i, threads);
    }
  }
}

/* Adds what each bank would cost extent `e` in one access: mostly the passes, and a little for
 * every meeting, which breaks ties towards layouts that a later move can improve. */
static void add_costs(const layout *l, const access *a, int32_t e, int64_t *cost) {
  int load[MAX_BANKS] = {}, passes = 1, shift = 0;
  for (int i = 0; i < a->count; i++) {
    const int32_t owner = l->owner[a->address[i]];
    const int offset = (a->address[i] - l->extents[owner].address) / PAIR;
    if (owner == e)
      shift = offset;
    else if (l->bank[owner] >= 0 && ++load[(l->bank[owner] + offset) & (l->banks - 1)] > passes)
      passes++;
  }
  for (int bank = 0; bank < l->banks; bank++) {
    const int others = load[(bank + shift) & (l->banks - 1)];
    cost[bank] += (int64_t)a->weight * (2 * (others == passes) + others);
  }
}

static void choose_bank(layout *l, int32_t e, int sweep) {
  int64_t cost[MAX_BANKS] = {};
  const size_t *uses = l->uses[e].items;
  for (size_t u = 0; u < l->uses[e].count; u++)
    add_costs(l, (const access *)l->accesses.items + uses[u], e, cost);
  /* Ties go round, so that the banks fill evenly and the search keeps moving. */
  const int start = (e + sweep) & (l->banks - 1);
  l->bank[e] = start;
  for (int i = 1; i < l->banks; i++)
    if (cost[(start + i) & (l->banks - 1)] < cost[l->bank[e]])
      l->bank[e] = (start + i) & (l->banks - 1);
}

/* Fills `moved` with each extent's new address, taking any that wants the next free cell's bank. */
static void pack(const layout *l, int32_t extents, me_address *moved) {
  int32_t next[MAX_BANKS] = {};
  int cell = l->extents[0].address;
  for (int32_t placed = 0; placed < extents;) {
    const int bank = cell / PAIR & (l->banks - 1);
    while (next[bank] < extents && l->bank[next[bank]] != bank) next[bank]++;
    if (next[bank] == extents) {
      cell += PAIR;
      continue;
    }
    moved[next[bank]] = (me_address)cell;
    cell += l->extents[next[bank]++].cells;
    placed++;
  }
  l->plan->program.cells = cell;
}

static void relocate(const layout *l, table t, size_t tasks, const me_address *moved) {
  for (int64_t task = 0; task < (int64_t)tasks; task++) {
    for (int k = 0; k < t.operands; k++) {
      me_address *address = operand(t, task, k);
      const int32_t e = l->owner[*address];
      if (e >= 0) *address = (me_address)(moved[e] + *address - l->extents[e].address);
    }
  }
}

static void spread(layout *l, int32_t extents, me_address *moved) {
  const me_plan *plan = l->plan;
  memset(l->owner, -1, (size_t)plan->program.cells * sizeof *l->owner);
  for (int32_t e = 0; e < extents; e++) {
    l->bank[e] = -1;
    for (int i = 0; i < l->extents[e].cells; i++) l->owner[l->extents[e].address + i] = e;
  }
  const me_step *steps = plan->steps.items;
  const int32_t *levels = plan->levels.items;
  for (int64_t s = 0; s < (int64_t)plan->steps.count && s < SAMPLED_STEPS; s++) {
    for (int level = steps[s].first_level; level < steps[s].last_level; level++)
      add_accesses(l, current_table(plan), levels[level], levels[level + 1]);
    add_accesses(l, amplitude_table(plan), s * plan->program.amplitude_count,
                 (s + 1) * plan->program.amplitude_count);
  }
  if (l->out_of_memory) return;
  for (int sweep = 0; sweep < SWEEPS; sweep++)
    for (int32_t e = 0; e < extents; e++) choose_bank(l, e, sweep);
  pack(l, extents, moved);
  relocate(l, current_table(plan), plan->tasks.count, moved);
  relocate(l, amplitude_table(plan), plan->amplitudes.count, moved);
}

bool me_spread_over_banks(me_plan *plan, int banks) {
  const size_t extents = plan->extents.count;
  layout l = {.plan = plan,
              .banks = banks,
              .extents = plan->extents.items,
              .owner = calloc((size_t)plan->program.cells, sizeof(int32_t)),
              .bank = calloc(extents, sizeof(int)),
              .uses = calloc(extents, sizeof(me_list))};
  me_address *moved = calloc(extents, sizeof *moved);
  l.out_of_memory = !l.owner || !l.bank || !l.uses || !moved;
  if (!l.out_of_memory) spread(&l, (int32_t)extents, moved);
  for (size_t e = 0; l.uses && e < extents; e++) free(l.uses[e].items);
  free(l.accesses.items);
  free(l.uses);
  free(l.bank);
  free(l.owner);
  free(moved);
  return !l.out_of_memory;
}
