"""Profiles the scenes of profiled.c on $PARKA_SPACE: test_profiling.py PROFILED LISTENER..."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path
from typing import Any

PROFILED, KOKKOS_LISTENER, *RANGE_LISTENERS = sys.argv[1:]
SPACE = os.environ["PARKA_SPACE"]
MEMORY = "device" if SPACE in ("cuda", "hip") else "host"

# Scenes exit with async queues still open, and libomp never joins their threads.
os.environ["TSAN_OPTIONS"] = os.environ.get("TSAN_OPTIONS", "") + " report_thread_leaks=0"

Event = dict[str, Any]


def play(*scene: str | bytes, status: int = 0, **env: str) -> subprocess.CompletedProcess[str]:
    done = subprocess.run(
        [PROFILED, *scene], env={**os.environ, **env}, capture_output=True, errors="replace"
    )
    assert done.returncode == status, f"{scene} gave {done.returncode}: {done.stderr}"
    return done


class Summary:
    def __init__(self, text: str) -> None:
        times, memory = text[text.index("parka: profile") :].split("\n\n")
        self.calls: dict[tuple[str, ...], int] = {}
        self.milliseconds: dict[str, float] = {}
        self.memory: dict[tuple[str, ...], list[int]] = {}
        for words in (line.split(maxsplit=6) for line in times.splitlines()[2:]):
            self.calls[tuple(words[4:])] = int(words[0])
            self.milliseconds[words[6]] = float(words[1])
        for words in (line.split(maxsplit=5) for line in memory.splitlines()[1:]):
            self.memory[tuple(words[4:])] = [int(word) for word in words[:4]]


def tracks(events: list[Event]) -> dict[str, list[Event]]:
    names = {e["tid"]: e["args"]["name"] for e in events if e["name"] == "thread_name"}
    return {
        name: [e for e in events if e["ph"] == "X" and e["tid"] == tid]
        for tid, name in names.items()
    }


def end(event: Event) -> float:
    return float(event["ts"] + event["dur"])


class Profiling(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def profile(self, *scene: str | bytes, status: int = 0) -> tuple[Summary, list[Event]]:
        trace = self.folder / "My Trace.json"
        done = play(*scene, status=status, PARKA_PROFILE=f"Summary,TRACE:{trace}")
        self.assertEqual(done.stderr.count("parka: profile"), 1)
        self.done = done
        return Summary(done.stderr), json.loads(trace.read_bytes().decode())

    def assert_in_turn(self, track: list[Event]) -> None:
        for earlier, later in itertools.pairwise(track):
            self.assertLessEqual(end(earlier), later["ts"] + 0.01)

    def test_off_prints_nothing(self) -> None:
        for value in ("", "OFF"):
            done = play("tour", PARKA_PROFILE=value)
            self.assertEqual(done.stdout + done.stderr, "")

    def test_counts_calls_memory_and_leaks(self) -> None:
        summary, _ = self.profile("tour")
        self.assertGreater(summary.calls.pop(("caller", "wait", "wait")), 0)
        if MEMORY == "device":
            self.assertEqual(summary.calls.pop((SPACE, "memset", "memset")), 1)
        expected = {
            (SPACE, "kernel", "fill"): 4,
            (SPACE, "kernel", "add_up"): 1,
            (SPACE, "kernel", "count_up"): 1,
            (SPACE, "copy", "copy"): 1,
            (SPACE, "graph", "graph"): 2,
            ("caller", "region", "whole"): 1,
            ("caller", "region", "side"): 1,
        }
        self.assertEqual(summary.calls, expected)
        memory = {
            (MEMORY, "cells"): [2, 16000, 0, 0],
            (MEMORY, "side"): [1, 16000, 1, 16000],
            (MEMORY, "(all)"): [3, 32000, 1, 16000],
        }
        self.assertEqual(summary.memory, memory)

    def test_each_queue_has_a_track(self) -> None:
        _, events = self.profile("tour")
        found = tracks(events)
        names = [e["name"] for e in found["default"]]
        self.assertEqual(names, [*["fill"] * 3, "add_up", "count_up", "copy", "graph", "graph"])
        self.assertEqual(found["side"][-1]["name"], "fill")
        self.assert_in_turn(found["default"])
        self.assertEqual(found["default"][5]["args"], {"bytes": 8000})
        whole = next(e for e in found["thread 0"] if e["name"] == "whole")
        self.assertLessEqual(whole["ts"], found["default"][0]["ts"])
        levels = [e["args"]["bytes"] for e in events if e["ph"] == "C"]
        self.assertEqual(levels, [8000, 16000, 32000, 24000, 16000])

    def test_labels_stay_text(self) -> None:
        label = 'a"},{\\ \n\t%s%n é€😀'.encode() + b"\xff\xed\xa0\x80\xc0\xaf\xe2\x82"
        summary, events = self.profile("tour", label)
        expected = 'a"},{\\ \n\t%s%n é€😀' + "\ufffd" * 8
        self.assertIn(expected, tracks(events))
        kinds = {e["cat"] for e in events if e["name"] == expected}
        self.assertEqual(kinds, {"allocate", "region"})
        self.assertEqual(len(summary.memory), 3)

    def test_work_is_timed_when_it_runs_not_when_it_is_submitted(self) -> None:
        summary, events = self.profile("relay")
        (nap,), (fill,) = tracks(events)["first"], tracks(events)["second"]
        # The nap is 30 ms, and the tracks' clocks may differ a little.
        self.assertGreater(summary.milliseconds["callback"], 25)
        self.assertGreater(fill["ts"], nap["ts"] + 15000)

    def test_profiling_adds_no_wait(self) -> None:
        summary, _ = self.profile("blocked")
        self.assertEqual(summary.calls[SPACE, "kernel", "fill"], 11)

    def test_threads_lose_nothing(self) -> None:
        summary, events = self.profile("threads")
        self.assertEqual(summary.calls[SPACE, "kernel", "fill"], 400)
        self.assertEqual(summary.calls["caller", "region", "worker"], 4)
        self.assertEqual(len(tracks(events)["shared"]), 200)
        self.assert_in_turn(tracks(events)["shared"])

    def test_a_long_run_does_not_grow(self) -> None:
        summary, events = self.profile("long_run")
        self.assertLess(int(self.done.stdout), 200_000)
        regions = [calls for key, calls in summary.calls.items() if key[1] == "region"]
        self.assertEqual(sum(regions), 10000)
        self.assertLessEqual(len(regions), 4097)
        self.assertEqual(Counter(e.get("cat") for e in events)["kernel"], 10000)

    def test_every_ending_gives_whole_reports(self) -> None:
        for scene, status, row, calls in (
            ("with_a_child", 0, ("serial", "kernel", "fill"), 1),
            ("finished_early", 0, (SPACE, "kernel", "fill"), 2),
            ("only_a_region", 0, ("caller", "region", "alone"), 1),
            ("failing", 1, (SPACE, "kernel", "fill"), 1),
        ):
            with self.subTest(scene):
                summary, events = self.profile(scene, status=status)
                self.assertEqual(summary.calls[row], calls)
                self.assertEqual(Counter(e["name"] for e in events)[row[2]], calls)
        self.assertIn("'cells' is freed already", self.done.stderr)
        self.assertEqual(summary.memory[MEMORY, "cells"], [1, 8000, 0, 0])

    def test_each_rank_has_a_file(self) -> None:
        folder = self.folder / "run.d"
        folder.mkdir()
        for given, written in (("a.b.json", "a.b.12.json"), ("bare", "bare.12")):
            done = play(
                "only_a_region",
                PARKA_PROFILE=f"trace:{folder / given},summary",
                MPI_LOCALRANKID="0",
                PMI_RANK="12",
            )
            self.assertIn("profile of rank 12", done.stderr)
            title = json.loads((folder / written).read_text())[0]["args"]["name"]
            self.assertEqual(title, "profiled, rank 12")

    def test_bad_settings_are_errors(self) -> None:
        for value in ("sumary", "trace", "trace:", "summary,", "1"):
            text = play("only_a_region", status=1, PARKA_PROFILE=value).stderr
            self.assertIn(f"'{value}', and the valid values are off, summary, trace:FILE", text)
        missing = self.folder / "missing" / "x"
        text = play("tour", status=1, PARKA_PROFILE=f"trace:{missing}").stderr
        self.assertIn(f"cannot write the trace '{missing}': No such file", text)
        text = play("tour", status=1, KOKKOS_TOOLS_LIBS=str(missing)).stderr
        self.assertIn(f"KOKKOS_TOOLS_LIBS: cannot load {missing}", text)
        text = play("only_a_region", PARKA_PROFILE="trace:/dev/full").stderr
        self.assertIn("the trace '/dev/full' is incomplete", text)

    def test_a_kokkos_tool_hears_everything(self) -> None:
        lines = play("tour", KOKKOS_TOOLS_LIBS=f"{KOKKOS_LISTENER};next.so").stdout.splitlines()
        self.assertEqual(lines[:2], ["init 0 20240906", "push whole"])
        self.assertEqual(lines[-1], "finalize")
        heard = [line.split() for line in lines]
        begun = [words[1:] for words in heard if words[0] == "begin"]
        self.assertEqual([w[:2] for w in begun], [w[1:] for w in heard if w[0] == "end"])
        device = str(["serial", "openmp", "cuda", "hip"].index(SPACE))
        self.assertEqual({words[3] for words in begun}, {device})
        counts = Counter((words[0], words[2]) for words in begun)
        self.assertEqual(counts["parallel_for", "fill"], 4)
        self.assertEqual(counts["parallel_reduce", "add_up"], 1)
        self.assertGreater(counts["fence", "wait"], 0)
        cells, spare, _ = (words[1:] for words in heard if words[0] == "allocate")
        space = {"cuda": "Cuda", "hip": "HIP"}.get(SPACE, "Host")
        self.assertEqual(cells[:3], [space, "cells", "8000"])
        self.assertEqual([words[1:] for words in heard if words[0] == "deallocate"], [cells, spare])
        copy = lines.index(f"copy {space} cells {spare[3]} {space} cells {cells[3]} 8000")
        self.assertEqual(lines[copy + 1], "copied")
        self.assertEqual(lines.count("pop"), 2)

    def test_a_kokkos_tool_gets_fences_unless_it_declines(self) -> None:
        play("blocked", KOKKOS_TOOLS_LIBS=KOKKOS_LISTENER, LISTENER_WITHOUT_FENCES="1")
        trace = self.folder / "fenced.json"
        play("relay", KOKKOS_TOOLS_LIBS=KOKKOS_LISTENER, PARKA_PROFILE=f"trace:{trace}")
        found = tracks(json.loads(trace.read_text()))
        # Unfenced, the caller would reach its one wait as the nap begins.
        self.assertGreater(found["thread 0"][0]["ts"], found["first"][0]["ts"] + 15000)

    def test_a_vendors_profiler_hears_ranges(self) -> None:
        if not RANGE_LISTENERS:
            text = play("only_a_region", status=1, PARKA_PROFILE="ranges").stderr
            self.assertIn("need a GPU build", text)
        for listener in RANGE_LISTENERS:
            if "nvtx" in Path(listener).name:
                env = {"NVTX_INJECTION64_PATH": listener}
            else:
                folders = f"{Path(listener).parent}:{os.environ.get('LD_LIBRARY_PATH', '')}"
                env = {"PARKA_PROFILE": "ranges", "LD_LIBRARY_PATH": folders}
            lines = play("tour", status=0, **env).stdout.splitlines()
            self.assertEqual(lines[0], "push whole")
            self.assertEqual(lines.count("push fill"), 4)
            self.assertEqual(2 * lines.count("pop"), len(lines))


if __name__ == "__main__":
    if subprocess.run([PROFILED, "probe"]).returncode == 77:
        sys.exit(77)
    unittest.main(argv=sys.argv[:1])
