#include "colour.h"

#include "../kernels/batch.h"
#include "word.h"

#include <stdlib.h>
#include <string.h>

enum { COLOURS = 3, MAX_LINES = 2, MAX_NODES = ME_MAX_GLUONS + MAX_LINES };

/* The coloured particles as nodes, with everything outgoing: first the gluons, then one node for
 * each quark line. Colour leaves node n at the particle source[n] and arrives at sink[n]. */
typedef struct nodes {
  int gluons, count;
  int source[MAX_NODES], sink[MAX_NODES];
} nodes;

/* A flow: where the colour that leaves each node arrives. */
typedef struct flow {
  int next[MAX_NODES];
} flow;

static nodes nodes_of(const parka_me_process *process) {
  nodes n = {};
  for (int i = 0; i < process->particles; i++) {
    if (process->pdg[i] != ME_GLUON) continue;
    n.source[n.gluons] = n.sink[n.gluons] = i;
    n.gluons++;
  }
  int sinks = n.count = n.gluons;
  /* The kernels count the heavy line first, so the incoming particles come last. */
  for (int k = 0; k < process->particles; k++) {
    const int i = (k + 2) % process->particles, code = process->pdg[i];
    if (abs(code) > ME_TOP && abs(code) != ME_STOP) continue;
    if ((code > 0) == (i >= 2))
      n.source[n.count++] = i;
    else
      n.sink[sinks++] = i;
  }
  return n;
}

static void add_string(flow *f, int from, me_word gluons, int to) {
  for (int i = 0; i < gluons.length; i++) from = f->next[from] = gluons.gluon[i];
  f->next[from] = to;
}

/* One line has the orderings of the gluons, and then their colour singlet. Two lines have every cut
 * of every ordering, and then the same with the antiquarks swapped. */
static flow flow_at(const nodes *n, int index) {
  const int gluons = n->gluons, orderings = me_factorial(gluons), line = gluons;
  flow f = {{0}};
  if (n->count == gluons + 1 && index < orderings) {
    add_string(&f, line, me_ordering(gluons, index), line);
  } else if (n->count == gluons + 1) {
    add_string(&f, 0, me_slice(me_ordering(gluons, 0), 1, gluons), 0);
    f.next[line] = line;
  } else if (n->count == gluons + 2) {
    const int cut = index % (gluons + 1), swapped = index / (gluons + 1) / orderings;
    const me_word ordering = me_ordering(gluons, index / (gluons + 1) % orderings);
    add_string(&f, line, me_slice(ordering, 0, cut), line + swapped);
    add_string(&f, line + 1, me_slice(ordering, cut, gluons), line + 1 - swapped);
  }
  return f;
}

/* Takes the gluons in `singlets` out of their strings. Returns the number of traces left empty. */
static int detach(flow *f, int count, unsigned singlets) {
  int empty = 0;
  for (int g = 0; singlets >> g; g++) {
    if (!(singlets >> g & 1)) continue;
    empty += f->next[g] == g;
    for (int i = 0; i < count; i++)
      if (i != g && f->next[i] == g) f->next[i] = f->next[g];
    f->next[g] = -1;
  }
  return empty;
}

/* The colour loops of one flow times the conjugate of another. */
static int count_loops(flow a, flow b, int count, unsigned singlets) {
  int loops = detach(&a, count, singlets) + detach(&b, count, singlets), back[MAX_NODES] = {};
  for (int i = 0; i < count; i++)
    if (b.next[i] >= 0) back[b.next[i]] = i;
  unsigned seen = singlets;
  for (int start = 0; start < count; start++) {
    loops += !(seen >> start & 1);
    for (int i = start; !(seen >> i & 1); i = back[a.next[i]]) seen |= 1U << i;
  }
  return loops;
}

static int64_t power(int64_t base, int exponent) {
  int64_t product = 1;
  for (int i = 0; i < exponent; i++) product *= base;
  return product;
}

/* Their product times (2 N)^gluons, by the Fierz identity: each gluon is half of a U(N) gluon minus
 * 1/N of a U(1) gluon. */
static int64_t flow_product(const nodes *n, int one, int other) {
  const flow a = flow_at(n, one), b = flow_at(n, other);
  int64_t sum = 0;
  for (unsigned singlets = 0; singlets < 1U << n->gluons; singlets++) {
    const int removed = __builtin_popcount(singlets);
    sum += power(-1, removed) *
           power(COLOURS, n->gluons - removed + count_loops(a, b, n->count, singlets));
  }
  return sum;
}

static int64_t triangle_index(int low, int high) { return (int64_t)high * (high + 1) / 2 + low; }

int64_t me_colour_numerator(const me_colour *colour, int one, int other) {
  return colour->numerators[one < other ? triangle_index(one, other) : triangle_index(other, one)];
}

/* The rank of the ordering `other` once the gluons are renamed so that `one` is the first. */
static int relative_rank(int gluons, int one, int other) {
  const me_word a = me_ordering(gluons, one);
  me_word b = me_ordering(gluons, other);
  uint8_t name[ME_MAX_GLUONS] = {};
  for (int i = 0; i < gluons; i++) name[a.gluon[i]] = (uint8_t)i;
  for (int i = 0; i < gluons; i++) b.gluon[i] = name[b.gluon[i]];
  return me_rank(b);
}

static int64_t gcd(int64_t a, int64_t b) {
  while (b != 0) {
    const int64_t rest = a % b;
    a = b;
    b = rest;
  }
  return llabs(a);
}

static void fill_triangle(const nodes *n, bool orderings_only, me_colour *colour) {
  int64_t common = colour->denominator = power(2 * (int64_t)COLOURS, n->gluons);
  for (int low = 0; low < colour->flows; low++) {
    for (int high = low; high < colour->flows; high++) {
      const int64_t value =
          orderings_only && low > 0
              ? me_colour_numerator(colour, 0, relative_rank(n->gluons, low, high))
              : flow_product(n, low, high);
      colour->numerators[triangle_index(low, high)] = value;
      common = gcd(value, common);
    }
  }
  for (int64_t i = 0; i < triangle_index(0, colour->flows); i++) colour->numerators[i] /= common;
  colour->denominator /= common;
}

/* Eight commuting symmetries of the matrix: bit 0 swaps gluons 0 and 1, bit 1 swaps gluons 2 and
 * 3, and bit 2 reverses the ordering. Only number 7 can leave an ordering as it is. */
static int symmetric_flow(int gluons, int rank, int symmetry) {
  me_word w = me_ordering(gluons, rank);
  for (int i = 0; i < ME_MAX_GLUONS; i++)
    if (w.gluon[i] < 4 && symmetry >> (w.gluon[i] / 2) & 1) w.gluon[i] ^= 1;
  return me_rank(symmetry & 4 ? me_reverse(w, 0, gluons) : w);
}

static void add_orbits(int gluons, int size, me_colour *colour) {
  for (int f = 0; f < colour->flows; f++) {
    const bool fixed = symmetric_flow(gluons, f, ME_ORBIT - 1) == f;
    if (colour->flow_rows[f] >= 0 || fixed != (size < ME_ORBIT)) continue;
    for (int k = 0; k < size; k++)
      colour->flow_rows[symmetric_flow(gluons, f, k)] = colour->orbits * ME_ORBIT + k;
    colour->orbits++;
  }
}

bool me_colour_create(const me_process *process, me_colour *colour) {
  const int flows = process->public.flows;
  *colour = (me_colour){.flows = flows,
                        .rows = flows,
                        .numerators = calloc((size_t)triangle_index(0, flows), sizeof(int64_t)),
                        .flow_rows = calloc((size_t)flows, sizeof(int32_t))};
  if (!colour->numerators || !colour->flow_rows) return false;
  const nodes n = nodes_of(&process->public);
  const bool in_orbits = process->kernel == ME_RECURSION;
  fill_triangle(&n, in_orbits, colour);
  for (int f = 0; f < flows; f++) colour->flow_rows[f] = in_orbits ? -1 : f;
  if (in_orbits) {
    add_orbits(n.gluons, ME_ORBIT, colour);
    colour->full_orbits = colour->orbits;
    add_orbits(n.gluons, ME_ORBIT / 2, colour);
    colour->rows = colour->orbits * ME_ORBIT;
  }
  return true;
}

void me_colour_destroy(me_colour *colour) {
  free(colour->numerators);
  free(colour->flow_rows);
}

double *me_colour_as_square(const me_colour *colour, int divisor, int64_t *count) {
  *count = (int64_t)colour->rows * colour->rows;
  double *square = calloc((size_t)*count, sizeof *square);
  const double denominator = (double)(colour->denominator * divisor);
  for (int a = 0; square && a < colour->flows; a++)
    for (int b = 0; b < colour->flows; b++)
      square[colour->flow_rows[a] * colour->rows + colour->flow_rows[b]] =
          (double)me_colour_numerator(colour, a, b) / denominator;
  return square;
}

double *me_colour_as_blocks(const me_colour *colour, int divisor, int64_t *count) {
  const int blocks = colour->orbits ? ME_ORBIT : 1, size = colour->rows / blocks;
  const int pitch = me_block_pitch(size);
  *count = (int64_t)blocks * size * pitch;
  double *sums = calloc((size_t)*count, sizeof *sums);
  if (!sums) return nullptr;
  /* The sums are whole numbers well below 2^53, so only the last division rounds. */
  for (int a = 0; a < colour->flows; a++) {
    for (int b = 0; b < colour->flows; b++) {
      const int row_a = colour->flow_rows[a], row_b = colour->flow_rows[b];
      const int i = row_a / blocks, j = row_b / blocks;
      const int at = i < j ? j * pitch + i : i * pitch + j;
      for (int block = 0; block < blocks; block++) {
        const int64_t sign = __builtin_parity((unsigned)(block & (row_a ^ row_b))) ? -1 : 1;
        sums[block * size * pitch + at] += (double)(sign * me_colour_numerator(colour, a, b));
      }
    }
  }
  const double denominator = (double)(colour->denominator * divisor * blocks * blocks);
  for (int64_t i = 0; i < *count; i++) sums[i] /= denominator;
  return sums;
}

parka_status parka_me_colour_tags(const parka_me_process *process, int index, int32_t *tags) {
  if (index < 0 || index >= process->flows)
    return parka_raise(__func__, PARKA_ERROR_ARGUMENT, "%s has flows 0 to %d, not %d",
                       process->name, process->flows - 1, index);
  const nodes n = nodes_of(process);
  const flow f = flow_at(&n, index);
  memset(tags, 0, 2 * (size_t)process->particles * sizeof *tags);
  for (int i = 0; i < n.count; i++) {
    const int source = n.source[i], sink = n.sink[f.next[i]];
    tags[2 * source + (source < 2)] = tags[2 * sink + (sink >= 2)] = 501 + i;
  }
  return PARKA_SUCCESS;
}
