#!/usr/bin/env python3
"""Draws Parka's speed against the other forms, with a panel for each result file."""

import argparse
import json
from dataclasses import dataclass
from pathlib import Path

import matplotlib.pyplot as plt
from matplotlib.axes import Axes

RIVALS = {"kokkos": ("tuned Kokkos", "#0072b2", "o"), "hand": ("hand-written", "#d55e00", "D")}


@dataclass
class Panel:
    title: str
    speedups: dict[str, dict[str, float]]  # by case, then by rival


def read_panel(path: Path, with_extras: bool) -> Panel:
    report = json.loads(path.read_bytes())
    title = report["device"]
    if report["space"] in ("serial", "openmp"):
        threads = int(report["threads"])
        title = f"{threads} CPU thread{'s' * (threads > 1)}, {report['architecture']}"
    speedups = {
        case["name"]: {r: case[r]["parka_speedup"] for r in RIVALS if "parka_speedup" in case[r]}
        for case in report["cases"]
        if with_extras or case["core"]
    }
    if not any(speedups.values()):
        raise ValueError("it has no timings to compare")
    return Panel(title, speedups)


def draw(axes: Axes, panel: Panel) -> None:
    for rival, (label, colour, marker) in RIVALS.items():
        rows = {row: by[rival] for row, by in enumerate(panel.speedups.values()) if rival in by}
        if rows:
            axes.plot(list(rows.values()), list(rows), marker, color=colour, ms=5, label=label)
    axes.set_yticks(range(len(panel.speedups)), list(panel.speedups), fontsize=9)
    axes.set_ylim(len(panel.speedups) - 0.5, -0.5)
    axes.set_title(panel.title, loc="left", fontsize=11)
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter(
        lambda ratio, _: f"{ratio:g}" if ratio >= 1 else f"1/{1 / ratio:g}"
    )
    axes.tick_params(labelbottom=True)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.grid(color="0.9")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path, nargs="+", help="JSON files from parka-bench")
    parser.add_argument("--output", "-o", type=Path, required=True, help="an .svg or .png file")
    parser.add_argument("--all", action="store_true", help="draw more than the core cases")
    given = parser.parse_args()
    panels = []
    for path in given.results:
        try:
            panels.append(read_panel(path, given.all))
        except KeyError as key:
            parser.error(f"{path} is not the results of parka-bench: it lacks {key}")
        except (OSError, ValueError, TypeError) as error:
            parser.error(f"cannot read {path} as the results of parka-bench: {error}")

    heights = [len(panel.speedups) + 2 for panel in panels]
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "parka"})
    figure = plt.figure(figsize=(8, 0.2 * sum(heights) + 1), layout="constrained")
    grid = figure.subplots(len(panels), sharex=True, squeeze=False, height_ratios=heights)
    for axes, panel in zip(grid[:, 0], panels, strict=True):
        draw(axes, panel)
    entries = max((axes.get_legend_handles_labels() for axes in grid.flat), key=lambda e: len(e[0]))
    figure.legend(*entries, title="Compared with", loc="outside upper right", ncols=len(RIVALS))
    grid[-1, 0].set_xlabel("Parka's relative speed (right of 1, Parka is faster)")
    figure.savefig(given.output, metadata={"Date": None})


if __name__ == "__main__":
    main()
