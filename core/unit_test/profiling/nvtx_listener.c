#define NVTX_NO_IMPL
#include <nvtx3/nvToolsExt.h>

#include "listener.h"

EXPORTED(int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t export_table)) {
  const NvtxExportTableCallbacks *callbacks = export_table(NVTX_ETID_CALLBACKS);
  NvtxFunctionTable table = nullptr;
  unsigned length = 0;
  if (!callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &length)) return 0;
  *table[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)hear_push;
  *table[NVTX_CBID_CORE_RangePop] = (NvtxFunctionPointer)hear_pop;
  return 1;
}
