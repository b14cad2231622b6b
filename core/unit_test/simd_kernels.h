#include <parka/kernel.h>

#include "kernel_facts.h"

/* Each kernel exists as NAME_f64 and NAME_f32. */
#define REAL double
#define VECTOR parka_f64v
#define MASK parka_f64m
#define LANES PARKA_F64_LANES
#define TYPED(name) name##_f64
#include "simd_typed.h"

#define REAL float
#define VECTOR parka_f32v
#define MASK parka_f32m
#define LANES PARKA_F32_LANES
#define TYPED(name) name##_f32
#include "simd_typed.h"

PARKA_REDUCE(conversions, i, (parka_sum_i32, false_line), (double, third)) {
  parka_f64v parts[PARKA_F64V_PER_F32V];
  for (int part = 0; part < PARKA_F64V_PER_F32V; part++) {
    const int first = part * PARKA_F64_LANES;
    parts[part] = third + (parka_f64v_iota() + (double)first);
  }
  const parka_f32v narrow = parka_f32v_narrow(parts);
  for (int k = 0; k < PARKA_F32_LANES; k++) {
    const parka_f64v wide = parka_f32v_widen(narrow, k / PARKA_F64_LANES);
    FACT(parka_f32v_lane(narrow, k) == (float)(third + k));
    FACT(parka_f64v_lane(wide, k % PARKA_F64_LANES) == (double)(float)(third + k));
  }

  float memory[PARKA_F64_LANES + 2] = {};
  parka_f64v_store_f32(memory + 1, parts[0]);
  FACT(memory[0] == 0 && memory[1] == (float)third && memory[PARKA_F64_LANES + 1] == 0);
  FACT(parka_f64m_all(parka_f64v_load_f32(memory + 1) == parka_f32v_widen(narrow, 0)));
}
