/* The steps around a back end's sort or compaction. */
#include <parka/kernel.h>

#include "data/words.h"

/* Maps keys, one to one, to unsigned integers in the same order. Flipping the sign, and the rest of
 * a negative real, leaves the negative NaNs lowest; subtracting their number wraps them to the top.
 * Every space then sorts plain integers, whatever its library makes of NaN and -0. */
typedef struct key_code {
  uint64_t sign, negative_flip, negative_nans;
} key_code;

PARKA_INLINE uint64_t encode_key(key_code code, uint64_t key) {
  return (key ^ code.sign ^ ((key & code.sign) != 0 ? code.negative_flip : 0)) - code.negative_nans;
}

PARKA_INLINE uint64_t decode_key(key_code code, uint64_t encoded) {
  const uint64_t key = (encoded + code.negative_nans) ^ code.sign;
  return key ^ ((key & code.sign) != 0 ? code.negative_flip : 0);
}

PARKA_FOR(sort_encode_keys, i, (void *, keys), (size_t, bytes), (key_code, code)) {
  if (bytes == sizeof(word4))
    ((word4 *)keys)[i] = (uint32_t)encode_key(code, ((word4 *)keys)[i]);
  else
    ((word8 *)keys)[i] = encode_key(code, ((word8 *)keys)[i]);
}

PARKA_FOR(sort_decode_keys, i, (void *, to), (const void *, from), (size_t, bytes),
          (key_code, code)) {
  if (bytes == sizeof(word4))
    ((word4 *)to)[i] = (uint32_t)decode_key(code, ((const word4 *)from)[i]);
  else
    ((word8 *)to)[i] = decode_key(code, ((const word8 *)from)[i]);
}

PARKA_FOR(sort_list_indices, i, (int64_t *, indices)) { indices[i] = i; }

/* `length` is null, or cuts the range short. */
PARKA_FOR(sort_gather, i, (void *, to), (const void *, from), (const int64_t *, indices),
          (const int64_t *, length), (int64_t, words), (int, word_bytes)) {
  if (length == nullptr || i < *length) move_element(to, i, from, indices[i], words, word_bytes);
}
