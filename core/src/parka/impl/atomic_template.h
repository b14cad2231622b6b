/* The operations of <parka/atomic.h>, which includes this once for each type PARKA_IMPL_A. */
#include <parka/math.h>

#ifdef PARKA_IMPL_A

#define PARKA_IMPL_A_(name) PARKA_IMPL_TYPED(parka_impl_atomic_##name, PARKA_IMPL_A_SUFFIX)

/* The __atomic built-ins write through their pointers. NOLINTBEGIN(readability-non-const-parameter)
 */

PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_A_(load)(const PARKA_IMPL_A *address) {
#if PARKA_DEVICE_PASS
  return parka_impl_device_load(address);
#else
  PARKA_IMPL_A value;
  __atomic_load(address, &value, PARKA_IMPL_ORDER);
  return value;
#endif
}

PARKA_INLINE void PARKA_IMPL_A_(store)(PARKA_IMPL_A *address, PARKA_IMPL_A value) {
  PARKA_IF_HOST(__atomic_store(address, &value, PARKA_IMPL_ORDER);)
  PARKA_IF_DEVICE(parka_impl_device_exchange(address, value);)
}

PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_A_(exchange)(PARKA_IMPL_A *address, PARKA_IMPL_A value) {
#if PARKA_DEVICE_PASS
  return parka_impl_device_exchange(address, value);
#else
  PARKA_IMPL_A old;
  __atomic_exchange(address, &value, &old, PARKA_IMPL_ORDER);
  return old;
#endif
}

PARKA_INLINE bool PARKA_IMPL_A_(compare_exchange)(PARKA_IMPL_A *address, PARKA_IMPL_A *expected,
                                                  PARKA_IMPL_A desired) {
#if PARKA_DEVICE_PASS
  return parka_impl_device_compare_exchange(address, expected, desired);
#else
  return __atomic_compare_exchange(address, expected, &desired, false, PARKA_IMPL_ORDER,
                                   PARKA_IMPL_ORDER);
#endif
}

/* The body of an update that has no instruction: while `needed`, tries to replace `old`. A device
 * first gets the chance to do it in one. */
#define PARKA_IMPL_RETURN_UPDATED(operation, needed, updated)                                      \
  PARKA_IMPL_A old;                                                                                \
  PARKA_IF_DEVICE(if (parka_impl_device_try_##operation(address, value, &old)) return old;)        \
  old = PARKA_IMPL_A_(load)(address);                                                              \
  while ((needed) && !PARKA_IMPL_A_(compare_exchange)(address, &old, updated)) continue;           \
  return old

#ifdef PARKA_IMPL_A_FLOATING

PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_A_(add)(PARKA_IMPL_A *address, PARKA_IMPL_A value) {
  PARKA_IMPL_RETURN_UPDATED(add, old + value != old || old == 0, old + value);
}

#define PARKA_IMPL_A_BEATS(order) (old == old && (value != value || value order old))

#else

#define PARKA_IMPL_A_FETCH(operation)                                                              \
  PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_TYPED(parka_impl_atomic_##operation, PARKA_IMPL_A_SUFFIX)(  \
      PARKA_IMPL_A * address, PARKA_IMPL_A value) {                                                \
    return PARKA_IF_HOST(__atomic_fetch_##operation(address, value, PARKA_IMPL_ORDER))             \
        PARKA_IF_DEVICE(parka_impl_device_##operation(address, value));                            \
  }

PARKA_IMPL_A_FETCH(add)
PARKA_IMPL_A_FETCH(and)
PARKA_IMPL_A_FETCH(or)
PARKA_IMPL_A_FETCH(xor)

#define PARKA_IMPL_A_BEATS(order) (value order old)

#endif

PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_A_(min)(PARKA_IMPL_A *address, PARKA_IMPL_A value) {
  PARKA_IMPL_RETURN_UPDATED(min, PARKA_IMPL_A_BEATS(<), value);
}

PARKA_INLINE PARKA_IMPL_A PARKA_IMPL_A_(max)(PARKA_IMPL_A *address, PARKA_IMPL_A value) {
  PARKA_IMPL_RETURN_UPDATED(max, PARKA_IMPL_A_BEATS(>), value);
}

/* NOLINTEND(readability-non-const-parameter) */

#undef PARKA_IMPL_A_BEATS
#undef PARKA_IMPL_A_FETCH
#undef PARKA_IMPL_RETURN_UPDATED
#undef PARKA_IMPL_A_
#undef PARKA_IMPL_A_FLOATING
#undef PARKA_IMPL_A_SUFFIX
#undef PARKA_IMPL_A

#endif
