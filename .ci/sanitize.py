#!/usr/bin/env python3
"""Runs a build's CUDA tests under one of compute-sanitizer's tools, side by side."""

import argparse
import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

SKIPPED, FINDING = 77, 99


def check(test: dict[str, Any], options: argparse.Namespace) -> str:
    """Runs one of ctest's tests, and returns "passed", "failed" or "skipped"."""
    properties = {entry["name"]: entry["value"] for entry in test["properties"]}
    environment = os.environ | dict(pair.split("=", 1) for pair in properties["ENVIRONMENT"])
    environment |= {"PARKA_TEST_SMALL": "1", "PARKA_TEST_SERIALIZED": "1"}
    # A script's children do the work.
    is_script = not Path(test["command"][0]).is_relative_to(options.build.resolve())
    command = [
        "compute-sanitizer",
        f"--tool={options.tool}",
        f"--error-exitcode={FINDING}",
        f"--target-processes={'all' if is_script else 'application-only'}",
        "--require-cuda-init=no",
        "--report-api-errors=no",  # Some tests run out of memory on purpose.
        *test["command"],
    ]
    log = options.build / options.tool / f"{test['name']}.log"
    start = time.monotonic()
    with log.open("w") as output:
        process = subprocess.Popen(
            command,
            cwd=properties["WORKING_DIRECTORY"],
            env=environment,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            status = process.wait(options.timeout)
        except subprocess.TimeoutExpired:
            os.killpg(process.pid, signal.SIGKILL)
            status = process.wait()
            print(f"\nStopped after {options.timeout} s", file=output)
    text = log.read_text(errors="replace")
    may_fail = "WILL_FAIL" in properties or "PASS_REGULAR_EXPRESSION" in properties
    is_clean = "SUMMARY: 0 " in text and (status == 0 or (may_fail and 0 < status != FINDING))
    verdict = "skipped" if status == SKIPPED else "passed" if is_clean else "failed"
    print(f"{test['name']:40} {verdict:8}{time.monotonic() - start:5.0f} s", flush=True)
    if verdict == "failed":
        print(*text.splitlines()[-12:], f"(all of it is in {log})", sep="\n", flush=True)
    return verdict


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("tool", choices=["memcheck", "racecheck", "synccheck", "initcheck"])
    parser.add_argument("--only", default=".", help="a regular expression for the tests' names")
    parser.add_argument("--timeout", type=int, default=120, help="seconds for each test")
    options = parser.parse_args()
    # The profiling tests count vendor ranges and memory, to both of which the sanitizer adds.
    selection = ["-L", "^cuda$", "-LE", "mpi", "-E", "^profiling", "-R", options.only]
    listing = ["ctest", "--test-dir", options.build, "--show-only=json-v1", *selection]
    tests = json.loads(subprocess.check_output(listing))["tests"]
    (options.build / options.tool).mkdir(exist_ok=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        verdicts = list(pool.map(lambda test: check(test, options), tests))
    counts = (f"{verdicts.count(word)} {word}" for word in ("passed", "failed", "skipped"))
    print(f"{options.tool}: {', '.join(counts)}")
    return "failed" in verdicts or "passed" not in verdicts


if __name__ == "__main__":
    sys.exit(main())
