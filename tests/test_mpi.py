"""The installed parka::mpi and parka-info."""

import re
import shlex

from support import SOURCE, STRICT, Case, attempt, installed, pkg_config_path, run

ONE_MACHINE = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_oob_tcp_if_include": "lo",
    "OMPI_MCA_plm_rsh_agent": "false",
}

PROJECT = """
cmake_minimum_required(VERSION 4.4)
project(user C)
find_package(parka REQUIRED ${COMPONENTS})
add_executable(user ${SOURCE})
target_link_libraries(user PRIVATE parka::${LIBRARY})
"""

# The largest sine of 1 to 10^6, and their harmonic sum.
RESULT = r"0\.9999999999\d+ 14\.392726722865724\n"


class Mpi(Case):
    def setUp(self) -> None:
        super().setUp()
        manual = (SOURCE / "docs/mpi.md").read_text()
        program = next(
            code for code in re.findall(r"```c\n(.*?)```", manual, re.S) if "main" in code
        )
        (self.folder / "manual.c").write_text(program)
        (self.folder / "plain.c").write_text(
            "#include <parka/parka.h>\nint main(void) { return parka_default_queue() == NULL; }\n"
        )
        (self.folder / "CMakeLists.txt").write_text(PROJECT)

    def test_the_manuals_program_builds_both_ways_and_runs(self) -> None:
        for shared in (False, True):
            prefix = installed(shared=shared)
            options = ["-DSOURCE=manual.c", "-DLIBRARY=mpi", "-DCOMPONENTS=COMPONENTS;mpi"]
            by_cmake = self.consume(self.folder, prefix, *options, name=f"{shared}") / "user"
            by_hand = self.folder / "by_hand"
            search = pkg_config_path(prefix)
            flags = shlex.split(run("pkg-config", "--cflags", "--libs", "parka-mpi", env=search))
            rpath = f"-Wl,-rpath,{search['PKG_CONFIG_PATH'].parent}"
            run("mpicc", *STRICT, self.folder / "manual.c", *flags, rpath, "-o", by_hand)
            for program, ranks in ((by_cmake, 2), (by_hand, 4)):
                output = run("mpiexec", "-n", str(ranks), program, env=ONE_MACHINE)
                self.assertRegex(output, rf"\A({RESULT}){{{ranks}}}\Z")

    def test_a_project_that_does_not_link_it_needs_no_mpi(self) -> None:
        prefix = installed(shared=True)
        options = ["-DSOURCE=plain.c", "-DLIBRARY=parka"]
        self.assertNotIn("libmpi", run("ldd", self.consume(self.folder, prefix, *options) / "user"))
        options.append("-DCMAKE_DISABLE_FIND_PACKAGE_MPI=ON")
        folder = self.consume(self.folder, prefix, *options, name="without")
        run(folder / "user")
        status, output = attempt("cmake", folder, "-DCOMPONENTS=COMPONENTS;mpi")
        self.assertNotEqual(status, 0)
        self.assertIn("MPI_C_COMPILER", output)

    def test_values_of_another_type_do_not_compile(self) -> None:
        source = self.folder / "manual.c"
        source.write_text(source.read_text().replace("parka_max_f64, &top", "parka_max_f32, &top"))
        status, output = attempt("mpicc", "-fsyntax-only", f"-I{installed()}/include", source)
        self.assertNotEqual(status, 0)
        self.assertIn("incompatible pointer", output)

    def test_parka_info_is_installed(self) -> None:
        for shared in (False, True):
            self.assertRegex(run(installed(shared=shared) / "bin/parka-info"), r"openmp +0 +usable")
