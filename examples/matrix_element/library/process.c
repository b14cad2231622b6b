#include "process.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SM 173.0, 1.4915
#define MSSM 175.0, 1.56195
#define SMEFT 172.76, 1.33

/* clang-format off */
static const me_process processes[] = {
  {{"gg_tt",         4, {21, 21, 6, -6},                  16,   2}, ME_GG_TT,       256, 1, 2, {2, 3, 1, 0},             0, SM},
  {{"gg_ttg",        5, {21, 21, 6, -6, 21},              32,   6}, ME_GG_TTG,      256, 4, 2, {2, 3, 1, 0, 4},          0, SM},
  {{"gg_ttgg",       6, {21, 21, 6, -6, 21, 21},          64,  24}, ME_RECURSION,   512, 2, 2, {2, 3, 1, 0, 4, 5},       0, SM},
  {{"gg_ttggg",      7, {21, 21, 6, -6, 21, 21, 21},     128, 120}, ME_RECURSION,  1536, 4, 2, {2, 3, 1, 0, 4, 5, 6},    0, SM},
  {{"gg_ttgggg",     8, {21, 21, 6, -6, 21, 21, 21, 21}, 256, 720}, ME_RECURSION,  6144, 8, 2, {2, 3, 1, 0, 4, 5, 6, 7}, 0, SM},
  {{"ee_mumu",       4, {-11, 11, -13, 13},                4,   1}, ME_EE_MUMU,       4, 1, 2, {0, 0, 1, 1},             0, SM},
  {{"gu_ttu",        5, {21, 2, 6, -6, 2},                16,   4}, ME_GU_TTU,       96, 2, 2, {3, 2, 1, 0, 2},          2, SM},
  {{"gux_ttux",      5, {21, -2, 6, -6, -2},              16,   4}, ME_GUX_TTUX,     96, 2, 2, {3, 2, 1, 0, 2},          2, SM},
  {{"heft_gg_bb",    4, {21, 21, 5, -5},                  16,   3}, ME_GG_BB,       256, 1, 2, {2, 3, 1, 0},             0, SM},
  {{"susy_gg_tt",    4, {21, 21, 6, -6},                  16,   2}, ME_GG_TT,       256, 1, 2, {2, 3, 1, 0},             0, MSSM},
  {{"susy_gg_t1t1",  4, {21, 21, ME_STOP, -ME_STOP},       4,   2}, ME_GG_SQUARKS,  256, 1, 0, {0, 1},                   0, MSSM},
  {{"smeft_gg_tttt", 6, {21, 21, 6, -6, 6, -6},           64,  12}, ME_GG_TTTT,    1024, 4, 4, {4, 5, 3, 2, 1, 0},       0, SMEFT}};
/* clang-format on */

enum { PROCESS_COUNT = sizeof processes / sizeof *processes };

const me_process *me_process_of(const parka_me_process *process) {
  const me_process *entry = processes;
  while (entry < processes + PROCESS_COUNT - 1 && entry->public.name != process->name) entry++;
  assert(entry->public.name == process->name);
  return entry;
}

const parka_me_process *parka_me_process_at(int index) {
  return index >= 0 && index < PROCESS_COUNT ? &processes[index].public : nullptr;
}

const parka_me_process *parka_me_find_process(const char *name) {
  char known[PROCESS_COUNT * 16] = "";
  int used = 0;
  for (int i = 0; i < PROCESS_COUNT; i++) {
    if (name && strcmp(name, processes[i].public.name) == 0) return &processes[i].public;
    used += snprintf(known + used, sizeof known - (size_t)used, " %s", processes[i].public.name);
  }
  parka_raise(__func__, PARKA_ERROR_ARGUMENT, "there is no process \"%.100s\"; choose from:%s",
              name ? name : "", known);
  return nullptr;
}

parka_status parka_me_helicities(const parka_me_process *process, int helicity, int32_t *signs) {
  if (helicity < 0 || helicity >= process->helicities)
    return parka_raise(__func__, PARKA_ERROR_ARGUMENT, "%s has helicities 0 to %d, not %d",
                       process->name, process->helicities - 1, helicity);
  for (int i = 0; i < process->particles; i++) {
    const bool flipped = helicity >> me_process_of(process)->helicity_bit[i] & 1;
    signs[i] = abs(process->pdg[i]) == ME_STOP ? 0 : flipped == (process->pdg[i] < 0) ? 1 : -1;
  }
  return PARKA_SUCCESS;
}
