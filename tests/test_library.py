"""What the installed library shows to a linker, and its headers to a compiler."""

import itertools
import re

from support import COMPILERS, CONSUMER_LISTS, CXX, STRICT, Case, installed, pkg_config, run


class Library(Case):
    def test_only_parka_names_are_global(self) -> None:
        for compiler, shared in itertools.product(COMPILERS, (False, True)):
            with self.subTest(compiler=compiler, shared=shared):
                pattern = "libparka*.so" if shared else "libparka*.a"
                # A static library's vendor code brings weak C++ names of its own.
                libraries = installed(compiler, shared, gpus=shared and compiler == "gcc").rglob(
                    pattern
                )
                table = "--dynamic" if shared else "--extern-only"
                symbols = run(
                    "nm", "--defined-only", "--format=just-symbols", table, *libraries
                ).split()
                self.assertIn("parka_alloc", symbols)
                self.assertEqual([name for name in symbols if not name.startswith("parka_")], [])

    def test_every_exported_name_is_in_a_header(self) -> None:
        prefix = installed(shared=True, gpus=True)
        headers = "".join(path.read_text() for path in prefix.glob("include/**/*.h"))
        declared = set(re.findall(r"\w+", headers))
        exported = run(
            "nm", "-D", "--defined-only", "--format=just-symbols", *prefix.rglob("libparka*.so")
        )
        self.assertEqual(set(exported.split()) - declared, set())

    def test_versions_agree(self) -> None:
        prefix = installed(shared=True)
        [version] = pkg_config(prefix, "--modversion")
        soname = "libparka.so." + version.rpartition(".")[0]
        self.assertIn(
            f"soname: [{soname}]", run("readelf", "-d", next(prefix.rglob("libparka.so")))
        )
        lists = CONSUMER_LISTS.replace("parka REQUIRED", f"parka {version} EXACT REQUIRED")
        main = """#include <parka/parka.h>
            #include <stdio.h>
            int main(void) {
              printf("%s %d.%d.%d", parka_version(), PARKA_VERSION_MAJOR, PARKA_VERSION_MINOR,
                     PARKA_VERSION_PATCH);
            }\n"""
        folder = self.consume(self.project({"CMakeLists.txt": lists, "main.c": main}), prefix)
        self.assertEqual(run(folder / "program"), f"{version} {version}")


class Headers(Case):
    def test_each_compiles_alone_and_twice(self) -> None:
        prefix = installed()
        headers = sorted(prefix.glob("include/parka/*.h"))
        self.assertIn("kernel.h", [header.name for header in headers])
        sources = [self.folder / f"{header.stem}.c" for header in headers]
        for header, source in zip(headers, sources, strict=True):
            source.write_text(f"#include <parka/{header.name}>\n" * 2 + "typedef int not_empty;\n")
        flags = [*STRICT, "-fsyntax-only", *pkg_config(prefix, "--cflags")]
        if any("mpi" in header.name for header in headers):
            flags += [f"-isystem{path}" for path in run("mpicc", "--showme:incdirs").split()]
            flags += ["-DOMPI_SKIP_MPICXX"]
        for compiler, (c, cxx) in itertools.product(
            COMPILERS, [("c11", "c++17"), ("c23", "c++23")]
        ):
            with self.subTest(c, compiler=compiler):
                run(compiler, f"-std={c}", "-Wstrict-prototypes", *flags, *sources)
                run(CXX[compiler], "-xc++", f"-std={cxx}", *flags, *sources)

    def test_a_launch_from_cxx(self) -> None:
        lists = CONSUMER_LISTS.replace("LANGUAGES C", "LANGUAGES C CXX").replace(
            "main.c", "main.cpp"
        )
        main = """#include <parka/parka.h>
            #include <cstdio>
            #include "kernels.h"
            int main() {
              parka_queue *q = parka_default_queue();
              auto *x = static_cast<int64_t *>(parka_alloc(q, "x", 4, sizeof(int64_t)));
              int64_t total = 0;
              parka_parallel_for(q, parka_range(0, 4), multiples, x);
              parka_parallel_reduce(q, parka_teams(2), add_rows, &total, 2, x);
              std::printf("%s %ld\\n", parka_space_name(parka_queue_space(q)), total);
            }\n"""
        source = self.project({"CMakeLists.txt": lists, "main.cpp": main})
        for compiler in COMPILERS:
            with self.subTest(compiler=compiler):
                options = [f"-DCMAKE_CXX_COMPILER={CXX[compiler]}", "-DCMAKE_CXX_STANDARD=17"]
                folder = self.consume(source, installed(), *options, name=compiler)
                self.expect(folder / "program", ["serial", "openmp"], "18")
