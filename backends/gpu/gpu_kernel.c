/* What the vendor's runtime knows of a kernel, asked once per device. */
#include <stdlib.h>

#include "gpu_backend.h"
#include "runtime/numbers.h"

static parka_status explain(int device, const parka_impl_gpu_runtime *runtime, gpu_error error) {
  if (error == PARKA_GPU(Success)) return PARKA_SUCCESS;
  (void)runtime->clear_error();
  if (error == PARKA_GPU(ErrorInvalidResourceHandle))
    return parka_fail(
        PARKA_ERROR_STATE,
        "its GPU code is not registered yet: launch after main has begun, not from a constructor");
  if (!vendor_lacks_code(error)) return gpu_explain("loading the kernel", error);
  parka_device_info info = {};
  PARKA_TRY(gpu_describe(device, &info));
  const char *name = info.architecture;
  return parka_fail(PARKA_ERROR_ARCHITECTURE,
                    "the build has no code for device %d (%s), which is %s: configure with -D%s=%s",
                    device, info.name, name, VENDOR_ARCHITECTURE_OPTION,
                    name[0] == 's' ? name + sizeof "sm" : name);
}

static parka_status learn(const parka_impl_gpu_code *code, gpu_facts *facts) {
  const parka_impl_gpu_runtime *runtime = code->runtime;
  const int device = facts->device;
  gpu_device limits;
  PARKA_TRY(gpu_read_device(device, &limits));
  struct PARKA_GPU(FuncAttributes) attributes;
  PARKA_TRY(explain(device, runtime, runtime->get_attributes(&attributes, code->entry)));
  facts->start = runtime->pick_starter(&attributes);
  facts->max_threads = attributes.maxThreadsPerBlock;
  facts->static_shared = parka_impl_padded(attributes.sharedSizeBytes);
  facts->max_shared = (size_t)limits.shared_per_block - facts->static_shared;
  if (limits.shared_per_block > VENDOR_DEFAULT_SHARED)
    PARKA_TRY(explain(device, runtime,
                      runtime->set_attribute(code->entry,
                                             PARKA_GPU(FuncAttributeMaxDynamicSharedMemorySize),
                                             (int)facts->max_shared)));
  const int threads = (int)parka_least(facts->max_threads, PARKA_IMPL_BLOCK);
  int blocks = 0;
  PARKA_TRY(explain(device, runtime, runtime->occupancy(&blocks, code->entry, threads, 0)));
  facts->resident_threads = (int)parka_most(blocks, 1) * threads;
  return PARKA_SUCCESS;
}

parka_status gpu_facts_of(int device, const parka_impl_code *code, const gpu_facts **found) {
  gpu_facts **list = &code->gpu->facts;
  gpu_facts *head = __atomic_load_n(list, __ATOMIC_ACQUIRE);
  for (*found = head; *found != nullptr; *found = (*found)->next)
    if ((*found)->device == device) return PARKA_SUCCESS;

  /* Loading a kernel may wait for the device, so no lock is held. Two threads may both learn. */
  gpu_facts *facts = calloc(1, sizeof *facts);
  if (facts == nullptr) return PARKA_NO_HOST_MEMORY;
  facts->device = device;
  GPU_ON_DEVICE(status, device, learn(code->gpu, facts));
  if (status != PARKA_SUCCESS) {
    free(facts);
    return status;
  }
  do facts->next = head;
  while (
      !__atomic_compare_exchange_n(list, &head, facts, true, __ATOMIC_RELEASE, __ATOMIC_ACQUIRE));
  *found = facts;
  return PARKA_SUCCESS;
}

parka_status gpu_check_code(int device, const parka_impl_code *code) {
  const gpu_facts *facts = nullptr;
  return gpu_facts_of(device, code, &facts);
}
