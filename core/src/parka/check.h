/* Checks inside kernels. A failure does not stop the kernel. The first one becomes an error at the
 * queue's next wait, or at exit, and that queue's output since its last wait is unspecified.
 * Outside a kernel, a failure goes to the error handler at once. */
#ifndef PARKA_CHECK_H
#define PARKA_CHECK_H

#include <parka/impl/failure.h>
#include <parka/impl/preprocessor.h>

#if PARKA_DEVICE_PASS
#include <parka/gpu/check.h>
#else
PARKA_BEGIN_C
PARKA_API __attribute__((cold)) void parka_impl_fail(const parka_impl_facts *facts,
                                                     const char *text);
PARKA_API void *parka_impl_dummy(void);
PARKA_END_C
#endif

/* parka_check(condition, values...) yields the condition. If that is false, the error shows it and
 * up to four integer or floating-point values, which are evaluated only then:
 *
 *   if (parka_check(mass[i] > 0, i, mass[i])) a[i] = f[i] / mass[i]; */
#define parka_check(...)                                                                           \
  ((PARKA_IMPL_FIRST(__VA_ARGS__)) ? true : __extension__({                                        \
    PARKA_STATIC_ASSERT(PARKA_IMPL_COUNT(__VA_ARGS__) <= 1 + PARKA_IMPL_CHECK_VALUES,              \
                        "parka_check shows at most four values");                                  \
    parka_impl_facts parka_facts = parka_impl_no_facts(PARKA_IMPL_FAILED_CHECK, NULL);             \
    PARKA_UNUSED parka_impl_value *parka_shown = parka_facts.values;                               \
    PARKA_IMPL_EACH(PARKA_IMPL_SHOW, __VA_ARGS__)                                                  \
    parka_impl_failed(&parka_facts, #__VA_ARGS__);                                                 \
  }))

#define PARKA_IMPL_SHOW(head, x)                                                                   \
  if ((__typeof__((x) + 0))0.5 > 0) {                                                              \
    parka_shown->is_real = true;                                                                   \
    parka_shown++->real = (double)(x);                                                             \
  } else {                                                                                         \
    parka_shown++->whole = (int64_t)(x);                                                           \
  }

PARKA_INLINE parka_impl_facts parka_impl_no_facts(parka_impl_failure_kind kind, const char *label) {
  const parka_impl_value none = {0, 0, false};
  const parka_impl_facts facts = {kind, label, {none, none, none, none}};
  return facts;
}

PARKA_INLINE bool parka_impl_failed(const parka_impl_facts *facts, const char *text) {
  parka_impl_fail(facts, text);
  return false;
}

PARKA_NOINLINE void parka_impl_fail_with(parka_impl_failure_kind kind, const char *label, int64_t a,
                                         int64_t b, int64_t c) {
  parka_impl_facts facts = parka_impl_no_facts(kind, label);
  facts.values[0].whole = a;
  facts.values[1].whole = b;
  facts.values[2].whole = c;
  parka_impl_fail(&facts, "");
}

/* Yields whether `index` is in [0, extent); for containers. `label` is NULL, or a string in host
 * memory that lasts until the queue's next wait. */
PARKA_INLINE bool parka_check_index(const char *label, int axis, int64_t index, int64_t extent) {
  if (__builtin_expect(index >= 0 && index < extent, 1)) return true;
  parka_impl_fail_with(PARKA_IMPL_FAILED_INDEX, label, axis, index, extent);
  return false;
}

/* Where a container sends an access that failed its check: 256 KiB, aligned for any vector. */
PARKA_INLINE void *parka_dummy_cell(void) { return parka_impl_dummy(); }

#endif
