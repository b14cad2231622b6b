/* CUB's stable radix sort and its compaction. With nullptr `work`, each only sets `bytes`. A sort
 * says in `current` whether it ends in the given arrays (0) or the spare ones (1). */
#ifndef PARKA_CUDA_VENDOR_SORT_H
#define PARKA_CUDA_VENDOR_SORT_H

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

template <class Key>
cudaError_t vendor_sort_keys(void *work, size_t &bytes, Key *keys, Key *spare_keys, int count,
                             cudaStream_t stream, int &current) {
  cub::DoubleBuffer<Key> both(keys, spare_keys);
  const cudaError_t error =
      cub::DeviceRadixSort::SortKeys(work, bytes, both, count, 0, 8 * sizeof(Key), stream);
  current = both.selector;
  return error;
}

template <class Key, class Value>
cudaError_t vendor_sort_pairs(void *work, size_t &bytes, Key *keys, Key *spare_keys, Value *values,
                              Value *spare_values, int count, cudaStream_t stream, int &current) {
  cub::DoubleBuffer<Key> both_keys(keys, spare_keys);
  cub::DoubleBuffer<Value> both_values(values, spare_values);
  const cudaError_t error = cub::DeviceRadixSort::SortPairs(work, bytes, both_keys, both_values,
                                                            count, 0, 8 * sizeof(Key), stream);
  current = both_keys.selector;
  return error;
}

template <class Element>
cudaError_t vendor_compact(void *work, size_t &bytes, const Element *from, const bool *keep,
                           Element *to, int64_t *kept, int count, cudaStream_t stream) {
  return cub::DeviceSelect::Flagged(work, bytes, from, keep, to, kept, count, stream);
}

#endif
