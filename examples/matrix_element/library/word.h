/* Words: sequences of distinct gluons, numbered from 0 in the order of the process's particles. */
#ifndef ME_WORD_H
#define ME_WORD_H

#include "../kernels/program.h"

typedef struct me_word {
  int length;
  uint8_t gluon[ME_MAX_GLUONS];
} me_word;

static inline int me_factorial(int n) {
  int product = 1;
  for (int i = 2; i <= n; i++) product *= i;
  return product;
}

static inline me_word me_slice(me_word word, int begin, int end) {
  me_word part = {.length = end - begin};
  for (int i = begin; i < end; i++) part.gluon[i - begin] = word.gluon[i];
  return part;
}

/* The word with its gluons [begin, end) in reverse. */
static inline me_word me_reverse(me_word word, int begin, int end) {
  me_word reversed = word;
  for (int i = begin; i < end; i++) reversed.gluon[i] = word.gluon[begin + end - 1 - i];
  return reversed;
}

/* The word's gluons, as bits. */
static inline unsigned me_members(me_word word) {
  unsigned members = 0;
  for (int i = 0; i < word.length; i++) members |= 1U << word.gluon[i];
  return members;
}

/* The place of an ordering of all gluons in lexicographic order, and its inverse. */
static inline int me_rank(me_word ordering) {
  int rank = 0;
  for (int i = 0; i < ordering.length; i++) {
    rank *= ordering.length - i;
    for (int j = i + 1; j < ordering.length; j++) rank += ordering.gluon[j] < ordering.gluon[i];
  }
  return rank;
}

static inline me_word me_ordering(int gluons, int rank) {
  me_word ordering = {.length = gluons};
  for (int i = gluons - 1; i >= 0; i--) {
    /* NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a word has room for every gluon. */
    ordering.gluon[i] = (uint8_t)(rank % (gluons - i));
    rank /= gluons - i;
    for (int j = i + 1; j < gluons; j++)
      if (ordering.gluon[j] >= ordering.gluon[i]) ordering.gluon[j]++;
  }
  return ordering;
}

#endif
