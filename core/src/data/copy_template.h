/* The kernels copy_words_N and transpose_words_N, for words of N = COPY_WORD bytes. Included once
 * for each N, by copy_kernels.h. */
#define WORD PARKA_IMPL_PASTE(word, COPY_WORD)
#define COPY_KERNEL(name)                                                                          \
  parka_bounded(PARKA_IMPL_PASTE(name, COPY_WORD), COPY_GPU_THREADS, COPY_WORD < 16 ? 8 : 4)

PARKA_TEAM_FOR(COPY_KERNEL(copy_words_), team, (copy_plan, plan)) {
  const copy_tile tile = find_tile(&plan, parka_league_rank(team));
  const copy_axis across = plan.axis[0];
  const copy_axis down = plan.axis[1];
  const bool fills = plan.from == nullptr;
  WORD *const to = (WORD *)plan.to + tile.to;
  const WORD *const from = fills ? nullptr : (const WORD *)plan.from + tile.from;
  WORD filler;
  __builtin_memcpy(&filler, &plan.filler, sizeof filler);
#if PARKA_DEVICE_PASS
  WORD held[COPY_GPU_BATCH];
  PARKA_UNROLL
  for (int step = 0; step < 2 * COPY_GPU_BATCH; step++) {
    const int k = step % COPY_GPU_BATCH;
    const int cell = k * COPY_GPU_THREADS + parka_team_rank(team);
    const int r = cell >> plan.column_shift;
    const int c = cell - (r << plan.column_shift);
    const bool is_inside = r < tile.rows && c < tile.columns;
    if (step < COPY_GPU_BATCH) {
      held[k] = filler;
      if (is_inside && !fills) held[k] = from[r * down.from + c * across.from];
    } else if (is_inside) {
      to[r * down.to + c * across.to] = held[k];
    }
  }
#else
  for (int r = 0; r < tile.rows; r++) {
    WORD *const row = to + r * down.to;
    if (fills && across.to == 1)
      for (int c = 0; c < tile.columns; c++) row[c] = filler;
    else if (fills)
      for (int c = 0; c < tile.columns; c++) row[c * across.to] = filler;
    else if (across.to == 1 && across.from == 1)
      __builtin_memcpy(row, from + r * down.from, (size_t)tile.columns * sizeof(WORD));
    else
      for (int c = 0; c < tile.columns; c++)
        row[c * across.to] = from[r * down.from + c * across.from];
  }
#endif
}

/* The source is finest down the columns, so tiles are square. They are written along their rows. */
PARKA_TEAM_FOR(COPY_KERNEL(transpose_words_), team, (copy_plan, plan)) {
  const copy_tile tile = find_tile(&plan, parka_league_rank(team));
  const copy_axis across = plan.axis[0];
  const copy_axis down = plan.axis[1];
  WORD *const to = (WORD *)plan.to + tile.to;
  const WORD *const from = (const WORD *)plan.from + tile.from;
#if PARKA_DEVICE_PASS
  /* The tile is read down its columns into scratch. An odd pitch avoids bank conflicts. */
  const int side = COPY_GPU_SIDE;
  const int pitch = side + 1;
  WORD *const square = parka_scratch(team, WORD, side * pitch);
  const int fine = parka_team_rank(team) % side;
  const int coarse = parka_team_rank(team) / side;
  const int leap = COPY_GPU_THREADS / side;
  WORD held[COPY_GPU_BATCH] = {};
  PARKA_UNROLL
  for (int k = 0; k < COPY_GPU_BATCH; k++) {
    const int c = coarse + k * leap;
    if (fine < tile.rows && c < tile.columns) held[k] = from[fine * down.from + c * across.from];
  }
  PARKA_UNROLL
  for (int k = 0; k < COPY_GPU_BATCH; k++) square[(coarse + k * leap) * pitch + fine] = held[k];
  parka_team_barrier(team);
  PARKA_UNROLL
  for (int k = 0; k < COPY_GPU_BATCH; k++) {
    const int r = coarse + k * leap;
    if (r < tile.rows && fine < tile.columns)
      to[r * down.to + fine * across.to] = square[fine * pitch + r];
  }
#else
  for (int r = 0; r < tile.rows; r++) {
    /* The processor's prefetcher cannot follow so many short runs, so fetch the next tile. */
    for (int k = 0; k < COPY_HOST_SIDE; k += COPY_LINE_BYTES / COPY_WORD) {
      __builtin_prefetch(to + r * down.to + (COPY_HOST_SIDE + k) * across.to, 1, 2);
      __builtin_prefetch(from + k * down.from + (COPY_HOST_SIDE + r) * across.from, 0, 2);
    }
    for (int c = 0; c < tile.columns; c++)
      to[r * down.to + c * across.to] = from[r * down.from + c * across.from];
  }
#endif
}

#undef COPY_KERNEL
#undef WORD
#undef COPY_WORD
