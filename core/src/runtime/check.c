#include "runtime/check.h"

#include <inttypes.h>
#include <parka/check.h>
#include <stdio.h>
#include <string.h>

thread_local parka_running_work parka_running;

/* The length of a macro argument as the preprocessor sees it: up to a comma outside of parentheses
 * and quotes. */
static int argument_length(const char *text) {
  int length = 0;
  int depth = 0;
  char quote = '\0';
  for (; text[length] != '\0'; length++) {
    const char c = text[length];
    if (quote != '\0') {
      if (c == '\\' && text[length + 1] != '\0') length++;
      if (c == quote) quote = '\0';
    } else if (c == '"' || c == '\'') {
      quote = c;
    } else if (c == ',' && depth == 0) {
      break;
    } else {
      depth += (c == '(') - (c == ')');
    }
  }
  return length;
}

static void describe_check(const parka_impl_facts *facts, const char *text) {
  int length = argument_length(text);
  parka_set_message("check failed: %.*s", length, text);
  for (int k = 0; k < PARKA_IMPL_CHECK_VALUES && text[length] == ','; k++) {
    text += length + 1;
    text += strspn(text, " ");
    length = argument_length(text);
    const parka_impl_value *value = &facts->values[k];
    parka_set_message("%s%s %.*s = ", parka_last_error(), k == 0 ? ", with" : ",", length, text);
    if (value->is_real)
      parka_set_message("%s%.17g", parka_last_error(), value->real);
    else
      parka_set_message("%s%" PRId64, parka_last_error(), value->whole);
  }
}

static void describe(const parka_impl_facts *facts, const char *text) {
  const parka_impl_value *values = facts->values;
  switch (facts->kind) {
  case PARKA_IMPL_FAILED_CHECK: describe_check(facts, text); break;
  case PARKA_IMPL_FAILED_INDEX:
    parka_set_message("index %" PRId64 " is outside extent %" PRId64 " on axis %" PRId64 " of '%s'",
                      values[1].whole, values[2].whole, values[0].whole,
                      facts->label != nullptr ? facts->label : "unlabelled");
    break;
  case PARKA_IMPL_FAILED_SCRATCH:
    parka_set_message("the team uses %" PRId64
                      " bytes of scratch, and its policy asks for %" PRId64,
                      values[0].whole, values[1].whole);
    break;
  }
}

void parka_impl_fail(const parka_impl_facts *facts, const char *text) {
  if (parka_running.kernel == nullptr) {
    describe(facts, text);
    parka_report("outside a kernel", nullptr, PARKA_ERROR_CHECK);
    return;
  }
  parka_impl_failure *record = parka_running.queue->failure;
  unsigned expected = PARKA_IMPL_RECORD_FREE;
  if (!__atomic_compare_exchange_n(&record->state, &expected, PARKA_IMPL_RECORD_CLAIMED, false,
                                   __ATOMIC_ACQUIRE, __ATOMIC_RELAXED))
    return;
  record->kernel = parka_running.kernel;
  record->facts = *facts;
  (void)snprintf(record->text, sizeof record->text, "%s", text);
  __atomic_store_n(&record->state, PARKA_IMPL_RECORD_WRITTEN, __ATOMIC_RELEASE);
}

void *parka_impl_dummy(void) {
  static alignas(PARKA_ALIGNMENT) char cells[PARKA_IMPL_DUMMY_BYTES];
  return cells;
}

void parka_defer_failure(parka_queue *queue, parka_status status) {
  pthread_mutex_lock(&queue->failure_lock);
  if (queue->deferred == PARKA_SUCCESS) {
    (void)snprintf(queue->deferred_message, sizeof queue->deferred_message, "%s",
                   parka_last_error());
    queue->deferred = status;
  }
  pthread_mutex_unlock(&queue->failure_lock);
}

static bool has_failed_check(const parka_queue *queue) {
  return __atomic_load_n(&queue->failure->state, __ATOMIC_ACQUIRE) == PARKA_IMPL_RECORD_WRITTEN;
}

parka_status parka_take_failure(parka_queue *queue) {
  if (queue->deferred == PARKA_SUCCESS && !has_failed_check(queue)) return PARKA_SUCCESS;
  pthread_mutex_lock(&queue->failure_lock);
  parka_status status = atomic_exchange(&queue->deferred, PARKA_SUCCESS);
  if (status != PARKA_SUCCESS) parka_set_message("%s", queue->deferred_message);
  if (has_failed_check(queue)) {
    parka_impl_failure *record = queue->failure;
    /* A launch that did not run comes first: it may be why a later check failed. */
    if (status == PARKA_SUCCESS) {
      describe(&record->facts, record->text);
      status = parka_fail(PARKA_ERROR_CHECK, "kernel '%s': %s", record->kernel, parka_last_error());
    }
    __atomic_store_n(&record->state, PARKA_IMPL_RECORD_FREE, __ATOMIC_RELEASE);
  }
  pthread_mutex_unlock(&queue->failure_lock);
  return status;
}
