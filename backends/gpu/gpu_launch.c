/* Starting a kernel on a GPU, and bringing its result back. */
#include <string.h>

#include "gpu_backend.h"
#include "runtime/memory.h"
#include "runtime/numbers.h"
#include "runtime/pool.h"

static size_t result_bytes(const parka_launch *launch) {
  if (launch->output.result == nullptr) return 0;
  return (size_t)launch->output.length * launch->code->signature.result_bytes;
}

/* Only a plain reduction's last act is to write its result. Other patterns need a full wait. */
static bool announces(const parka_launch *launch) {
  return launch->code->signature.pattern == PARKA_IMPL_REDUCE;
}

/* Each waiting thread has its own, so none holds the queue's lock while it waits. */
static parka_status take_mailbox(parka_queue *queue, gpu_mailbox **taken) {
  gpu_queue *gpu = gpu_of(queue);
  pthread_mutex_lock(&gpu->mailbox_lock);
  void *mailbox = gpu->spare_mailboxes;
  if (mailbox != nullptr) gpu->spare_mailboxes = gpu->spare_mailboxes->next;
  pthread_mutex_unlock(&gpu->mailbox_lock);
  if (mailbox == nullptr)
    PARKA_TRY(parka_pool_take(queue, &gpu_pinned_memory, "result", sizeof **taken, &mailbox));
  *taken = mailbox;
  return PARKA_SUCCESS;
}

static void return_mailbox(parka_queue *queue, gpu_mailbox *mailbox) {
  gpu_queue *gpu = gpu_of(queue);
  pthread_mutex_lock(&gpu->mailbox_lock);
  mailbox->next = gpu->spare_mailboxes;
  gpu->spare_mailboxes = mailbox;
  pthread_mutex_unlock(&gpu->mailbox_lock);
}

/* Only a for loop has more blocks than one launch can take. */
static parka_status start_grids(parka_queue *queue, const parka_launch *launch,
                                const gpu_facts *facts, gpu_shape *shape) {
  const parka_impl_gpu_code *code = launch->code->gpu;
  const int64_t most = VENDOR_MAX_BLOCKS(shape->threads);
  const dim3 block = {(unsigned)shape->threads, 1, 1};
  void *parameters[] = {&shape->parameters, (void *)launch->arguments};
  for (int64_t first = 0; first < shape->blocks; first += most) {
    shape->parameters.plan.first_tile = first;
    const dim3 grid = {(unsigned)parka_least(shape->blocks - first, most), 1, 1};
    const gpu_error error =
        facts->start(code->entry, grid, block, parameters, shape->shared_bytes, queue->native);
    if (error != PARKA_GPU(Success)) {
      (void)code->runtime->clear_error();
      return gpu_explain("the launch", error);
    }
  }
  return PARKA_SUCCESS;
}

static parka_status start(parka_queue *queue, parka_launch *launch) {
  const parka_impl_signature *signature = &launch->code->signature;
  const gpu_facts *facts = nullptr;
  gpu_shape shape;
  PARKA_TRY(gpu_facts_of(queue->place.device, launch->code, &facts));
  PARKA_TRY(gpu_shape_launch(&gpu_of(queue)->device, facts, launch, &shape));
  parka_impl_gpu_plan *plan = &shape.parameters.plan;
  plan->failure = queue->failure;
  plan->kernel = signature->name;
  plan->board = gpu_of(queue)->board;
  plan->result = launch->output.result;

  /* A kernel cannot write pageable memory, so such a result goes by way of a mailbox or work
   * memory. */
  const size_t bytes = result_bytes(launch);
  gpu_mailbox *mailbox = nullptr;
  if (launch->output.wait && bytes > 0 && bytes <= PARKA_MAX_VALUE_BYTES) {
    PARKA_TRY(take_mailbox(queue, &mailbox));
    launch->pending = mailbox;
    plan->result = memset(mailbox->words, 0, PARKA_IMPL_NOTICE_BYTES(bytes));
    plan->announces = announces(launch);
    plan->follows_work = !parka_is_known_idle(queue);
  }
  const bool is_staged = mailbox == nullptr && bytes > 0 &&
                         signature->pattern != PARKA_IMPL_SCATTER &&
                         parka_kind_of(queue, plan->result) == PARKA_MEMORY_HOST;
  const size_t own_bytes = parka_round_up(shape.work_bytes, PARKA_ALIGNMENT);
  const size_t work_bytes = own_bytes + (is_staged ? bytes : 0);
  if (work_bytes > 0) {
    parka_graph *graph = queue->recording;
    PARKA_TRY(graph != nullptr ? parka_graph_work_memory(graph, work_bytes, &plan->work)
                               : parka_work_memory(queue, work_bytes, &plan->work));
    if (is_staged) plan->result = (char *)plan->work + own_bytes;
  }
  if (signature->pattern == PARKA_IMPL_SCAN && shape.blocks > 1)
    PARKA_TRY(gpu_memset(queue, plan->work, 0, shape.work_bytes));
  PARKA_TRY(start_grids(queue, launch, facts, &shape));
  return is_staged ? gpu_copy(queue, launch->output.result, plan->result, bytes) : PARKA_SUCCESS;
}

parka_status gpu_launch(parka_queue *queue, parka_launch *launch) {
  const parka_impl_pattern pattern = launch->code->signature.pattern;
  if (launch->cells == 0 && (pattern == PARKA_IMPL_FOR || pattern == PARKA_IMPL_SCATTER))
    return PARKA_SUCCESS;
  GPU_ON_DEVICE(status, queue->place.device, start(queue, launch));
  if (status != PARKA_SUCCESS && launch->pending != nullptr) return_mailbox(queue, launch->pending);
  return status;
}

static parka_status deliver(parka_queue *queue, const parka_launch *launch, gpu_mailbox *mailbox) {
  void *result = launch->output.result;
  /* Asked now, while the kernel runs, this costs nothing. */
  const bool is_on_device = parka_kind_of(queue, result) == PARKA_MEMORY_DEVICE;
  const size_t bytes = result_bytes(launch);
  if (announces(launch)) {
    const size_t count = PARKA_IMPL_NOTICE_BYTES(bytes) / sizeof *mailbox->words;
    PARKA_TRY(gpu_wait_for_notice(queue, mailbox->words, count));
    for (size_t k = 0; k < count; k++) {
      const uint32_t half = (uint32_t)mailbox->words[k];
      memcpy((char *)mailbox->words + k * sizeof half, &half, sizeof half);
    }
  } else {
    PARKA_TRY(gpu_wait(queue));
  }
  if (!is_on_device) {
    memcpy(result, mailbox->words, bytes);
    return PARKA_SUCCESS;
  }
  GPU_ON_DEVICE(status, queue->place.device,
                GPU_CALL(MemcpyAsync, result, mailbox->words, bytes, PARKA_GPU(MemcpyDefault),
                         gpu_of(queue)->stream));
  return status != PARKA_SUCCESS ? status : gpu_wait(queue);
}

parka_status gpu_collect(parka_queue *queue, parka_launch *launch) {
  gpu_mailbox *mailbox = launch->pending;
  if (mailbox == nullptr) return gpu_wait(queue);
  const parka_status status = deliver(queue, launch, mailbox);
  /* After a failed wait the kernel may yet write to it. */
  if (status == PARKA_SUCCESS)
    return_mailbox(queue, mailbox);
  else
    parka_pool_give(queue, mailbox);
  return status;
}
