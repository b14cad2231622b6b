/* The host's sort and compaction. They are kernels, so that they run in queue order, on its threads
 * and in its graphs.
 *
 * The sort goes by digits of 8 bits, lowest first, and skips those in which no two keys differ. In
 * each pass every part of the array counts its digits, the counts become places, and every part
 * moves its keys there. */
#include <parka/kernel.h>
#include <string.h>

#include "data/sort.h"
#include "data/words.h"
#include "runtime/numbers.h"

enum { DIGIT_BITS = 8, DIGITS = 1 << DIGIT_BITS, LEAST_PART = 1 << 14, MOST_PARTS = 256 };
enum { CACHE_SETS = 64, SEATS = 32 };

typedef struct radix_work {
  uint64_t varying; /* the bits in which some keys differ */
  int64_t places[][DIGITS];
} radix_work;

typedef struct radix_pass {
  parka_sort_job job;
  int parts;
  int shift; /* of the pass's digit */
} radix_pass;

PARKA_INLINE radix_work *work_of(const radix_pass *pass) { return pass->job.work; }

PARKA_INLINE parka_impl_share share_of(const radix_pass *pass, int64_t part) {
  return parka_impl_split(0, pass->job.count, (int)part, pass->parts);
}

PARKA_INLINE size_t digit_of(uint64_t key, int shift) { return (key >> shift) % DIGITS; }

/* The digit of key i is byte i * key_bytes from here. Loading it is quicker than shifting the key.
 */
PARKA_INLINE const uint8_t *digits_of(const radix_pass *pass, const void *keys) {
  const size_t byte = (size_t)pass->shift / DIGIT_BITS;
  return (const uint8_t *)keys +
         (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? byte : pass->job.key_bytes - 1 - byte);
}

PARKA_INLINE bool is_skipped(const radix_pass *pass) {
  return digit_of(work_of(pass)->varying, pass->shift) == 0;
}

/* Which buffers hold the keys and values before this pass. */
PARKA_INLINE int source_of(const radix_pass *pass) {
  int source = 0;
  for (int shift = 0; shift < pass->shift; shift += DIGIT_BITS)
    source ^= digit_of(work_of(pass)->varying, shift) != 0;
  return source;
}

PARKA_INLINE uint64_t load(const void *array, int64_t i, size_t bytes) {
  return bytes == sizeof(word4) ? ((const word4 *)array)[i] : ((const word8 *)array)[i];
}

PARKA_INLINE void store(void *array, int64_t i, size_t bytes, uint64_t value) {
  if (bytes == sizeof(word4))
    ((word4 *)array)[i] = (uint32_t)value;
  else
    ((word8 *)array)[i] = value;
}

/* By parts, as the passes go: other threads that had read the keys would slow the first move. */
PARKA_REDUCE(radix_find_varying, part, (parka_bor_u64, varying), (radix_pass, pass)) {
  const void *keys = pass.job.keys[0];
  const size_t bytes = pass.job.key_bytes;
  const parka_impl_share share = share_of(&pass, part);
  for (int64_t i = share.begin; i < share.end; i++)
    *varying |= load(keys, i, bytes) ^ load(keys, 0, bytes);
}

PARKA_FOR(radix_count, part, (radix_pass, pass)) {
  if (is_skipped(&pass)) return;
  const uint8_t *digits = digits_of(&pass, pass.job.keys[source_of(&pass)]);
  const int64_t bytes = (int64_t)pass.job.key_bytes;
  const parka_impl_share share = share_of(&pass, part);
  /* With two tallies, a run of one digit does not wait on a single counter. */
  int64_t counts[2][DIGITS] = {{0}};
  int64_t i = share.begin;
  for (; i + 1 < share.end; i += 2) {
    counts[0][digits[i * bytes]]++;
    counts[1][digits[(i + 1) * bytes]]++;
  }
  if (i < share.end) counts[0][digits[i * bytes]]++;
  for (int d = 0; d < DIGITS; d++) work_of(&pass)->places[part][d] = counts[0][d] + counts[1][d];
}

PARKA_FOR(radix_place, once, (radix_pass, pass)) {
  if (is_skipped(&pass)) return;
  int64_t (*places)[DIGITS] = work_of(&pass)->places;
  int64_t next[DIGITS] = {};
  for (int part = 0; part < pass.parts; part++)
    for (int d = 1; d < DIGITS; d++) next[d] += places[part][d - 1];
  for (int d = 1; d < DIGITS; d++) next[d] += next[d - 1];
  for (int part = 0; part < pass.parts; part++) {
    for (int d = 0; d < DIGITS; d++) {
      const int64_t count = places[part][d];
      places[part][d] = next[d];
      next[d] += count;
    }
  }
}

/* One part's share of one pass. */
typedef struct move {
  const char *keys, *values;
  const uint8_t *digits;
  char *moved_keys, *moved_values;
  size_t key_bytes, value_bytes;
  parka_impl_share share;
} move;

PARKA_INLINE void move_directly(move m, int64_t *next) {
  for (int64_t i = m.share.begin; i < m.share.end; i++) {
    const uint64_t key = load(m.keys, i, m.key_bytes);
    const int64_t place = next[m.digits[(size_t)i * m.key_bytes]]++;
    /* The hardware cannot follow so many streams of stores, so each asks for its next line. */
    __builtin_prefetch(m.moved_keys + (size_t)place * m.key_bytes + PARKA_CACHE_LINE, 1);
    store(m.moved_keys, place, m.key_bytes, key);
    if (m.value_bytes == 0) continue;
    __builtin_prefetch(m.moved_values + (size_t)place * m.value_bytes + PARKA_CACHE_LINE, 1);
    store(m.moved_values, place, m.value_bytes, load(m.values, i, m.value_bytes));
  }
}

/* Whether many digits' places fall in one cache set, where direct stores would evict each other.
 * Dense integers do that, and would sort eight times slower. */
PARKA_INLINE bool is_crowded(const int64_t *places, size_t bytes) {
  int streams[CACHE_SETS] = {};
  for (int d = 1; d < DIGITS; d++)
    if (places[d] - places[d - 1] >= SEATS &&
        ++streams[(size_t)places[d] * bytes / PARKA_CACHE_LINE % CACHE_SETS] >
            4 * DIGITS / CACHE_SETS)
      return true;
  return false;
}

/* A row of seats for each digit. Place p waits in seat p % SEATS. */
typedef struct waiting_room {
  alignas(PARKA_CACHE_LINE) char bytes[sizeof(word8) * DIGITS * SEATS];
} waiting_room;

/* Sends places [first, last), which wait in one row, to the array. */
PARKA_INLINE void send(char *array, const waiting_room *room, size_t digit, size_t first,
                       size_t last, size_t bytes) {
  if (bytes == 0) return;
  memcpy(array + first * bytes, room->bytes + (digit * SEATS + first % SEATS) * bytes,
         (last - first) * bytes);
  for (size_t ahead = 0; ahead < SEATS * bytes; ahead += PARKA_CACHE_LINE)
    __builtin_prefetch(array + last * bytes + ahead, 1, 2);
}

PARKA_INLINE void move_in_rows(move m, int64_t *next) {
  waiting_room keys;
  waiting_room values;
  size_t unsent[DIGITS];
  for (int d = 0; d < DIGITS; d++) unsent[d] = (size_t)next[d];
  for (int64_t i = m.share.begin; i < m.share.end; i++) {
    const uint64_t key = load(m.keys, i, m.key_bytes);
    const size_t digit = m.digits[(size_t)i * m.key_bytes];
    const size_t place = (size_t)next[digit]++;
    const int64_t seat = (int64_t)(digit * SEATS + place % SEATS);
    store(keys.bytes, seat, m.key_bytes, key);
    if (m.value_bytes > 0)
      store(values.bytes, seat, m.value_bytes, load(m.values, i, m.value_bytes));
    if (place % SEATS < SEATS - 1) continue;
    send(m.moved_keys, &keys, digit, unsent[digit], place + 1, m.key_bytes);
    send(m.moved_values, &values, digit, unsent[digit], place + 1, m.value_bytes);
    unsent[digit] = place + 1;
  }
  for (size_t digit = 0; digit < DIGITS; digit++) {
    send(m.moved_keys, &keys, digit, unsent[digit], (size_t)next[digit], m.key_bytes);
    send(m.moved_values, &values, digit, unsent[digit], (size_t)next[digit], m.value_bytes);
  }
}

PARKA_INLINE void move_part(const radix_pass *pass, int64_t part, size_t key_bytes,
                            size_t value_bytes) {
  const parka_sort_job *job = &pass->job;
  const int source = source_of(pass);
  const move m = {.keys = job->keys[source],
                  .values = job->values[source],
                  .moved_keys = job->keys[1 - source],
                  .moved_values = job->values[1 - source],
                  .key_bytes = key_bytes,
                  .value_bytes = value_bytes,
                  .share = share_of(pass, part),
                  .digits = digits_of(pass, job->keys[source])};
  int64_t next[DIGITS];
  memcpy(next, work_of(pass)->places[part], sizeof next);
  if (is_crowded(next, key_bytes) || (value_bytes > 0 && is_crowded(next, value_bytes)))
    move_in_rows(m, next);
  else
    move_directly(m, next);
}

PARKA_INLINE void move_with_keys_of(const radix_pass *pass, int64_t part, size_t key_bytes) {
  switch (pass->job.value_bytes) {
  case sizeof(word4): move_part(pass, part, key_bytes, sizeof(word4)); break;
  case sizeof(word8): move_part(pass, part, key_bytes, sizeof(word8)); break;
  default: move_part(pass, part, key_bytes, 0); break;
  }
}

PARKA_FOR(radix_move, part, (radix_pass, pass)) {
  if (is_skipped(&pass)) return;
  if (pass.job.key_bytes == sizeof(word4))
    move_with_keys_of(&pass, part, sizeof(word4));
  else
    move_with_keys_of(&pass, part, sizeof(word8));
}

PARKA_INLINE void copy_share_back(void *const *buffers, parka_impl_share share, size_t bytes) {
  const size_t first = (size_t)share.begin * bytes;
  if (bytes > 0)
    memcpy((char *)buffers[0] + first, (char *)buffers[1] + first,
           (size_t)(share.end - share.begin) * bytes);
}

/* Only the keys decide whether the number of passes is odd. */
PARKA_FOR(radix_copy_back, part, (radix_pass, pass)) {
  if (source_of(&pass) == 0) return;
  copy_share_back(pass.job.keys, share_of(&pass, part), pass.job.key_bytes);
  copy_share_back(pass.job.values, share_of(&pass, part), pass.job.value_bytes);
}

parka_status parka_host_sort(parka_queue *queue, parka_sort_job *job) {
  const int64_t most_parts = parka_clamp(job->count / LEAST_PART, 1, MOST_PARTS);
  job->work_bytes = sizeof(radix_work) + (size_t)most_parts * DIGITS * sizeof(int64_t);
  job->current = 0;
  if (job->work == nullptr) return PARKA_SUCCESS;
  /* Neighbouring parts share a cache line for each digit, so there are no more than threads. */
  const int parts = (int)parka_least(most_parts, queue->place.backend->concurrency(queue));
  radix_pass pass = {*job, parts, 0};
  PARKA_TRY(PARKA_ADD_STEP(queue, parts, radix_find_varying, &work_of(&pass)->varying, pass));
  for (; pass.shift < 8 * (int)job->key_bytes; pass.shift += DIGIT_BITS) {
    PARKA_TRY(PARKA_ADD_STEP(queue, parts, radix_count, nullptr, pass));
    PARKA_TRY(PARKA_ADD_STEP(queue, 1, radix_place, nullptr, pass));
    PARKA_TRY(PARKA_ADD_STEP(queue, parts, radix_move, nullptr, pass));
  }
  return PARKA_ADD_STEP(queue, parts, radix_copy_back, nullptr, pass);
}

PARKA_SCAN(compact_elements, i, (parka_sum_i64, place), final, (parka_compact_job, job),
           (int64_t, words), (int, word_bytes)) {
  /* Flags are seldom predictable, so a word that is not kept goes to a sink, without a branch. */
  word16 sink;
  void *const targets[] = {&sink, (char *)job.to + (size_t)*place * job.element_bytes};
  if (final && words == 1)
    move_element(targets[job.keep[i]], 0, job.from, i, 1, word_bytes);
  else if (final && job.keep[i])
    move_element(job.to, *place, job.from, i, words, word_bytes);
  *place += job.keep[i];
}

parka_status parka_host_compact(parka_queue *queue, parka_compact_job *job) {
  if (job->work == nullptr) return PARKA_SUCCESS;
  const int word = word_between(job->to, job->from, job->element_bytes);
  return PARKA_ADD_STEP(queue, job->count, compact_elements, job->kept, *job,
                        (int64_t)job->element_bytes / word, word);
}
