#include <parka/kernel.h>

PARKA_REDUCE(no_parameters, i, (parka_sum_i32, count)) { *count += 1; }
PARKA_FOR(nothing_at_all, i) {}

PARKA_FOR(many, i, (char, a), (double, b), (int16_t, c), (int64_t, d), (float, e), (bool, f),
          (uint8_t, g), (const int, h), (uint64_t, j), (char, k), (double, l), (int, m), (float, n),
          (int16_t, o), (unsigned, p), (size_t, q), (parka_c64, r), (double *PARKA_RESTRICT, out)) {
  const double all[] = {(double)a, b,         (double)c, (double)d, (double)e, (double)f,
                        (double)g, (double)h, (double)j, (double)k, l,         (double)m,
                        (double)n, (double)o, (double)p, (double)q, r.im};
  out[i] = all[i];
}

/* A struct of that many bytes, between neighbours that misalign it. */
#define PASS_BYTES(count, element)                                                                 \
  typedef struct bytes_##count {                                                                   \
    element at[(count) / sizeof(element)];                                                         \
  } bytes_##count;                                                                                 \
  PARKA_FOR(pass_##count, i, (char, before), (bytes_##count, value), (char, after),                \
            (unsigned char *, out)) {                                                              \
    out[i] = (unsigned char)(((const unsigned char *)&value)[i] + before - after);                 \
  }

PASS_BYTES(1, char)
PASS_BYTES(3, char)
PASS_BYTES(24, int64_t)
PASS_BYTES(1000, int16_t)
PASS_BYTES(3500, int32_t)

PARKA_HOST_FUNCTION(int, side, (int x)) { return parka_min(x, 1); }
PARKA_DEVICE_FUNCTION(int, side, (int x)) { return parka_min(x, 2); }

PARKA_CONSTANT int table[] = {10, 20, 30};

PARKA_FOR(report_side, i, (int *, out)) {
  out[0] = side(9);
  out[1] = PARKA_DEVICE_PASS ? 2 : 1;
  PARKA_IF_HOST(out[2] = 1;)
  PARKA_IF_DEVICE(out[2] = 2;)
  out[3] = table[out[0]];
  out[4] = PARKA_VECTOR_BYTES;
}
