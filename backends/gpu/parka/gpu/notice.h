/* A value that one block posts for another, or for the host, in memory that starts as zeros. */
#ifndef PARKA_GPU_NOTICE_H
#define PARKA_GPU_NOTICE_H

#include <parka/gpu/group.h>
#include <parka/gpu/plan.h>
#include <string.h>

/* Each word bears its own mark, so it needs no fence. */
template <class T> struct parka_impl_notice {
  static constexpr int count = PARKA_IMPL_NOTICE_BYTES(sizeof(T)) / sizeof(uint64_t);
  static constexpr uint64_t mark = PARKA_IMPL_NOTICE_MARK;
  volatile uint64_t words[count];

  __device__ void publish(const T &value) {
    uint32_t halves[count] = {};
    memcpy(halves, &value, sizeof(T));
    PARKA_PRAGMA(unroll parka_impl_words_at_once(count))
    for (int k = 0; k < count; k++) words[k] = mark | halves[k];
  }

  /* False if the value has not arrived whole. */
  __device__ bool read(T &value) const {
    uint32_t halves[count];
    uint64_t marks = mark;
    PARKA_PRAGMA(unroll parka_impl_words_at_once(count))
    for (int k = 0; k < count; k++) {
      const uint64_t word = words[k];
      marks &= word;
      halves[k] = static_cast<uint32_t>(word);
    }
    memcpy(&value, halves, sizeof(T));
    return marks != 0;
  }

  __device__ T await() const {
    T value;
    while (!read(value)) parka_vendor_pause();
    return value;
  }

  __device__ void clear() {
    PARKA_PRAGMA(unroll parka_impl_words_at_once(count))
    for (int k = 0; k < count; k++) words[k] = 0;
  }
};

#endif
