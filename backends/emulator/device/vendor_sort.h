/* Stands in for rocPRIM: each call is a kernel of one thread, so it can be queued and captured. */
#ifndef PARKA_VENDOR_SORT_H
#define PARKA_VENDOR_SORT_H

#include <emulator_kernel.h>

#include <algorithm>
#include <numeric>
#include <vector>

/* Without work memory, says how much it needs. */
template <class Job> hipError_t vendor_run(void *work, size_t &bytes, hipStream_t stream, Job job) {
  constexpr size_t needed = 1000;
  if (work == nullptr) {
    bytes = needed;
    return hipSuccess;
  }
  static constexpr emulator_kernel kernel = {
      [](void *const *parameters) {
        std::fill_n(*static_cast<unsigned char **>(parameters[0]), needed, EMULATOR_JUNK);
        (*static_cast<Job *>(parameters[1]))();
      },
      [] {},
      {sizeof work, sizeof job},
      1};
  void *parameters[] = {&work, &job};
  return hipLaunchKernel(&kernel, {1, 1, 1}, {1, 1, 1}, parameters, 0, stream);
}

/* The result may be in either buffer. Here it is in the spare one for an odd count. */
template <class Key, class Value>
hipError_t vendor_sort_pairs(void *work, size_t &bytes, Key *keys, Key *spare_keys, Value *values,
                             Value *spare_values, int count, hipStream_t stream, int &current) {
  current = count % 2;
  return vendor_run(work, bytes, stream, [=] {
    std::vector<int> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(), [=](int a, int b) { return keys[a] < keys[b]; });
    const auto gather = [&](auto *own, auto *spare) {
      std::transform(order.begin(), order.end(), spare, [=](int k) { return own[k]; });
      if (count % 2 == 0) std::swap_ranges(own, own + count, spare);
    };
    gather(keys, spare_keys);
    if (values != nullptr) gather(values, spare_values);
  });
}

template <class Key>
hipError_t vendor_sort_keys(void *work, size_t &bytes, Key *keys, Key *spare_keys, int count,
                            hipStream_t stream, int &current) {
  return vendor_sort_pairs<Key, Key>(work, bytes, keys, spare_keys, nullptr, nullptr, count, stream,
                                     current);
}

template <class Element>
hipError_t vendor_compact(void *work, size_t &bytes, const Element *from, const bool *keep,
                          Element *to, int64_t *kept, int count, hipStream_t stream) {
  return vendor_run(work, bytes, stream, [=] {
    int64_t length = 0;
    for (int k = 0; k < count; k++)
      if (keep[k]) to[length++] = from[k];
    *kept = length;
  });
}

#endif
