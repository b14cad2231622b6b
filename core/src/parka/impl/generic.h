/* Picks a function by the type of its arguments: _Generic in C, overloads in C++.
 *
 * The C forms copy each argument to a variable first, so it is evaluated once and its text appears
 * once however deeply calls nest. __COUNTER__ keeps nested copies from shadowing each other. */
#ifndef PARKA_IMPL_GENERIC_H
#define PARKA_IMPL_GENERIC_H

#include <parka/impl/preprocessor.h>
#include <parka/simd_types.h>

#ifdef __cplusplus

/* The name under which function `name` is defined for the type that `suffix` stands for. */
#define PARKA_IMPL_TYPED(name, suffix) name

/* Integers become double; floating types stay. */
template <class T> struct parka_impl_real_of {
  using type = T;
};
#define PARKA_IMPL_REAL_IS_DOUBLE(integer, suffix)                                                 \
  template <> struct parka_impl_real_of<integer> {                                                 \
    using type = double;                                                                           \
  };

template <class T> struct parka_impl_convert {
  template <class From> PARKA_INLINE T from(From x) { return static_cast<T>(x); }
};
#if !PARKA_DEVICE_PASS
template <> struct parka_impl_convert<parka_f64v> {
  template <class From> PARKA_INLINE parka_f64v from(From x) { return x - parka_f64v{}; }
};
template <> struct parka_impl_convert<parka_f32v> {
  template <class From> PARKA_INLINE parka_f32v from(From x) { return x - parka_f32v{}; }
};
#endif

/* Defines the function that converts its arguments to their common type and calls `name`. */
#define PARKA_IMPL_DEFINE_PICKER(name, common_type)                                                \
  template <class... Types> PARKA_INLINE auto name##_picked(Types... x) {                          \
    return name(parka_impl_convert<common_type>::from(x)...);                                      \
  }
#define PARKA_IMPL_NUMBER_PICKER(name) PARKA_IMPL_DEFINE_PICKER(name, decltype(((+x) + ...)))
#define PARKA_IMPL_REAL_PICKER(name)                                                               \
  PARKA_IMPL_DEFINE_PICKER(name, typename parka_impl_real_of<decltype(((+x) + ...))>::type)

#define PARKA_IMPL_CALL_1(kind, name, a) name##_picked(a)
#define PARKA_IMPL_CALL_2(kind, name, a, b) name##_picked(a, b)
#define PARKA_IMPL_CALL_3(kind, name, a, b, c) name##_picked(a, b, c)
#define PARKA_IMPL_CALL_AT(kind, name, address, ...) name(address, __VA_ARGS__)
#define PARKA_IMPL_READ_AT(kind, name, address) name(address)

#else

#define PARKA_IMPL_TYPED(name, suffix) PARKA_IMPL_PASTE(name##_, suffix)
#define PARKA_IMPL_REAL_IS_DOUBLE(integer, suffix)
#define PARKA_IMPL_NUMBER_PICKER(name)
#define PARKA_IMPL_REAL_PICKER(name)

/* The kinds of function, by the types they take. A plain REAL could be a macro of the user. */
/* clang-format off */
#define PARKA_IMPL_CASES_parka_integer(name)                                                       \
  int: name##_i, unsigned: name##_u, long: name##_l, unsigned long: name##_ul,                     \
  long long: name##_ll, unsigned long long: name##_ull
#define PARKA_IMPL_CASES_FLOAT(name) float: name##_f32, double: name##_f64
#define PARKA_IMPL_CASES_parka_scalar(name)                                                        \
  PARKA_IMPL_CASES_parka_integer(name), PARKA_IMPL_CASES_FLOAT(name)
#define PARKA_IMPL_CASES_parka_real(name)                                                          \
  PARKA_IMPL_CASES_FLOAT(name), parka_f32v: name##_f32v, parka_f64v: name##_f64v
#define PARKA_IMPL_CASES_parka_number(name)                                                        \
  PARKA_IMPL_CASES_parka_integer(name), PARKA_IMPL_CASES_parka_real(name)

/* An expression of the type that a kind of function uses for arguments that add up to `sum`. */
#define PARKA_IMPL_COMMON_parka_number(sum) (sum)
#define PARKA_IMPL_COMMON_parka_real(sum)                                                          \
  _Generic((sum), int: 0.0, unsigned: 0.0, long: 0.0, unsigned long: 0.0, long long: 0.0,          \
           unsigned long long: 0.0, default: (sum))
/* clang-format on */

/* `x` as the type of `zero`. Scalars are cast; subtracting zero fills a vector and keeps -0. */
#define PARKA_IMPL_CONVERT(x, zero)                                                                \
  ((__typeof__(_Generic(zero, parka_f32v: x, parka_f64v: x, default: zero)))(x) - (zero))

#define PARKA_IMPL_PICK(kind, name, zero, sum, ...)                                                \
  const __typeof__(PARKA_IMPL_COMMON_##kind(sum)) zero = {0};                                      \
  _Generic(zero, PARKA_IMPL_CASES_##kind(name))(__VA_ARGS__)

/* Hands `macro` a number that no other call has. */
#define PARKA_IMPL_NUMBERED(macro, ...) PARKA_IMPL_NUMBERED_AS(macro, __COUNTER__, __VA_ARGS__)
#define PARKA_IMPL_NUMBERED_AS(macro, n, ...) macro(n, __VA_ARGS__)

#define PARKA_IMPL_CALL_1(...) PARKA_IMPL_NUMBERED(PARKA_IMPL_BODY_1, __VA_ARGS__)
#define PARKA_IMPL_CALL_2(...) PARKA_IMPL_NUMBERED(PARKA_IMPL_BODY_2, __VA_ARGS__)
#define PARKA_IMPL_CALL_3(...) PARKA_IMPL_NUMBERED(PARKA_IMPL_BODY_3, __VA_ARGS__)
#define PARKA_IMPL_CALL_AT(kind, name, address, ...)                                               \
  PARKA_IMPL_NUMBERED(PARKA_IMPL_BODY_AT, kind, name, address, , __VA_ARGS__)
#define PARKA_IMPL_READ_AT(kind, name, address)                                                    \
  PARKA_IMPL_NUMBERED(PARKA_IMPL_BODY_AT, kind, name, address, )

#define PARKA_IMPL_BODY_1(n, kind, name, a)                                                        \
  __extension__({                                                                                  \
    const __auto_type parka_impl_a##n = +(a);                                                      \
    PARKA_IMPL_PICK(kind, name, parka_impl_zero##n, parka_impl_a##n,                               \
                    (__typeof__(parka_impl_zero##n))parka_impl_a##n);                              \
  })
#define PARKA_IMPL_BODY_2(n, kind, name, a, b)                                                     \
  __extension__({                                                                                  \
    const __auto_type parka_impl_a##n = +(a);                                                      \
    const __auto_type parka_impl_b##n = +(b);                                                      \
    PARKA_IMPL_PICK(kind, name, parka_impl_zero##n, parka_impl_a##n + parka_impl_b##n,             \
                    PARKA_IMPL_CONVERT(parka_impl_a##n, parka_impl_zero##n),                       \
                    PARKA_IMPL_CONVERT(parka_impl_b##n, parka_impl_zero##n));                      \
  })
#define PARKA_IMPL_BODY_3(n, kind, name, a, b, c)                                                  \
  __extension__({                                                                                  \
    const __auto_type parka_impl_a##n = +(a);                                                      \
    const __auto_type parka_impl_b##n = +(b);                                                      \
    const __auto_type parka_impl_c##n = +(c);                                                      \
    PARKA_IMPL_PICK(kind, name, parka_impl_zero##n,                                                \
                    parka_impl_a##n + parka_impl_b##n + parka_impl_c##n,                           \
                    PARKA_IMPL_CONVERT(parka_impl_a##n, parka_impl_zero##n),                       \
                    PARKA_IMPL_CONVERT(parka_impl_b##n, parka_impl_zero##n),                       \
                    PARKA_IMPL_CONVERT(parka_impl_c##n, parka_impl_zero##n));                      \
  })

/* Picks by the type that `address` points to. The other arguments come with their leading comma. */
#define PARKA_IMPL_BODY_AT(n, kind, name, address, ...)                                            \
  __extension__({                                                                                  \
    const __auto_type parka_impl_at##n = (address);                                                \
    _Generic(*parka_impl_at##n, PARKA_IMPL_CASES_##kind(name))(parka_impl_at##n __VA_ARGS__);      \
  })

#endif

/* Calls `macro(type, suffix)` for each type that integer promotion can give. */
#define PARKA_IMPL_EACH_SIGNED(macro) macro(int, i) macro(long, l) macro(long long, ll)
#define PARKA_IMPL_EACH_UNSIGNED(macro)                                                            \
  macro(unsigned, u) macro(unsigned long, ul) macro(unsigned long long, ull)

PARKA_IMPL_EACH_SIGNED(PARKA_IMPL_REAL_IS_DOUBLE)
PARKA_IMPL_EACH_UNSIGNED(PARKA_IMPL_REAL_IS_DOUBLE)

#endif
