"""Installs Parka, and builds and runs other projects with it."""

import fcntl
import functools
import os
import shlex
import shutil
import subprocess
import unittest
from collections.abc import Mapping
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
PROJECTS = SOURCE / "tests/projects"
WORK = Path(os.environ.get("PARKA_TEST_DIR", SOURCE / "build/package-tests"))
INCLUDES = [SOURCE / "core/src", SOURCE / "backends/host", SOURCE / "backends/gpu"]

COMPILERS = [name for name in ("gcc", "clang-22") if shutil.which(name)]
CXX = {"gcc": "g++", "clang-22": "clang++-22"}
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Wconversion", "-Wundef", "-Werror"]
HOST_ONLY = ["-DPARKA_ENABLE_CUDA=OFF", "-DPARKA_ENABLE_HIP=OFF"]
LIBRARY_ONLY = ["-DBUILD_TESTING=OFF", "-DPARKA_BUILD_EXAMPLES=OFF"]

CONSUMER_LISTS = (PROJECTS / "consumer/CMakeLists.txt").read_text()
CONSUMER_LINE = str(3 * sum(range(100 * 100)))

Word = str | Path
Environment = Mapping[str, Word] | None


def attempt(*command: Word, env: Environment = None, cwd: Path | None = None) -> tuple[int, str]:
    """The command's exit status, and all that it printed."""
    inherited = {name: value for name, value in os.environ.items() if "PARKA_" not in name}
    done = subprocess.run(
        command,
        env={**inherited, "LC_ALL": "C", **(env or {})},
        cwd=cwd,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    return done.returncode, done.stdout


def run(*command: Word, env: Environment = None, cwd: Path | None = None) -> str:
    status, output = attempt(*command, env=env, cwd=cwd)
    assert status == 0, f"{subprocess.list2cmdline(command)} gave {status}:\n{output}"
    return output


def refusal(*command: Word, env: Environment = None) -> str:
    """What a command that must fail prints, as one line."""
    status, output = attempt(*command, env=env)
    assert status > 0, f"{subprocess.list2cmdline(command)} gave {status}:\n{output}"
    return " ".join(output.split())


def build(source: Path, folder: Path, *options: str, env: Environment = None) -> Path:
    output = run("cmake", "-S", source, "-B", folder, *options, env=env)
    output += run("cmake", "--build", folder, env=env)
    assert "warning" not in output.lower().replace("parka_warnings", ""), output
    return folder


@functools.cache
def built(compiler: str = "gcc", shared: bool = False, gpus: bool = False) -> Path:
    """A build of Parka, with its installation in `prefix`. All test processes share it."""
    name = f"parka-{compiler}-{'shared' if shared else 'static'}{'-gpus' if gpus else ''}"
    WORK.mkdir(parents=True, exist_ok=True)
    with (WORK / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        folder = build(
            SOURCE,
            WORK / name,
            f"-DCMAKE_C_COMPILER={compiler}",
            f"-DBUILD_SHARED_LIBS={shared}",
            "-DPARKA_ENABLE_OPENMP=ON",
            "-DPARKA_ALLOW_OLD_COMPILER=ON",  # for the GPU machine's tests
            *LIBRARY_ONLY,
            *(["-DCMAKE_HIP_ARCHITECTURES=gfx90a"] if gpus else HOST_ONLY),
        )
        run("cmake", "--install", folder, "--prefix", folder / "prefix")
    return folder


def installed(compiler: str = "gcc", shared: bool = False, gpus: bool = False) -> Path:
    return built(compiler, shared, gpus) / "prefix"


def pkg_config_path(prefix: Path) -> dict[str, Path]:
    return {"PKG_CONFIG_PATH": next(prefix.glob("lib*/**/pkgconfig"))}


def pkg_config(prefix: Path, *questions: str) -> list[str]:
    return shlex.split(run("pkg-config", *questions, "parka", env=pkg_config_path(prefix)))


def gpu_spaces(prefix: Path) -> list[str]:
    return [space for space in built_spaces(prefix) if space in ("cuda", "hip")]


def built_spaces(prefix: Path) -> list[str]:
    lines = next(prefix.rglob("parka.pc")).read_text().splitlines()
    return next(line for line in lines if line.startswith("spaces=")).partition("=")[2].split()


def usable_spaces(prefix: Path) -> list[str]:
    drivers = {"cuda": Path("/dev/nvidiactl"), "hip": Path("/dev/kfd")}
    return [s for s in built_spaces(prefix) if s not in drivers or drivers[s].exists()]


@functools.cache
def vector_levels() -> dict[str, int]:
    """The bytes in a vector at each level that this processor has, the best one last."""
    features = Path("/proc/cpuinfo").read_text().split()
    wider = [("avx2", "avx2", 32), ("avx512", "avx512vl", 64)]
    return {"baseline": 16} | {name: size for name, needs, size in wider if needs in features}


class Case(unittest.TestCase):
    """A test with an empty folder of its own, which stays for a look after a failure."""

    def setUp(self) -> None:
        self.folder = WORK / self.id()
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)

    def consume(self, source: Path, prefix: Path, *options: str, name: str = "build") -> Path:
        """Builds a project against an installed Parka, with strict warnings."""
        return build(
            source,
            self.folder / name,
            f"-DCMAKE_PREFIX_PATH={prefix}",
            f"-DCMAKE_C_FLAGS=-std=c11 {' '.join(STRICT)}",
            *options,
        )

    def project(self, files: Mapping[str, str], name: str = "source") -> Path:
        """A copy of the consumer project, with these files replaced."""
        source = shutil.copytree(PROJECTS / "consumer", self.folder / name)
        for file, text in files.items():
            (source / file).write_text(text)
        return source

    def expect(self, program: Path, spaces: list[str], line: str, env: Environment = None) -> None:
        """On each space, the program prints the space's name and then `line`."""
        self.assertIn("serial", spaces)
        for space in spaces:
            output = run(program, env={"PARKA_SPACE": space, **(env or {})})
            self.assertEqual(output, f"{space} {line}\n")
