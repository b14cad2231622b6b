"""Loops that the manual says vectorise do so, at each level and without parka_add_kernels."""

import platform
import unittest

from support import COMPILERS, Case, installed, pkg_config, run

KERNELS = """#include <parka/kernel.h>
PARKA_FOR(widen, i, (const double *, x), (double *, low), (double *, high)) {
  const double value = x[i];
  low[i] = parka_min(low[i], value);
  high[i] = parka_max(high[i], value);
}
PARKA_REDUCE(sum, i, (parka_sum_f64, total), (const double *, x)) { *total += x[i]; }
PARKA_TEAM_FOR(row_sums, team, (int64_t, columns), (const double *, x), (double *, sums)) {
  const int64_t row = parka_league_rank(team);
  double sum = 0;
  parka_thread_reduce(team, j, 0, columns, (parka_sum_f64, sum)) { sum += x[row * columns + j]; }
  parka_single(team) { sums[row] = sum; }
}
"""
MAIN = """#include <parka/parka.h>
#include "kernels.h"
int main(void) {
  double x = 1, low = 0, high = 0;
  return (int)parka_parallel_for(parka_default_queue(), parka_range(0, 1), widen, &x, &low, &high);
}
"""
PACKED_CHOICE = r"(max|cmp\w*)pd "
INSTRUCTIONS = {"widen": PACKED_CHOICE, "sum": "addpd ", "row_sums": "addpd "}


@unittest.skipUnless(platform.machine() == "x86_64", "reads x86-64 instructions")
class FullWidth(Case):
    def test_in_each_variant(self) -> None:
        source = self.project({"kernels.h": KERNELS, "main.c": MAIN})
        for compiler in COMPILERS:
            options = [f"-DCMAKE_C_COMPILER={compiler}"]
            folder = self.consume(source, installed(), *options, name=compiler)
            for level, register in ("baseline", "xmm"), ("avx2", "ymm"), ("avx512", "zmm"):
                (variant,) = folder.rglob(f"*.{level}.c.o")
                for kernel, instruction in INSTRUCTIONS.items():
                    with self.subTest(kernel, level=level, compiler=compiler):
                        code = run("objdump", f"--disassemble=parka_host_{kernel}", variant)
                        self.assertRegex(code, f"{instruction}.*{register}")

    def test_min_and_max_with_the_compiler_alone(self) -> None:
        main = self.project({"kernels.h": KERNELS, "main.c": MAIN}) / "main.c"
        flags = ["-O3", "-mavx2", *pkg_config(installed(), "--cflags")]
        for compiler in COMPILERS:
            with self.subTest(compiler):
                assembly = run(compiler, *flags, "-S", main, "-o", "-")
                self.assertRegex(assembly.expandtabs(1), f"{PACKED_CHOICE}.*ymm")
