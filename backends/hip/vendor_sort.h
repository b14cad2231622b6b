/* rocPRIM's stable radix sort and its compaction. CUDA's header describes the arguments. */
#ifndef PARKA_HIP_VENDOR_SORT_H
#define PARKA_HIP_VENDOR_SORT_H

#include <hip/hip_runtime.h>

#include <rocprim/rocprim.hpp>

template <class Key>
hipError_t vendor_sort_keys(void *work, size_t &bytes, Key *keys, Key *spare_keys, int count,
                            hipStream_t stream, int &current) {
  rocprim::double_buffer<Key> both(keys, spare_keys);
  const hipError_t error = rocprim::radix_sort_keys(work, bytes, both, static_cast<unsigned>(count),
                                                    0, 8 * sizeof(Key), stream);
  current = both.current() != keys;
  return error;
}

template <class Key, class Value>
hipError_t vendor_sort_pairs(void *work, size_t &bytes, Key *keys, Key *spare_keys, Value *values,
                             Value *spare_values, int count, hipStream_t stream, int &current) {
  rocprim::double_buffer<Key> both_keys(keys, spare_keys);
  rocprim::double_buffer<Value> both_values(values, spare_values);
  const hipError_t error =
      rocprim::radix_sort_pairs(work, bytes, both_keys, both_values, static_cast<unsigned>(count),
                                0, 8 * sizeof(Key), stream);
  current = both_keys.current() != keys;
  return error;
}

template <class Element>
hipError_t vendor_compact(void *work, size_t &bytes, const Element *from, const bool *keep,
                          Element *to, int64_t *kept, int count, hipStream_t stream) {
  return rocprim::select(work, bytes, from, keep, to, kept, static_cast<size_t>(count), stream);
}

#endif
