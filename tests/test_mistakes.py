"""A likely mistake gives a first compiler error, or a run-time message, that names its cause."""

import itertools
import re
from pathlib import Path

from support import (
    COMPILERS,
    CONSUMER_LINE,
    PROJECTS,
    Case,
    attempt,
    gpu_spaces,
    installed,
    refusal,
    run,
)

KERNELS = """#include <parka/parka.h>
#include <parka/kernel.h>
PARKA_FOR(axpy, i, (double, a), (const double *, x), (double *, y)) { y[i] += a * x[i]; }
PARKA_FOR(tally, (i, j), (int64_t *, count)) { count[i] = j; }
PARKA_REDUCE(sum, i, (parka_sum_f64, total), (const double *, x)) { *total += x[i]; }
PARKA_TEAM_FOR(rows, team) { parka_team_barrier(team); }
typedef struct { char bytes[3584]; } largest;
extern parka_queue *q;
extern const double *x;
extern double *y;
extern float *narrow;
extern uint64_t *natural;
#define RANGE parka_range(0, 8)
#define BOX parka_box((0, 8), (0, 8))
"""

# Each pattern covers the wording of gcc and of clang.
LAUNCHES = {
    "for(q, RANGE, axpy, 2.0, x)": "too few arguments",
    "for(q, RANGE, axpy, 2.0, x, y, y)": "too many arguments",
    "for(q, RANGE, axpy, 2.0, narrow, y)": "incompatible pointer type",
    "for(q, RANGE, axpy, 2.0, x, &y)": "incompatible pointer type",
    "for(q, RANGE, axpy, 2.0, y, x)": "discards ('const' )?qualifier",
    "for(q, RANGE, axpy, x, 2.0, y)": "incompatible type",
    "for(q, BOX, tally, 8)": "pointer from integer|integer to pointer",
    "for(q, BOX, tally, natural)": "differ in signedness|different sign",
    "for(q, RANGE, apxy, 2.0, x, y)": "kernel_apxy' undeclared|undeclared identifier '.*kernel_apxy",
    "for(q, RANGE, sum, y, x)": "needs a PARKA_FOR kernel, and sum is another kind",
    "for(q, RANGE, rows)": "incompatible type (for argument 2|'parka_team_policy')",
    "for(q, RANGE, tally, NULL)": "incompatible type (for argument 2|'parka_box2_policy')",
    "for(q, parka_range(8), axpy, 2.0, x, y)": "parka_range_needs_a_begin_and_an_end",
    "reduce(q, RANGE, axpy, 2.0, x, y)": "needs a PARKA_REDUCE kernel, and axpy is another kind",
    "reduce(q, RANGE, sum, *y, x)": "incompatible type (for argument 4|'parka_result_of)",
    "reduce(q, RANGE, sum, narrow, x)": "incompatible pointer type",
}


def with_parameters(count: int) -> str:
    return f"PARKA_FOR(k, i{''.join(f', (int, p{n})' for n in range(count))}) {{}}"


DEFINITIONS = {
    "PARKA_FOR(k, i, double *v) {}": r"as \(type, name\), not as double \*v",
    "PARKA_FOR(k, i, (double *v)) {}": r"as \(type, name\), not as \(double \*v\)",
    "PARKA_FOR(k, i, (double, a, b)) {}": r"as \(type, name\), not as \(double, a, b\)",
    "PARKA_FOR(k, int i, (double *, v)) {}": "index or team of kernel k must follow its name, without a type",
    "PARKA_FOR(k, (double *, v)) {}": "index or team of kernel k must follow its name",
    "PARKA_TEAM_FOR(k, parka_team team) {}": "index or team of kernel k must follow its name, without a type",
    "PARKA_FOR(k, i, (double *, v)) { v[i] = scale; }": "'scale' undeclared|undeclared identifier 'scale'",
    "PARKA_REDUCE(k, i, (double, total)) {}": "k needs a reducer, such as parka_sum_f64, in place of double",
    "PARKA_REDUCE(k, i, (const double *, v)) {}": "k needs a reducer",
    "PARKA_REDUCE(k, i, (parka_sum_double, total)) {}": "unknown type name 'parka_sum_double'",
    "PARKA_REDUCE(k, i, (parka_sum_i64, total)) { total += i; }": "read-only parameter 'total'|assign to variable 'total'",
    "PARKA_SCAN(k, i, (parka_sum_i64, total), last) { total += i; }": "read-only parameter 'total'|assign to variable 'total'",
    "PARKA_FOR(k, i, (parka_f64v, v)) {}": r"SIMD type cannot be a kernel parameter: \(parka_f64v, v\)",
    "PARKA_FOR(k, i, (const parka_c32v, v)) {}": "SIMD type cannot be a kernel parameter",
    "PARKA_FOR(k, i, (largest, v), (char, c)) {}": "kernel k are over the limit of 3584 bytes",
    with_parameters(32): "kernel k is over the limit of 31 parameters",
    with_parameters(50): "kernel k is over the limit of 31 parameters",
}


def first_error(output: str) -> str:
    return next((line for line in output.splitlines() if re.search(r"\berror\b:", line)), output)


class Compiler(Case):
    def check(self, code: str, message: str | None) -> None:
        source = self.folder / "mistake.c"
        source.write_text(f"{KERNELS}{code}\n")
        place = f"mistake.c:{KERNELS.count(chr(10)) + 1}:"
        for compiler, include in itertools.product(COMPILERS, ("-I", "-isystem")):
            with self.subTest(code, compiler=compiler, include=include):
                flags = ["-std=c23", "-fsyntax-only", f"{include}{installed()}/include"]
                status, output = attempt(compiler, *flags, source)
                if message is None:
                    self.assertEqual((status, output), (0, ""))
                else:
                    self.assertNotEqual(status, 0, output)
                    self.assertRegex(first_error(output), message)
                    self.assertIn(place, output)

    def test_what_is_right_compiles(self) -> None:
        self.check("void f(void) { parka_parallel_for(q, RANGE, axpy, 2, y, y); }", None)
        self.check("PARKA_FOR(k, i, (largest, v)) { (void)v; }", None)
        self.check("PARKA_FOR(k, i, (parka_f64v *PARKA_RESTRICT, v)) { v[i] *= 2; }", None)
        self.check(with_parameters(31), None)

    def test_launches(self) -> None:
        for launch, message in LAUNCHES.items():
            self.check(f"void f(void) {{ parka_parallel_{launch}; }}", message)

    def test_definitions(self) -> None:
        for definition, message in DEFINITIONS.items():
            self.check(definition, message)


class KernelFile(Case):
    def extended(self, code: str, name: str = "source") -> Path:
        kernels = (PROJECTS / "consumer/kernels.h").read_text()
        return self.project({"kernels.h": f"{kernels}{code}\n"}, name)

    def failure(self, source: Path, prefix: Path, *options: str) -> str:
        run(
            "cmake", "-S", source, "-B", source / "build", f"-DCMAKE_PREFIX_PATH={prefix}", *options
        )
        status, output = attempt("cmake", "--build", source / "build")
        self.assertNotEqual(status, 0, output)
        return output

    def test_c_that_a_gpu_would_read_otherwise(self) -> None:
        cases = {
            "#include <stdlib.h>\nPARKA_FOR(k, i, (double *, x)) { x[i] = abs(x[i]); }": "absolute value",
            "PARKA_FOR(k, i, (double *, x)) { x[i] = unknown(x[i]); }": "(implicit declaration of|undeclared) function.*unknown",
            "PARKA_FOR(k, i, (double *, x)) { float *y = x; y[i] = 0; }": "incompatible pointer type",
            "PARKA_FOR(k, i, (double *, x)) { return x[i]; }": "return.* a value",
        }
        for compiler, (number, code) in itertools.product(COMPILERS, enumerate(cases)):
            with self.subTest(code, compiler=compiler):
                source = self.extended(code, f"{compiler}{number}")
                output = self.failure(source, installed(), f"-DCMAKE_C_COMPILER={compiler}")
                self.assertRegex(first_error(output), cases[code])

    def test_the_cxx_check(self) -> None:
        good = self.consume(PROJECTS / "consumer", installed(), "-DPARKA_CXX_CHECK=ON")
        self.expect(good / "program", ["serial"], CONSUMER_LINE)
        cases = {
            "PARKA_FOR(k, i, (void *, p)) { double *x = p; x[i] = 0; }": r"conversion from 'void\*'",
            "PARKA_FOR(k, i, (int *, x)) { int v[*x]; v[0] = 1; x[i] = v[0]; }": "variable length array",
            "PARKA_FOR(k, i, (int *, x)) { int v[] = {i}; x[i] = v[0]; }": "narrowing",
        }
        for number, (code, message) in enumerate(cases.items()):
            with self.subTest(code):
                source = self.extended(code, str(number))
                self.consume(source, installed(), "-DCMAKE_C_FLAGS=", name=f"unchecked{number}")
                output = self.failure(source, installed(), "-DPARKA_CXX_CHECK=ON")
                self.assertRegex(first_error(output), f"kernels.h:.*{message}")

    def test_a_helper_without_its_mark(self) -> None:
        prefix = installed(gpus=True)
        if not gpu_spaces(prefix):
            self.skipTest("no GPU compiler was found")
        code = "static int two(void) { return 2; }\nPARKA_FOR(k, i, (int *, x)) { x[i] = two(); }"
        message = r"kernels.h.*(calling a __host__ function\(\"two|no matching function for call to 'two')"
        self.assertRegex(first_error(self.failure(self.extended(code), prefix)), message)

    def test_a_definition_before_the_include(self) -> None:
        kernel = "#ifndef REAL\n#define REAL float\n#endif\nPARKA_FOR(k, i, (REAL, a)) { (void)a; }"
        self.check_disagreement(kernel, "#define REAL double", "1")

    def test_a_simd_type_inside_a_struct(self) -> None:
        kernel = "typedef struct { parka_f64v v; } box;\nPARKA_FOR(k, i, (box, a)) { (void)a; }"
        self.check_disagreement(kernel, "", "(box){{0}}")

    def check_disagreement(self, kernel: str, definition: str, argument: str) -> None:
        source = self.extended(kernel)
        (source / "main.c").write_text(
            f'{definition}\n#include <parka/parka.h>\n#include "kernels.h"\nint main(void) {{\n'
            f"parka_parallel_for(parka_default_queue(), parka_range(0, 1), k, {argument});\n}}\n"
        )
        message = refusal(
            self.consume(source, installed(), "-DCMAKE_C_FLAGS=-Wno-psabi") / "program"
        )
        self.assertRegex(
            message,
            r"parka_parallel_for.*\bk\b.*kernels.h must not take SIMD types, or depend on what is defined before",
        )
