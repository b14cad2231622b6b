"""Misuse of a view, collection or sort does not compile, and right use compiles as C and as C++."""

import re

from support import COMPILERS, Case, attempt, installed

TYPES = """#include <parka/parka.h>
#include <parka/kernel.h>
PARKA_VIEW(vector, double, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(fixed, const double, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(narrow, float, 1, PARKA_ROW_MAJOR);
PARKA_VIEW(matrix, double, 2, PARKA_ROW_MAJOR);
PARKA_VIEW(fortran, double, 2, PARKA_COLUMN_MAJOR);
PARKA_COLLECTION(hits, (double, x), parka_scalar(double, total));
PARKA_COLLECTION(tracks, (double, x), parka_scalar(double, total));
extern parka_queue *q;
extern vector v;
extern fixed c;
extern narrow f;
extern matrix a;
extern hits h;
extern tracks t;
extern short *shorts;
extern bool *flags;
extern int64_t kept;
"""

RIGHT = """
v = parka_view_create(vector, q, "v", sizeof v);
c = parka_view_as(fixed, parka_subview(vector, a, parka_at(f, 0) > 0, parka_slice(1, 2)));
v = parka_subview(vector, parka_subview(matrix, a, parka_all, parka_all), 0, parka_all);
c = parka_view_wrap_strided(fixed, "c", v.data, (3, 1));
c = parka_view_mirror_copy(q, parka_view_over(fixed, c.data, 3));
parka_deep_copy(q, v, c);
parka_view_fill(q, v, parka_at(c, parka_view_size(v) - 1));
parka_view_resize(q, &a, 2, 3);
parka_view_release(q, &c);
h = parka_collection_mirror(q, parka_collection_create(hits, q, "h", 3));
parka_collection_copy(q, h, h);
parka_item(h, x, 0) = *h.total;
parka_sort_by_key(q, v.data, shorts, 3);
parka_compact(q, v.data, c.data, flags, 3, &kept);
"""

# Each pattern covers the wording of gcc and of clang.
MISTAKES = {
    "parka_at(a, 1) = 0": "one argument for each axis",
    "parka_at(v, 1, 2) = 0": "one argument for each axis",
    "parka_at(c, 1) = 0": "read-only",
    'parka_view_create(matrix, q, "a", 3)': "one argument for each axis",
    "parka_view_resize(q, &v, 3, 3)": "one argument for each axis",
    "parka_subview(vector, a, parka_all)": "one argument for each axis",
    "parka_subview(vector, a, parka_all, parka_all)": "rank of vector is not the number of axes",
    "parka_subview(vector, a, parka_all, 0)": "lacks the unit stride of vector",
    "parka_view_as(fortran, a)": "lacks the unit stride of fortran",
    "parka_view_as(vector, c)": "drops the const",
    'parka_view_wrap(vector, "v", f.data, 3)': "element types differ",
    "parka_deep_copy(q, v, f)": "element types differ",
    "parka_deep_copy(q, v, a)": "ranks differ",
    "parka_deep_copy(q, c, v)": "elements that are const",
    "parka_view_fill(q, c, 0)": "elements that are const",
    "parka_item(h, total, 0) = 0": "no member named .parka_column_total",
    "parka_collection_copy(q, h, t)": "type mismatch|incompatible operand types",
    "parka_sort(q, shorts, 3)": "keys are 32- or 64-bit",
    "parka_sort(q, c.data, 3)": "elements that are const",
    "parka_compact(q, v.data, f.data, flags, 3, &kept)": "element types differ",
    "parka_compact(q, v.data, c.data, shorts, 3, &kept)": "must point to bool",
}


class DataTypes(Case):
    def compile(self, statements: str, *command: str) -> tuple[int, str]:
        source = self.folder / "data.c"
        source.write_text(f"{TYPES}void use(void) {{ {statements} }}\n")
        return attempt(*command, "-fsyntax-only", f"-I{installed()}/include", source)

    def test_right_use(self) -> None:
        for compiler in COMPILERS:
            for language in ("-std=c11 -Wpedantic", "-std=c23 -Wpedantic", "-xc++ -std=c++17"):
                for checked in ("-DPARKA_CHECKED=0", "-DPARKA_CHECKED=1"):
                    command = [compiler, *language.split(), checked, "-Wall", "-Wextra", "-Wshadow"]
                    with self.subTest(" ".join(command)):
                        self.assertEqual(self.compile(RIGHT, *command), (0, ""))

    def test_mistakes(self) -> None:
        for compiler in COMPILERS:
            for mistake, message in MISTAKES.items():
                with self.subTest(mistake, compiler=compiler):
                    status, output = self.compile(f"{mistake};", compiler, "-std=c23")
                    self.assertNotEqual(status, 0, output)
                    self.assertRegex(re.findall(r"error: .*", output)[0], message)
