/* The device half of <parka/atomic.h>, on the intrinsics that CUDA and HIP share. */
#ifndef PARKA_GPU_ATOMIC_H
#define PARKA_GPU_ATOMIC_H

#include <parka/math.h>

#include <type_traits>

/* The unsigned type, as wide as T, that the intrinsics take. */
template <class T>
using parka_impl_word = std::conditional_t<sizeof(T) == 4, unsigned, unsigned long long>;

template <class To, class From> PARKA_INLINE To parka_impl_same_bits(From from) {
  To to;
  __builtin_memcpy(&to, &from, sizeof to);
  return to;
}

template <class T> PARKA_INLINE parka_impl_word<T> *parka_impl_word_at(T *address) {
  return reinterpret_cast<parka_impl_word<T> *>(address);
}

#define PARKA_IMPL_ON_WORDS(name, intrinsic)                                                       \
  template <class T> PARKA_INLINE T name(T *address, T value) {                                    \
    return parka_impl_same_bits<T>(                                                                \
        intrinsic(parka_impl_word_at(address), parka_impl_same_bits<parka_impl_word<T>>(value)));  \
  }

PARKA_IMPL_ON_WORDS(parka_impl_device_add, atomicAdd)
PARKA_IMPL_ON_WORDS(parka_impl_device_and, atomicAnd)
PARKA_IMPL_ON_WORDS(parka_impl_device_or, atomicOr)
PARKA_IMPL_ON_WORDS(parka_impl_device_xor, atomicXor)
PARKA_IMPL_ON_WORDS(parka_impl_device_exchange, atomicExch)

/* Race checkers take a volatile read of scratch for a plain one, so there it is an update that
 * changes nothing. On pinned memory such an update could undo a write of the host's. */
template <class T> PARKA_INLINE T parka_impl_device_load(const T *address) {
  if (parka_vendor_is_race_checked(address))
    return parka_impl_device_or(const_cast<T *>(address), T());
  return *static_cast<const volatile T *>(address);
}

template <class T>
PARKA_INLINE bool parka_impl_device_compare_exchange(T *address, T *expected, T desired) {
  using Word = parka_impl_word<T>;
  const Word hoped = parka_impl_same_bits<Word>(*expected);
  const Word found =
      atomicCAS(parka_impl_word_at(address), hoped, parka_impl_same_bits<Word>(desired));
  if (found != hoped) *expected = parka_impl_same_bits<T>(found);
  return found == hoped;
}

/* The `try` forms return false where no instruction gives the right result. */

PARKA_INLINE bool parka_impl_device_try_add(double *address, double value, double *old) {
  *old = atomicAdd(address, value);
  return true;
}

/* The float instruction flushes subnormals to zero. From 2^-100 on that changes nothing: a
 * subnormal is then under half a unit of the last place, and no difference can be one. */
PARKA_INLINE bool parka_impl_device_try_add(float *address, float value, float *old) {
  if (parka_abs(value) < 0x1p-100f) return false;
  *old = atomicAdd(address, value);
  return true;
}

/* Neither vendor has these for floats with NaN, and HIP 5 lacks them for signed 64-bit integers. */
#define PARKA_IMPL_TRY_ORDER(name, intrinsic)                                                      \
  template <class T>                                                                               \
  PARKA_INLINE bool name(T *address PARKA_UNUSED, T value PARKA_UNUSED, T *old PARKA_UNUSED) {     \
    constexpr bool native = std::is_unsigned_v<T> || std::is_same_v<T, int>;                       \
    if constexpr (native) {                                                                        \
      using Native = std::conditional_t<std::is_unsigned_v<T>, parka_impl_word<T>, int>;           \
      *old = intrinsic(reinterpret_cast<Native *>(address), static_cast<Native>(value));           \
    }                                                                                              \
    return native;                                                                                 \
  }

PARKA_IMPL_TRY_ORDER(parka_impl_device_try_min, atomicMin)
PARKA_IMPL_TRY_ORDER(parka_impl_device_try_max, atomicMax)

PARKA_INLINE void parka_impl_device_fence_team(void) { __threadfence_block(); }
PARKA_INLINE void parka_impl_device_fence_device(void) { __threadfence(); }
PARKA_INLINE void parka_impl_device_fence_system(void) { __threadfence_system(); }

#endif
