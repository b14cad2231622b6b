"""Tests parka-info: test_info.py PARKA_INFO PARKA_INFO_WITHOUT_CODE BUILT_SPACE..."""

import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

INFO, INFO_WITHOUT_CODE, *BUILT = sys.argv[1:]
SPACES = ["serial", "openmp", "cuda", "hip"]
BEST_HOST = "openmp" if "openmp" in BUILT else "serial"
NO_GPU = {"CUDA_VISIBLE_DEVICES": "", "HIP_VISIBLE_DEVICES": "-1", "PARKA_SPACE": "auto"}


def run(
    *arguments: str, env: dict[str, str] = NO_GPU, program: str = INFO
) -> subprocess.CompletedProcess[str]:
    inherited = {name: value for name, value in os.environ.items() if "PARKA_" not in name}
    return subprocess.run(
        [program, *arguments], env={**inherited, **env}, capture_output=True, text=True
    )


def report(env: dict[str, str]) -> dict[str, Any]:
    done = run("--json", env=env)
    assert done.returncode == 0, done.stderr
    return dict(json.loads(done.stdout))


class Info(unittest.TestCase):
    def test_the_table_the_json_and_the_exit_status_agree_on_this_machine(self) -> None:
        spaces = report({})["spaces"]
        rows = [line.split() for line in run(env={}).stdout.splitlines()]
        self.assertEqual(list(spaces), SPACES)
        for name, space in spaces.items():
            self.assertEqual(space["status"] == "not-built", name not in BUILT)
            code = {"usable": 0, "not-built": 2, "no-device": 3, "no-code": 4}[space["status"]]
            done = run("--require", name.upper(), env={})
            self.assertEqual((done.returncode, done.stdout), (code, ""))
            self.assertEqual(done.stderr, f"parka-info: {space['reason']}\n" if code else "")
            expected = [
                [name, str(device["device"]), device["status"], device["architecture"]]
                for device in space["devices"]
            ] or [[name, "-", space["status"], name]]
            self.assertEqual([row[:4] for row in rows if row[:1] == [name]], expected)

    def test_the_host_is_described(self) -> None:
        found = report({**NO_GPU, "PARKA_VECTOR_LEVEL": "Baseline", "OMP_NUM_THREADS": "3"})
        (host,) = found["spaces"][BEST_HOST]["devices"]
        self.assertEqual((host["architecture"], host["vector_bytes"]), ("baseline", 16))
        self.assertEqual(host["processors"], 3 if BEST_HOST == "openmp" else 1)
        pages = os.sysconf("SC_PHYS_PAGES")
        self.assertEqual(host["memory_bytes"], pages * os.sysconf("SC_PAGESIZE"))
        self.assertEqual(run("--version").stdout, f"parka-info {found['version']}\n")

    def test_without_a_gpu_auto_is_the_cpu_and_a_named_gpu_is_refused(self) -> None:
        self.assertEqual(report(NO_GPU)["default"], {"space": BEST_HOST, "device": 0})
        for gpu in ("cuda", "hip"):
            code, why = (3, "no driver|no device") if gpu in BUILT else (2, "-DPARKA_ENABLE_")
            done = run("--require", gpu, "--require=serial")
            self.assertEqual(done.returncode, code)
            self.assertRegex(done.stderr, f"{gpu} is not .*({why})")
            named = {**NO_GPU, "PARKA_SPACE": gpu}
            self.assertIsNone(report(named)["default"])
            self.assertRegex(run(env=named).stdout, f"default: none: .*{gpu} is not .*({why})")

    def test_no_code_for_the_device(self) -> None:
        done = run("--json", "--require", "cuda", program=INFO_WITHOUT_CODE)
        self.assertEqual(done.returncode, 4)
        cuda = json.loads(done.stdout)["spaces"]["cuda"]
        self.assertEqual(cuda["status"], "no-code")
        self.assertEqual(cuda["reason"], 'test: no code for "this" card')

    def test_bad_usage(self) -> None:
        for arguments in (["--require"], ["--require", "gpu"], ["--jsno"], ["cuda"]):
            done = run(*arguments)
            self.assertEqual((done.returncode, done.stdout), (64, ""), arguments)
            self.assertRegex(done.stderr, "serial, openmp, cuda")
        self.assertIn("Usage: parka-info", run("--help").stdout)

    def test_a_mistyped_variable_lists_the_valid_values(self) -> None:
        for name, valid in (
            ("PARKA_SPACE", "serial, openmp, cuda, hip, auto"),
            ("PARKA_VECTOR_LEVEL", "baseline, avx2, avx512, auto"),
            ("PARKA_DEVICE", "auto, 0, 1"),
            ("PARKA_PROFILE", "off, summary, trace:FILE, ranges"),
        ):
            done = run("--require", "serial", env={**NO_GPU, name: "tpyo"})
            self.assertEqual(done.returncode, 64)
            self.assertIn(f"{name} is 'tpyo', and the valid values are {valid}", done.stderr)
        self.assertEqual(report({**NO_GPU, "PARKA_SPACE": "SeRiAl"})["default"]["space"], "serial")

    def test_a_jobs_trace_is_left_alone(self) -> None:
        with tempfile.TemporaryDirectory() as folder:
            trace = Path(folder, "run.json")
            trace.write_text("[]")
            done = run(env={**NO_GPU, "PARKA_PROFILE": f"summary,trace:{trace}"})
            self.assertEqual((done.returncode, done.stderr, trace.read_text()), (0, "", "[]"))

    def test_a_full_disk_is_a_failure(self) -> None:
        with Path("/dev/full").open("w") as full:
            done = subprocess.run([INFO, "--version"], stdout=full, stderr=subprocess.PIPE)
        self.assertEqual(done.returncode, 1)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
