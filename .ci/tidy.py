#!/usr/bin/env python3
"""Runs clang-tidy on every source of the given Ninja builds, each once, and on the device code."""

import json
import os
import shlex
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TIDY = "clang-tidy-22"
# Debian's HIP headers use built-ins that clang 22 has dropped.
HIP_TIDY = "clang-tidy-14"
# The builds are GCC's, and may tune passes that clang lacks.
OPTIONS = ["--quiet", "--extra-arg=-Wno-ignored-optimization-argument"]

NOT_FOR_DEVICE_CODE = (
    # Much of it is also C.
    "readability-qualified-auto",
    # The emulator registers each kernel with an initialiser.
    "bugprone-throwing-static-initialization",
    "cert-err58-cpp",
    # To clang, threadIdx.x is a static member.
    "readability-static-accessed-through-instance",
    # Offsets within a block stay in 32 bits, which saves registers.
    "bugprone-implicit-widening-of-multiplication-result",
)
DEVICE_OPTIONS = ["--header-filter=/backends/", f"--checks=-{',-'.join(NOT_FOR_DEVICE_CODE)}"]


def host_jobs(builds: list[Path]) -> Iterator[list[str]]:
    sources: dict[str, Path] = {}
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            path = Path(entry["file"])
            if path.suffix != ".f90" and not path.is_relative_to(ROOT / "build"):
                sources.setdefault(entry["file"], build)
    for source, build in sources.items():
        yield [TIDY, f"-p={build}", source]
    includes = [f"-I{ROOT / folder}" for folder in ("core/src", "backends/host")]
    for path in ROOT.glob("tests/projects/**/*.c"):
        yield [TIDY, str(path), "--", *includes]


def device_jobs(build: Path) -> Iterator[list[str]]:
    """The library's own GPU sources, which between them include every device header."""
    rules = subprocess.check_output(["ninja", "-C", build, "-t", "compdb", "CUSTOM_COMMAND"])
    for command in {entry["command"] for entry in json.loads(rules)}:
        if "/parka_kernels/parka/" in command and ".hip.o" in command:
            words = shlex.split(command)
            flags = words[words.index("-x") : words.index("-MD")]
            tidy = TIDY
            if "hip" in flags:
                tidy = HIP_TIDY
                flags += ["--cuda-host-only", "-nogpulib"]
            yield [tidy, *DEVICE_OPTIONS, words[words.index("-c") + 1], "--", *flags]


def passes(job: list[str]) -> bool:
    tidy, *arguments = job
    done = subprocess.run([tidy, *OPTIONS, *arguments], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout or done.stderr, end="", flush=True)
    return done.returncode == 0


def main() -> int:
    builds = [Path(argument) for argument in sys.argv[1:]]
    jobs = [*host_jobs(builds), *(job for build in builds for job in device_jobs(build))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = sum(pool.map(passes, jobs))
    print(f"clang-tidy: {passed} passed, {len(jobs) - passed} failed")
    return passed != len(jobs)


if __name__ == "__main__":
    sys.exit(main())
