"""A program builds with Parka by every route, and prints the right line on each usable space."""

import itertools
import os
import shutil
from pathlib import Path

from support import (
    COMPILERS,
    CONSUMER_LINE,
    HOST_ONLY,
    LIBRARY_ONLY,
    PROJECTS,
    SOURCE,
    STRICT,
    Case,
    build,
    built,
    installed,
    pkg_config,
    pkg_config_path,
    run,
    usable_spaces,
)

# The source folder, the executable and what it prints. The second stands beside some checkouts.
PROGRAMS = [(PROJECTS / "consumer", "program", CONSUMER_LINE)]
if (first_program := SOURCE.parent / "shared/first-program").exists():
    PROGRAMS.append((first_program, "first_program", "71680000 14 7000"))
PROGRAM, EXECUTABLE, LINE = PROGRAMS[-1]


class Installed(Case):
    def check(self, prefix: Path) -> None:
        self.expect(self.consume(PROGRAM, prefix) / EXECUTABLE, usable_spaces(prefix), LINE)

    def test_each_compiler_shared_and_static(self) -> None:
        for compiler, shared, program in itertools.product(COMPILERS, (False, True), PROGRAMS):
            source, executable, line = program
            with self.subTest(compiler=compiler, shared=shared, program=executable):
                prefix = installed(compiler, shared, gpus=compiler == "gcc")
                name = f"{compiler}-{shared}-{executable}"
                folder = self.consume(source, prefix, f"-DCMAKE_C_COMPILER={compiler}", name=name)
                self.expect(folder / executable, usable_spaces(prefix), line)

    def test_another_compiler_than_built_parka(self) -> None:
        prefix = installed("gcc")
        folder = self.consume(PROGRAM, prefix, f"-DCMAKE_C_COMPILER={COMPILERS[-1]}")
        self.expect(folder / EXECUTABLE, usable_spaces(prefix), LINE)

    def test_moved_prefix(self) -> None:
        first, moved = self.folder / "first", self.folder / "a new place"
        run("cmake", "--install", built(shared=True, gpus=True), "--prefix", first)
        first.rename(moved)
        self.check(moved)
        for path in (path for path in moved.glob("lib*/**/*") if path.is_file()):
            if path.suffix in (".cmake", ".pc", ".mk"):
                self.assertNotIn(str(SOURCE), path.read_text(), path)
        for tool in moved.glob("bin/*"):
            self.assertNotIn("not found", run("ldd", tool))

    def package(self, generator: str, pattern: str) -> Path:
        run("cpack", "-G", generator, "-B", self.folder, cwd=built(shared=True, gpus=True))
        return next(self.folder.glob(pattern))

    def test_archive(self) -> None:
        shutil.unpack_archive(self.package("TGZ", "*.tar.gz"), self.folder / "unpacked")
        self.check(next(self.folder.glob("unpacked/parka-*")))

    def test_debian_package(self) -> None:
        package = self.package("DEB", "*.deb")
        self.assertIn("libgomp1", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, self.folder / "root")
        self.check(self.folder / "root/usr")

    def test_makefile(self) -> None:
        for compiler, shared in itertools.product(COMPILERS, (False, True)):
            with self.subTest(compiler=compiler, shared=shared):
                prefix = installed(compiler, shared, gpus=compiler == "gcc")
                files = {name: (PROGRAM / name).read_text() for name in ("main.c", "kernels.h")}
                source = self.project(files, f"{compiler}-{shared}")
                flags = f"CFLAGS=-std=c11 {' '.join(STRICT)}"
                run("make", f"CC={compiler}", flags, env=pkg_config_path(prefix), cwd=source)
                self.expect(source / "main", usable_spaces(prefix), LINE)

    def test_kernels_in_a_plain_c_file(self) -> None:
        source = self.folder / "main.c"
        kernels = (PROGRAM / "kernels.h").read_text()
        source.write_text((PROGRAM / "main.c").read_text().replace('#include "kernels.h"', kernels))
        for compiler, shared, level in itertools.product(COMPILERS, (False, True), "0g2"):
            with self.subTest(compiler=compiler, shared=shared, level=level):
                prefix = installed(compiler, shared, gpus=compiler == "gcc")
                flags = [f"-O{level}", f"-I{PROGRAM}", *pkg_config(prefix, "--cflags", "--libs")]
                run(compiler, "-std=c11", *STRICT, source, *flags, "-o", self.folder / "main")
                path = {"LD_LIBRARY_PATH": pkg_config(prefix, "--variable=libdir")[0]}
                self.expect(self.folder / "main", ["serial", "openmp"], LINE, path)

    def test_the_examples_need_only_the_package(self) -> None:
        prefix = installed(shared=True)
        for name in "tutorial", "conjugate_gradients", "heat", "hartree_fock":
            with self.subTest(name):
                source = shutil.copytree(SOURCE / "examples" / name, self.folder / name)
                folder = build(source, source / "build", f"-DCMAKE_PREFIX_PATH={prefix}")
                programs = [
                    path for path in folder.iterdir() if path.is_file() and os.access(path, os.X_OK)
                ]
                self.assertIn(str(prefix), run("ldd", programs[0]))


class FromSource(Case):
    def check(self, spaces: list[str], *options: str) -> None:
        options += (f"-DPROGRAM={PROGRAM}",)
        folder = build(PROJECTS / "parent", self.folder / "build", *options)
        self.expect(folder / "program" / EXECUTABLE, spaces, LINE)

    def test_add_subdirectory(self) -> None:
        self.check(["serial", "openmp"], f"-DPARKA_FOLDER={SOURCE}", *HOST_ONLY)

    def test_fetch_content(self) -> None:
        # A repository of the working tree, so that what is not committed yet is tested too.
        origin = self.folder / "origin"
        run("git", "init", "--initial-branch=main", origin)
        git = ["git", f"--git-dir={origin}/.git", f"--work-tree={SOURCE}"]
        run(*git, "add", "--all", cwd=SOURCE)
        run(*git, "-c", "user.name=Test", "-c", "user.email=test@localhost", "commit", "-m", "Add")
        options = ["-DBUILD_SHARED_LIBS=ON", "-DPARKA_ENABLE_HIP=OFF"]
        spaces = [space for space in usable_spaces(installed(gpus=True)) if space != "hip"]
        self.check(spaces, f"-DPARKA_URL=file://{origin}", *options)

    def test_a_c_compiler_is_enough(self) -> None:
        tools = self.folder / "tools"
        tools.mkdir()
        for name in ("cmake", "make", "cc", "as", "ld", "ar", "ranlib", "uname"):
            (tools / name).symlink_to(shutil.which(name) or name)
        hidden = [
            f"-DCMAKE_FIND_USE_{path}=OFF" for path in ("CMAKE_SYSTEM_PATH", "PACKAGE_ROOT_PATH")
        ]
        options = ["-GUnix Makefiles", *hidden]
        env = {"PATH": str(tools), "CXX": "/no/compiler", "CMAKE_C_COMPILER_LAUNCHER": ""}
        prefix = self.folder / "prefix"
        parka = build(SOURCE, self.folder / "parka", *options, *HOST_ONLY, *LIBRARY_ONLY, env=env)
        run("cmake", "--install", parka, "--prefix", prefix)
        user = build(
            PROGRAM, self.folder / "user", *options, f"-DCMAKE_PREFIX_PATH={prefix}", env=env
        )
        self.expect(user / EXECUTABLE, ["serial", "openmp"], LINE)
