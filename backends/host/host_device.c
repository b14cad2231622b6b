/* The host as a device: its description and its memory. */
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "host_backend.h"
#include "runtime/numbers.h"
#include "runtime/settings.h"

static parka_status allocate([[maybe_unused]] int device, size_t bytes, void **memory) {
  const size_t huge_page = 2 * PARKA_MIB;
  const bool is_large = bytes >= 2 * huge_page;
  if (posix_memalign(memory, is_large ? huge_page : PARKA_ALIGNMENT, bytes) != 0) {
    *memory = nullptr;
    return PARKA_NO_HOST_MEMORY;
  }
#ifdef MADV_HUGEPAGE
  if (is_large) (void)madvise(*memory, bytes, MADV_HUGEPAGE);
#endif
  return PARKA_SUCCESS;
}

static void release([[maybe_unused]] int device, void *memory) { free(memory); }

const parka_allocator parka_host_allocator = {PARKA_MEMORY_HOST, allocate, release};

parka_status parka_host_count_devices(int *count) {
  *count = 1;
  return PARKA_SUCCESS;
}

parka_status parka_host_describe(int processors, int max_team_size, parka_device_info *info) {
  parka_impl_variant level = PARKA_IMPL_VARIANT_baseline;
  PARKA_TRY(parka_vector_level(&level));
  struct utsname system = {};
  uname(&system);
  (void)snprintf(info->name, sizeof info->name, "%s host", system.machine);
  (void)snprintf(info->architecture, sizeof info->architecture, "%s",
                 parka_vector_level_name(level));
  info->memory_bytes = (size_t)sysconf(_SC_PHYS_PAGES) * (size_t)sysconf(_SC_PAGESIZE);
  info->processors = processors;
  info->wave = 1;
  info->vector_bytes = 16 << level;
  info->max_team_threads = max_team_size;
  info->max_scratch = PARKA_HOST_MAX_SCRATCH;
  return PARKA_SUCCESS;
}
