/* The kernels of simd_kernels.h for one lane type. `three` is 3, unknown to the compiler. */
#ifdef REAL

#define V(name) PARKA_IMPL_PASTE(VECTOR, _##name)
#define M(name) PARKA_IMPL_PASTE(MASK, _##name)

/* The pattern macros paste a kernel's name, so it is expanded first. */
#define TYPED_REDUCE(...) PARKA_REDUCE(__VA_ARGS__)
#define TYPED_FOR(...) PARKA_FOR(__VA_ARGS__)

TYPED_REDUCE(TYPED(lanes), i, (parka_sum_i32, false_line), (REAL, three)) {
  const VECTOR v = V(iota)() + three;
  const int sum = 3 * LANES + LANES * (LANES - 1) / 2;
  FACT(sizeof v == LANES * sizeof three);
  FACT(V(sum)(v) == (REAL)sum);
  FACT(signbit(V(lane)(V(splat)(-three * 0), LANES - 1)) != 0);
  for (int k = 0; k < LANES; k++) {
    FACT(V(lane)(v, k) == (REAL)(3 + k));
    FACT(V(lowest)(V(with_lane)(v, k, -three)) == -3 && V(highest)(V(with_lane)(v, k, 99)) == 99);
    const VECTOR spoilt = V(with_lane)(v, k, (REAL)NAN);
    FACT(isnan(V(lowest)(spoilt)) && isnan(V(highest)(spoilt)));
    FACT(isnan(V(lane)(parka_min(spoilt, v), k)) && isnan(V(lane)(parka_min(v, spoilt), k)));
    FACT(isnan(V(lane)(parka_max(spoilt, v), k)) && isnan(V(lane)(parka_max(v, spoilt), k)));
    FACT(V(lane)(parka_min(v, three + 1), k) == (k == 0 ? 3 : 4));
    FACT(V(lane)(parka_max(three + 1, v), k) == (REAL)(k == 0 ? 4 : 3 + k));
  }
  FACT(M(all)(parka_abs(-v) == v) && M(all)(parka_sqrt(v * v) == v));
  FACT(M(all)(parka_fma(v, three, v) == 4 * v));
}

TYPED_REDUCE(TYPED(masks), i, (parka_sum_i32, false_line), (REAL, three)) {
  const VECTOR v = V(iota)() + three;
  for (int count = -1; count <= LANES + 1; count++) {
    const MASK low = M(first)(count), not_first = v > three;
    FACT(M(any)(low) == (count > 0) && M(all)(low) == (count >= LANES));
    FACT(M(any)(M(not)(low)) == (count < LANES) && M(all)(M(not)(low)) == (count <= 0));
    for (int k = 0; k < LANES; k++) {
      FACT(M(lane)(low & not_first, k) == (k < count && k > 0));
      FACT(M(lane)(low | not_first, k) == (k < count || k > 0));
      FACT(M(lane)(M(not)(low) ^ not_first, k) == ((k >= count) != (k > 0)));
      FACT(V(lane)(V(select)(M(not)(low), v, -v), k) == (REAL)(k < count ? -3 - k : 3 + k));
    }
  }
  FACT(M(all)(M(first)(INT64_MAX)) && !M(any)(M(first)(INT64_MIN)));
}

TYPED_REDUCE(TYPED(memory), i, (parka_sum_i32, false_line), (REAL, three)) {
  enum { CELLS = 3 * LANES + 2 };
  REAL from[CELLS];
  int32_t at[LANES];
  int64_t wide_at[LANES];
  for (int k = 0; k < CELLS; k++) from[k] = three + (REAL)k;
  for (int k = 0; k < LANES; k++) wide_at[k] = at[k] = -2 * k;
  FACT(M(all)(V(load)(from + 1) == V(iota)() + 4));
  for (int count = -1; count <= LANES + 1; count++) {
    const MASK used = M(first)(count);
    const VECTOR fill = V(splat)(-1), backwards = (REAL)(CELLS + 2) - 2 * V(iota)();
    FACT(M(all)(V(load_tail)(from + 1, count, -1) == V(select)(used, V(iota)() + 4, fill)));
    const VECTOR expected = V(select)(used, backwards, fill);
    FACT(M(all)(V(load_strided)(from + CELLS - 1, -2, count, -1) == expected));
    FACT(M(all)(V(gather)(from + CELLS - 1, at, count, -1) == expected));
    FACT(M(all)(V(gather_i64)(from + CELLS - 1, wide_at, count, -1) == expected));

    REAL to[CELLS] = {};
    V(store_strided)(to + 1, 3, count, V(iota)() + 1);
    for (int k = 0; k < CELLS; k++) {
      const int lane = k / 3;
      FACT(to[k] == (REAL)(k % 3 == 1 && lane < count && lane < LANES ? lane + 1 : 0));
    }
  }
}

TYPED_FOR(TYPED(inverse_root), pack, (int64_t, n), (const REAL *, x), (REAL *, y)) {
  const int64_t first = pack * LANES;
  const VECTOR v = V(load_tail)(x + first, n - first, 1);
  V(store_tail)(y + first, n - first, 1 / parka_sqrt(v));
}

#undef M
#undef V
#undef TYPED
#undef LANES
#undef MASK
#undef VECTOR
#undef REAL

#endif
