/* A Kokkos Tools library. It lacks the callbacks for scans, as a tool may. */
#include <inttypes.h>
#include <stdlib.h>

#include "listener.h"

typedef struct space {
  char name[64];
} space;

static uint64_t last_id;

EXPORTED(void kokkosp_init_library(int sequence, uint64_t version,
                                   [[maybe_unused]] uint32_t devices, void *)) {
  printf("init %d %" PRIu64 "\n", sequence, version);
}

EXPORTED(void kokkosp_finalize_library(void)) { puts("finalize"); }

EXPORTED(void kokkosp_request_tool_settings(uint32_t count, bool *wants_fences)) {
  if (count > 0 && getenv("LISTENER_WITHOUT_FENCES") != nullptr) *wants_fences = false;
}

#define BRACKET(kind)                                                                              \
  EXPORTED(void kokkosp_begin_##kind(const char *name, uint32_t device, uint64_t *id)) {           \
    *id = ++last_id;                                                                               \
    printf("begin " #kind " %" PRIu64 " %s %" PRIu32 "\n", *id, name, device >> 24);               \
  }                                                                                                \
  EXPORTED(void kokkosp_end_##kind(uint64_t id)) { printf("end " #kind " %" PRIu64 "\n", id); }

BRACKET(parallel_for)
BRACKET(parallel_reduce)
BRACKET(fence)

EXPORTED(void kokkosp_push_profile_region(const char *name)) { hear_push(name); }
EXPORTED(void kokkosp_pop_profile_region(void)) { hear_pop(); }

#define MEMORY(verb)                                                                               \
  EXPORTED(                                                                                        \
      void kokkosp_##verb##_data(space in, const char *label, const void *at, uint64_t bytes)) {   \
    printf(#verb " %s %s %" PRIu64 " %p\n", in.name, label, bytes, at);                            \
  }

MEMORY(allocate)
MEMORY(deallocate)

EXPORTED(void kokkosp_begin_deep_copy(space to_space, const char *to_label, const void *to,
                                      space from_space, const char *from_label, const void *from,
                                      uint64_t bytes)) {
  printf("copy %s %s %p %s %s %p %" PRIu64 "\n", to_space.name, to_label, to, from_space.name,
         from_label, from, bytes);
}

EXPORTED(void kokkosp_end_deep_copy(void)) { puts("copied"); }
