#!/usr/bin/env python3
"""Measures the CPU time to compile and link a small program with Parka, and with Kokkos."""

import argparse
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

PROJECTS = Path(__file__).resolve().parent / "compile_time"
REPEATS = 3


def cmake(*arguments: str | Path) -> float:
    """Runs CMake, and returns the CPU seconds of it and all that it started."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(["cmake", *arguments], stdout=subprocess.PIPE, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stdout)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def build_seconds(project: Path, prefix: Path) -> float:
    with tempfile.TemporaryDirectory() as build:
        options = ["-GNinja", "-DCMAKE_BUILD_TYPE=Release", f"-DCMAKE_PREFIX_PATH={prefix}"]
        cmake("-S", project, "-B", build, *options)
        return statistics.median(cmake("--build", build, "--clean-first") for _ in range(REPEATS))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parka", type=Path, help="where Parka is installed")
    parser.add_argument("kokkos", type=Path, nargs="?", help="a Kokkos for the same hardware")
    prefixes = {name: path for name, path in vars(parser.parse_args()).items() if path}
    seconds = {}
    for name, prefix in prefixes.items():
        seconds[name] = build_seconds(PROJECTS / name, prefix.resolve())
        print(f"{name}: {seconds[name]:.2f} CPU seconds", flush=True)
    if "kokkos" in seconds:
        print(f"Kokkos takes {seconds['kokkos'] / seconds['parka']:.1f} times as long")


if __name__ == "__main__":
    main()
