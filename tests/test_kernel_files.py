"""parka_add_kernels gives each launch the right body, for every vector level and space."""

import re
import shutil
from pathlib import Path

from support import (
    COMPILERS,
    CONSUMER_LINE,
    CONSUMER_LISTS,
    INCLUDES,
    PROJECTS,
    STRICT,
    Case,
    gpu_spaces,
    installed,
    pkg_config,
    pkg_config_path,
    run,
    usable_spaces,
    vector_levels,
)

BODIES = {
    1: "left left_again static_left shared_left host_only objects_in_static objects_in_shared "
    "included forgotten other_folder",
    2: "right objects generated",
    3: "static_right",
    4: "shared_right",
}
ADVICE = {
    "host_only": "to the SPACES of parka_add_kernels",
    "forgotten": "parka_add_kernels(<target>",
}


class Layouts(Case):
    def check_run(self, program: Path, env: dict[str, str], width: int, gpus: list[str]) -> None:
        found = dict(line.split(" ", 1) for line in run(program, env=env).splitlines())
        for body, names in BODIES.items():
            for name in names.split():
                if name not in ADVICE:
                    self.assertEqual(found[name].split(), [str(body), str(width), *gpus], name)
                elif width == 0:
                    self.assertIn(ADVICE[name], found[name])
                else:
                    self.assertEqual(found[name], f"{body} {16 if name == 'forgotten' else width}")

    def check(self, prefix: Path, *options: str) -> None:
        source = shutil.copytree(PROJECTS / "layouts", self.folder / "my sources")
        program = self.consume(source, prefix, *options, name="my build") / "layouts"
        gpus, levels = gpu_spaces(prefix), vector_levels()
        for space in usable_spaces(prefix):
            width = 0 if space in gpus else max(levels.values())
            self.check_run(program, {"PARKA_SPACE": space}, width, gpus)
        for level, width in levels.items():
            self.check_run(
                program, {"PARKA_SPACE": "serial", "PARKA_VECTOR_LEVEL": level}, width, gpus
            )

    def test_with_gpus(self) -> None:
        self.check(installed(shared=True, gpus=True), "-GUnix Makefiles")

    def test_last_compiler(self) -> None:
        self.check(
            installed(COMPILERS[-1], shared=True, gpus=False), f"-DCMAKE_C_COMPILER={COMPILERS[-1]}"
        )

    def test_link_time_optimisation(self) -> None:
        self.check(
            installed(shared=True),
            "-DCMAKE_BUILD_TYPE=Release",
            "-DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON",
            "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--gc-sections",
        )


class Rebuilds(Case):
    def check(self, source: Path, folder: Path, program: Path, *command: str | Path) -> None:
        prefix = installed(gpus=True)

        def rebuilt() -> set[str]:
            before = {path: path.stat().st_mtime_ns for path in folder.rglob("*.o")}
            run(*command, env=pkg_config_path(prefix))
            changed = [p.name for p in folder.rglob("*.o") if p.stat().st_mtime_ns != before.get(p)]
            return set(re.findall(r"\.(baseline|avx2|avx512|cuda|hip)\.", " ".join(changed)))

        rebuilt()
        self.assertEqual(rebuilt(), set())
        edits = [("step.h", "STEP 3", "STEP 6", 2), ("kernels.h", "+= row", "+= 5 * row", 10)]
        for file, old, new, factor in edits:
            (source / file).write_text((source / file).read_text().replace(old, new))
            self.assertLessEqual({*vector_levels(), *gpu_spaces(prefix)}, rebuilt(), file)
            self.expect(program, usable_spaces(prefix), str(factor * int(CONSUMER_LINE)))

    def check_generator(self, generator: str, program: str = "program") -> None:
        source = self.project({}, "my sources")
        folder = self.consume(source, installed(gpus=True), f"-G{generator}", name="my build")
        self.check(source, folder, folder / program, "cmake", "--build", folder)

    def test_make(self) -> None:
        self.check_generator("Unix Makefiles")

    def test_ninja(self) -> None:
        self.check_generator("Ninja")

    def test_ninja_with_several_configurations(self) -> None:
        self.check_generator("Ninja Multi-Config", "Debug/program")

    def test_plain_makefile(self) -> None:
        source = self.project({})
        self.check(source, source, source / "main", "make", "-C", source)


class Signatures(Case):
    # Names that a careless macro might use itself, and the names of the macros' own parameters.
    NAMES = (
        "a b x n i h m args arguments name type value final index head pair team queue policy "
        "kernel result status self first last end begin rank reducer pattern plan threads"
    )

    def check(self, kernels: list[str], launches: list[str], total: int, *options: str) -> None:
        main = (
            '#include <parka/parka.h>\n#include <stdio.h>\n#include "kernels.h"\n'
            "int main(void) {\nparka_queue *q = parka_default_queue();\nint part = 0, sum = 0;\n"
            + "".join(f"{launch}\nsum += part;\n" for launch in launches)
            + 'printf("%s %d\\n", parka_space_name(parka_queue_space(q)), sum);\n}\n'
        )
        macros = [f"#define {name} (0)" for name in ("RANGE", "REDUCE", "FOR", "TEAM")]
        header = "\n".join([*macros, "#include <parka/kernel.h>", *kernels, ""])
        source = self.project({"main.c": main, "kernels.h": header})
        for compiler in COMPILERS:
            prefix = installed(compiler, gpus=compiler == "gcc")
            folder = self.consume(
                source, prefix, f"-DCMAKE_C_COMPILER={compiler}", *options, name=compiler
            )
            self.expect(folder / "program", usable_spaces(prefix), str(total))

    def check_counts(self, counts: list[int], *options: str) -> None:
        kernels, launches = [], []
        for count in counts:
            names = self.NAMES.split()[:count]
            parameters = "".join(f", (int, {name})" for name in names)
            terms = "".join(f" + {k} * {name}" for k, name in enumerate(names, 1))
            values = "".join(f", {k}" for k in range(1, count + 1))
            kernels.append(
                f"PARKA_REDUCE(of{count}, cell, (parka_sum_i32, out){parameters}) {{ *out += 1{terms}; }}"
            )
            launches.append(
                f"parka_parallel_reduce(q, parka_range(0, 1), of{count}, &part{values});"
            )
        # Any other order of the arguments gives less.
        self.check(
            kernels, launches, sum(1 + sum(k * k for k in range(n + 1)) for n in counts), *options
        )

    def test_every_number_of_parameters(self) -> None:
        self.check_counts(list(range(32)), "-DCMAKE_BUILD_TYPE=MinSizeRel")

    def test_the_limits_in_a_checked_build(self) -> None:
        self.check_counts([0, 31], f"-DCMAKE_C_FLAGS=-DPARKA_CHECKED=1 -std=c11 {' '.join(STRICT)}")

    def test_no_kernel_name_clashes_with_a_name_of_parka(self) -> None:
        headers = "".join(
            path.read_text() for root in INCLUDES for path in root.glob("parka/**/*.h")
        )
        prefixes = "|".join(
            set(re.findall(r"\b(parka_\w+_)##name", headers)) - {"parka_other_side_"}
        )
        code = re.sub(r"/\*.*?\*/", "", headers, flags=re.S)
        names = sorted(
            {"free", "index", "y1", *re.findall(rf"\b(?:{prefixes})([a-z]\w*[^\W_])\b", code)}
        )
        kernels = [
            f"PARKA_REDUCE({name}, i, (parka_sum_i32, out)) {{ *out += 1; }}" for name in names
        ]
        launches = [
            f"parka_parallel_reduce(q, parka_range(0, 1), {name}, &part);" for name in names
        ]
        self.check(kernels, launches, len(names))

    def test_a_launch_in_a_region_with_no_default_sharing(self) -> None:
        kernel = "PARKA_REDUCE(count, i, (parka_sum_i32, out)) { *out += 1; }"
        launch = (
            "#pragma omp parallel default(none) shared(q, part)\n#pragma omp single\n"
            "parka_parallel_reduce(q, parka_range(0, 7), count, &part);"
        )
        self.check([kernel], [launch], 7, f"-DCMAKE_C_FLAGS=-fopenmp {' '.join(STRICT)}")


class OwnCopies(Case):
    """A .c file compiles a kernel's host code only if no variant has it."""

    KERNEL = "PARKA_REDUCE({}, i, (parka_sum_i32, n)) {{ *n += 1; }}\n"

    def build_program(self, kernel: str, last_command: str = "") -> Path:
        header = "#include <parka/kernel.h>\n" + self.KERNEL.format("listed")
        header += "#ifdef IN_MAIN\n" + self.KERNEL.format("conditional") + "#endif\n"
        main = (
            '#define IN_MAIN\n#include <parka/parka.h>\n#include <stdio.h>\n#include "kernels.h"\n'
            + self.KERNEL.format("local")
            + "int main(void) {\nparka_queue *q = parka_default_queue();\nint a = 0, b = 0;\n"
            "parka_set_error_handler(parka_return_errors, NULL);\n"
            "parka_parallel_reduce(q, parka_range(0, 3), listed, &a);\n"
            f"if (parka_parallel_reduce(q, parka_range(0, 4), {kernel}, &b))\n"
            "puts(parka_last_error());\n"
            'printf("%d %d\\n", a, b);\n}\n'
        )
        lists = CONSUMER_LISTS + last_command
        source = self.project({"main.c": main, "kernels.h": header, "CMakeLists.txt": lists})
        return self.consume(source, installed(), "-DCMAKE_BUILD_TYPE=Release")

    def test_only_a_kernel_without_variants_has_one(self) -> None:
        folder = self.build_program("local")
        self.assertEqual(run(folder / "program", env={"PARKA_SPACE": "serial"}), "3 4\n")
        symbols = run("nm", next(folder.rglob("main.c.o")))
        self.assertIn("parka_host_local", symbols)
        self.assertNotIn("parka_host_listed", symbols)

    def test_a_target_may_replace_its_include_path(self) -> None:
        command = 'set_target_properties(program PROPERTIES INCLUDE_DIRECTORIES "")\n'
        folder = self.build_program("local", command)
        self.assertEqual(run(folder / "program", env={"PARKA_SPACE": "serial"}), "3 4\n")

    def test_a_kernel_that_the_variants_lack_is_an_error(self) -> None:
        output = run(self.build_program("conditional") / "program", env={"PARKA_SPACE": "serial"})
        self.assertRegex(output, r"kernels.h must not depend on what is defined before.*\n3 0\n")


class MissingSpace(Case):
    def advice(self, *arguments: str | Path) -> str:
        flags = [
            *pkg_config(installed(), "--cflags", "--libs"),
            *(f"-I{path}" for path in INCLUDES),
        ]
        run("cc", PROJECTS / "find_code.c", *arguments, *flags, "-o", self.folder / "main")
        return run(self.folder / "main")

    def test_kernel_in_a_c_file(self) -> None:
        self.assertRegex(
            self.advice(), "not compiled for cuda: move it from .*find_code.c to a header"
        )

    def test_file_never_added(self) -> None:
        advice = self.advice('-DKERNELS="consumer/kernels.h"')
        self.assertRegex(advice, r"for cuda: add parka_add_kernels\(<target> .*/kernels.h\)")

    def test_file_added_for_other_spaces(self) -> None:
        main = '#define KERNELS "kernels.h"\n' + (PROJECTS / "find_code.c").read_text()
        flags = f"-DCMAKE_C_FLAGS=-I{INCLUDES[0]}"
        folder = self.consume(self.project({"main.c": main}), installed(), flags)
        self.assertRegex(run(folder / "program"), "add cuda to the SPACES .* for .*/kernels.h")
