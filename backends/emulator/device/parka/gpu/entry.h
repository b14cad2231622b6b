/* Does what a GPU compiler does for a kernel: records its parameters' sizes, its launch bound and
 * its shared variables. It comes before the real header on the include path, and wraps it. */
#ifndef EMULATOR_ENTRY_H
#define EMULATOR_ENTRY_H

#include_next <parka/gpu/entry.h>

/* The file's __shared__ variables are all of its .tbss section, so they lie between these labels:
 * the compiler emits them into subsection 0, after this text. */
__asm__(".pushsection .tbss, \"awT\", @nobits\n"
        "emulator_shared_begin:\n"
        ".subsection 1\n"
        "emulator_shared_end:\n"
        ".zero 1\n"
        ".popsection");
extern "C" __thread __attribute__((visibility("hidden"))) char emulator_shared_begin[],
    emulator_shared_end[];

__attribute__((no_sanitize("address", "undefined"))) static inline void emulator_spoil() {
  const size_t bytes = reinterpret_cast<uintptr_t>(emulator_shared_end) -
                       reinterpret_cast<uintptr_t>(emulator_shared_begin);
  memset(emulator_shared_begin, EMULATOR_JUNK, bytes);
}

template <class Launch, class Arguments, void (*Kernel)(Launch, Arguments)>
static void emulator_run(void *const *parameters) {
  Kernel(*static_cast<Launch *>(parameters[0]), *static_cast<Arguments *>(parameters[1]));
}

template <auto Kernel, class Launch, class Arguments>
static constexpr emulator_kernel emulator_describe(void (* /*entry*/)(Launch, Arguments),
                                                   int max_threads) {
  return {emulator_run<Launch, Arguments, Kernel>,
          emulator_spoil,
          {sizeof(Launch), sizeof(Arguments)},
          max_threads};
}

template <auto Kernel, int MaxThreads>
static constexpr emulator_kernel emulator_kernel_of = emulator_describe<Kernel>(Kernel, MaxThreads);

template <auto Kernel, int MaxThreads, class Parameters>
static parka_impl_gpu_code emulator_table_of = {&emulator_kernel_of<Kernel, MaxThreads>,
                                                &parka_impl_own_runtime,
                                                Parameters::iteration_bytes, nullptr};

constexpr int emulator_bound(int threads = EMULATOR_MAX_THREADS) { return threads; }

/* This stands between a kernel's `static void` and its name. There it can only declare something
 * else first: an array as long as the bound. */
#undef PARKA_IMPL_BOUNDS
#define PARKA_IMPL_BOUNDS(domain, pattern, head)                                                   \
  *PARKA_IMPL_PASTE(emulator_bound_of_,                                                            \
                    PARKA_IMPL_KERNEL_NAME(head))[emulator_bound(PARKA_IMPL_PASTE(                 \
      PARKA_IMPL_BOUNDS_, PARKA_IMPL_IS_TUPLE(head))(domain, pattern, head))] PARKA_UNUSED;        \
  static void

#undef PARKA_IMPL_ENTRY_POINTERS
#define PARKA_IMPL_ENTRY_POINTERS(name)                                                            \
  nullptr,                                                                                         \
      ((void)parka_table_##name,                                                                   \
       &emulator_table_of<parka_gpu_##name, std::extent_v<decltype(emulator_bound_of_##name)>,     \
                          parka_parameters_of_##name>)

#endif
