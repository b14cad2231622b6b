/* Elements of any type move as words of 1, 2, 4, 8 or 16 bytes. */
#ifndef PARKA_DATA_WORDS_H
#define PARKA_DATA_WORDS_H

#include <parka/function.h>

typedef uint8_t word1;
typedef uint16_t __attribute__((may_alias)) word2;
typedef uint32_t __attribute__((may_alias)) word4;
typedef uint64_t __attribute__((may_alias)) word8;
typedef struct __attribute__((may_alias, aligned(16))) word16 {
  uint64_t low, high;
} word16;

/* The largest word that divides both addresses and an element's size. */
PARKA_INLINE int word_between(const void *to, const void *from, size_t element_bytes) {
  const size_t bits = (uintptr_t)to | (uintptr_t)from | element_bytes | sizeof(word16);
  return (int)(bits & (0 - bits));
}

/* Runs the statement with `word` as the type of that many bytes. */
#define WITH_WORD(bytes, statement)                                                                \
  switch (bytes) {                                                                                 \
    WORD_CASE(1, statement)                                                                        \
    WORD_CASE(2, statement)                                                                        \
    WORD_CASE(4, statement)                                                                        \
    WORD_CASE(8, statement)                                                                        \
    WORD_CASE(16, statement)                                                                       \
  default: break;                                                                                  \
  }
#define WORD_CASE(bytes, statement)                                                                \
  case bytes: {                                                                                    \
    typedef word##bytes word;                                                                      \
    statement;                                                                                     \
    break;                                                                                         \
  }

/* to[i] = from[j], for elements of `words` words of `bytes` bytes. */
PARKA_INLINE void move_element(void *to, int64_t i, const void *from, int64_t j, int64_t words,
                               int bytes) {
  WITH_WORD(bytes, for (int64_t w = 0; w < words; w++)((word *)to)[i * words + w] =
                       ((const word *)from)[j * words + w])
}

#endif
