#!/usr/bin/env python3
"""Runs the benchmarks on each GPU space, on all host threads and on one, and times start-up."""

import argparse
import json
import os
import statistics
import subprocess
import sys
from pathlib import Path

NO_DEVICE = 77
STARTS = 5
BOUND = {"OMP_PROC_BIND": "spread", "OMP_PLACES": "threads"}
ONE_THREAD = {"PARKA_SPACE": "openmp", "OMP_NUM_THREADS": "1", **BOUND}
RUNS = {
    "cuda": {"PARKA_SPACE": "cuda"},
    "hip": {"PARKA_SPACE": "hip"},
    "openmp": {"PARKA_SPACE": "openmp", **BOUND},
    "openmp-1": ONE_THREAD,
    "openmp-1-avx2": {**ONE_THREAD, "PARKA_VECTOR_LEVEL": "avx2"},
    "openmp-1-baseline": {**ONE_THREAD, "PARKA_VECTOR_LEVEL": "baseline"},
}


def time_startup(programs: Path, space: str, environment: dict[str, str]) -> dict[str, float]:
    """The median microseconds from main to the first finished kernel, for each form."""
    forms = {"parka": programs / "parka-startup", "hand": programs / f"parka-startup-{space}"}
    times: dict[str, list[float]] = {form: [] for form in forms if forms[form].exists()}
    for _ in range(STARTS):
        for form, samples in times.items():
            samples.append(float(subprocess.check_output([forms[form]], env=environment)))
    return {form: statistics.median(samples) for form, samples in times.items()}


def run(name: str, programs: Path, results: Path, options: list[str]) -> bool:
    """Returns whether nothing failed. Hardware that is absent is no failure."""
    environment = os.environ | RUNS[name]
    output = results / f"{name}.json"
    output.unlink(missing_ok=True)
    print(f"\n== {name}", flush=True)
    command = [str(programs / "parka-bench"), "--json", str(output), *options]
    if "PARKA_VECTOR_LEVEL" in RUNS[name]:
        command.append("--core")
    status = subprocess.run(command, env=environment, check=False).returncode
    if status == 0 and name == RUNS[name]["PARKA_SPACE"]:
        startup = time_startup(programs, name, environment)
        print("Start-up in microseconds:", ", ".join(f"{k} {v:.0f}" for k, v in startup.items()))
        report = json.loads(output.read_text()) | {"startup_microseconds": startup}
        output.write_text(json.dumps(report, indent=1) + "\n")
    return status in (0, NO_DEVICE)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, epilog="Other arguments go to parka-bench.", allow_abbrev=False
    )
    parser.add_argument("programs", type=Path, help="the folder that holds parka-bench")
    parser.add_argument("results", type=Path, help="the folder for a JSON file per run")
    parser.add_argument("--only", action="append", choices=RUNS, help="may be repeated")
    given, options = parser.parse_known_args()
    programs = given.programs.resolve()
    if not (programs / "parka-bench").is_file():
        parser.error(f"{programs} has no parka-bench: build with -DPARKA_BUILD_BENCHMARKS=ON")
    given.results.mkdir(parents=True, exist_ok=True)
    failed = [n for n in given.only or RUNS if not run(n, programs, given.results, options)]
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
