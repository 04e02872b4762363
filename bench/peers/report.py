"""The table and the chart."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import TypeAlias

from .measure import Result

#: By workload, and then by tool.
Results: TypeAlias = dict[str, dict[str, Result]]


def digits(number: float) -> str:
    """Three significant digits, with no exponent."""
    return f"{number:.0f}" if number >= 100 else f"{number:.3g}"


def _fastest_peer(row: dict[str, Result]) -> tuple[str, float] | None:
    """Its name, and how many times lowroad's time it took."""
    peers = {tool: result.seconds for tool, result in row.items() if tool != "lowroad"}
    name = min(peers, key=peers.__getitem__, default=None)
    if name is None or math.isinf(peers[name]):
        return None
    return name, peers[name] / row["lowroad"].seconds


def _table(results: Results, title: str, cell: Callable[[Result], str], ratios: bool) -> str:
    tools = list(next(iter(results.values())))
    lines = [[title, *tools, *(["times the fastest peer"] if ratios else [])]]
    for name, row in results.items():
        lines.append([name, *(row[tool].remark or cell(row[tool]) for tool in tools)])
        if ratios:
            fastest = _fastest_peer(row)
            lines[-1].append(f"{digits(fastest[1])} ({fastest[0]})" if fastest else "no peer")
    return markdown(lines)


def markdown(lines: list[list[str]]) -> str:
    """A table whose first line is its heading."""
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    lines = [lines[0], ["-" * width for width in widths], *lines[1:]]
    return "\n".join(f"| {' | '.join(map(str.ljust, line, widths))} |" for line in lines)


def tables(results: Results) -> str:
    """Time and peak memory, in Markdown."""
    times = _table(results, "milliseconds", lambda result: digits(result.seconds * 1e3), True)
    peaks = _table(results, "peak MB", lambda result: f"{result.peak_bytes / 1e6:.1f}", False)
    return f"{times}\n\n{peaks}"


def draw_chart(results: Results, title: str, path: Path) -> None:
    """A row for each workload, with a mark for each tool on a logarithmic scale of time."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 1.8 + 0.36 * len(results)), layout="constrained")
    axes = figure.subplots()
    rows = list(results.values())
    for tool, marker in zip(rows[0], "os^vDPX*", strict=False):
        times = [row[tool].seconds * 1e3 for row in rows]
        style = {"color": "#e8242c", "markersize": 9} if tool == "lowroad" else {"alpha": 0.8}
        axes.plot(times, range(len(rows)), marker, label=tool, **style)
        if tool == "lowroad":
            axes.set_prop_cycle(
                color=["#0072b2", "#009e73", "#e69f00", "#56b4e9", "#7b52ab", "#8c6d31", "#444444"]
            )
    for place, row in enumerate(rows):
        if fastest := _fastest_peer(row):
            ours, ratio = row["lowroad"].seconds * 1e3, fastest[1]
            axes.hlines(place, ours, ours * ratio, color="#bbbbbb", zorder=0)
            label = f"{ratio:.0f}x" if ratio >= 10 else f"{ratio:.1f}x"
            axes.text(ours * math.sqrt(ratio), place - 0.08, label, ha="center", va="bottom")
    axes.set(xscale="log", xlabel="milliseconds (less is better)", title=title)
    axes.xaxis.set_major_formatter("{x:g}")
    axes.set_yticks(range(len(rows)), list(results))
    axes.set_ylim(len(rows) - 0.5, -0.8)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=110)
