/* The only instantiations of the vendor's templates: six sorts and two compactions. */
#include "gpu_sort.h"
#include "vendor_sort.h"

namespace {

using gpu_error = PARKA_GPU(Error_t);
using gpu_stream = PARKA_GPU(Stream_t);

template <class Key, class Value> gpu_error sort_pairs(parka_sort_job &job, gpu_stream stream) {
  return vendor_sort_pairs(job.work, job.work_bytes, static_cast<Key *>(job.keys[0]),
                           static_cast<Key *>(job.keys[1]), static_cast<Value *>(job.values[0]),
                           static_cast<Value *>(job.values[1]), static_cast<int>(job.count), stream,
                           job.current);
}

template <class Key> gpu_error sort(parka_sort_job &job, gpu_stream stream) {
  if (job.value_bytes == sizeof(uint32_t)) return sort_pairs<Key, uint32_t>(job, stream);
  if (job.value_bytes == sizeof(uint64_t)) return sort_pairs<Key, uint64_t>(job, stream);
  return vendor_sort_keys(job.work, job.work_bytes, static_cast<Key *>(job.keys[0]),
                          static_cast<Key *>(job.keys[1]), static_cast<int>(job.count), stream,
                          job.current);
}

template <class Element> gpu_error compact(parka_compact_job &job, gpu_stream stream) {
  return vendor_compact(job.work, job.work_bytes, static_cast<const Element *>(job.from), job.keep,
                        static_cast<Element *>(job.to), job.kept, static_cast<int>(job.count),
                        stream);
}

} // namespace

gpu_error gpu_library_sort(parka_sort_job *job, void *stream) {
  const auto run = job->key_bytes == sizeof(uint32_t) ? sort<uint32_t> : sort<uint64_t>;
  return run(*job, static_cast<gpu_stream>(stream));
}

gpu_error gpu_library_compact(parka_compact_job *job, void *stream) {
  const auto run = job->element_bytes == sizeof(uint32_t) ? compact<uint32_t> : compact<uint64_t>;
  return run(*job, static_cast<gpu_stream>(stream));
}
