/* What the types of a kernel's parameters tell of its body. */
#ifndef PARKA_GPU_PARAMETERS_H
#define PARKA_GPU_PARAMETERS_H

#include <parka/function.h>
#include <parka/impl/preprocessor.h>

#include <type_traits>

/* A guess at the memory that an iteration reaches through a parameter: one element of an array or a
 * view, and through another struct as much as if it held pointers to doubles. */
template <class T, class = void>
inline constexpr size_t parka_impl_reach = std::is_class_v<T> ? sizeof(T) : 0;
template <class T>
inline constexpr size_t
    parka_impl_reach<T *, std::void_t<decltype(sizeof(std::enable_if_t<std::is_object_v<T>, T>))>> =
        sizeof(T);
template <class T>
inline constexpr size_t parka_impl_reach<T, std::void_t<decltype(T::parka_layout_tag)>> =
    sizeof(*T::data);

template <class T>
inline constexpr bool parka_impl_may_write =
    !std::is_arithmetic_v<std::remove_pointer_t<T>> ||
    (std::is_pointer_v<T> && !std::is_const_v<std::remove_pointer_t<T>>);

/* As a function's parameters, the types lose their own `const` and `restrict`. */
template <class Function> struct parka_impl_parameters;
template <class... Types> struct parka_impl_parameters<void(Types...)> {
  static constexpr size_t iteration_bytes = (parka_impl_reach<Types> + ...);
  static constexpr bool may_write = (parka_impl_may_write<Types> || ...);
};

#define PARKA_IMPL_PARAMETERS(...)                                                                 \
  parka_impl_parameters<void(int PARKA_IMPL_EACH(PARKA_IMPL_PARAMETER, __VA_ARGS__))>

/* A thread's neighbouring loads merge into wide ones only through a pointer that is known to be
 * this well aligned. */
enum { PARKA_IMPL_WIDEST_LOAD = 16 };

template <class T> PARKA_INLINE bool parka_impl_is_aligned(const T & /*other*/) { return true; }
template <class T> PARKA_INLINE bool parka_impl_is_aligned(T *pointer) {
  return reinterpret_cast<uintptr_t>(pointer) % PARKA_IMPL_WIDEST_LOAD == 0;
}

/* NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is a kernel's own parameter. */
template <class T> PARKA_INLINE const T &parka_impl_aligned(const T &other) { return other; }
template <class T> PARKA_INLINE T *parka_impl_aligned(T *pointer) {
  return (T *)__builtin_assume_aligned((const void *)pointer, PARKA_IMPL_WIDEST_LOAD);
}

#define PARKA_IMPL_AND_ALIGNED(head, pair)                                                         \
  &&parka_impl_is_aligned(parka_arguments.PARKA_IMPL_NAME_OF pair)
#define PARKA_IMPL_ALIGNED_ARGUMENT(head, pair)                                                    \
  , parka_impl_aligned(parka_arguments.PARKA_IMPL_NAME_OF pair)

#endif
