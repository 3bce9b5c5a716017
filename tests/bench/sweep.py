#!/usr/bin/env python3
"""Runs every command on every shape of make_shape.py, at one size and at ten times that, and prints what grows
faster than it should. It measures CPU time, so that both cores can be used."""

import argparse
import fnmatch
import math
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import make_shape

MOST_GROWTH = 15
MEMORY_CAP = 12 << 30  # Of addresses: parsing JSON reserves many times what it uses.
COMMANDS = {
    "check": "check",
    "graph": "graph",
    "plan": "plan",
    "simulate": "simulate",
    "json": "simulate --json --junctions",
    "review": "review",
    "remedy": "remedy --json",
    "svg": "export -o out.svg",
    "unfolded": "export --fold none -o out.svg",
    "comment": "export -o out.md",
    "page": "export -o out.html",
    "film": "export --animate -o out.svg",
}


@dataclass
class Cost:
    seconds: float
    megabytes: float
    output_bytes: int
    was_stopped: bool


@dataclass
class Pair:
    shape: str
    command: str
    input_growth: float
    small: Cost
    large: Cost

    def time_growth(self) -> float:
        return self.large.seconds / self.small.seconds

    def growth(self) -> float:
        return max(self.time_growth(), self.large.megabytes / self.small.megabytes)

    def is_within_bounds(self) -> bool:
        output_growth = self.large.output_bytes / max(self.small.output_bytes, 1)
        allowed = MOST_GROWTH * max(1, self.input_growth / 10, output_growth / 10)
        return not self.large.was_stopped and self.growth() <= allowed

    def row(self) -> str:
        stopped = ", stopped" if self.large.was_stopped else ""
        verdict = "" if self.is_within_bounds() else ", too much"
        return (f"| {self.shape} | {self.command} | {self.small.seconds:.2f} s, {self.small.megabytes:.0f} MB "
                f"| {self.large.seconds:.2f} s, {self.large.megabytes:.0f} MB{stopped} | {self.growth():.1f}{verdict} |")


def measure(call: list[str], folder: Path, most_seconds: int) -> Cost:
    def limit() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (most_seconds, most_seconds))
        resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))

    # GNU time stands between, or the peak of memory would be that of this script, from which the call is forked.
    with (folder / "out.txt").open("wb") as output:
        timed = ["time", "--quiet", "--format", "%M", "--output", "peak", *call]
        process = subprocess.Popen(timed, cwd=folder, stdout=output, stderr=output, preexec_fn=limit)
        _, status, usage = os.wait4(process.pid, 0)
    written = 0
    for path in folder.glob("out.*"):
        written += path.stat().st_size
        path.unlink()
    megabytes = int((folder / "peak").read_text()) / 1024
    return Cost(usage.ru_utime + usage.ru_stime, megabytes, written, os.waitstatus_to_exitcode(status) > 1)


def median_of(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.seconds)[len(costs) // 2]


def write_shape(shape: str, size: int, folder: Path) -> tuple[list[str], int]:
    """Gives the arguments that open it, and its bytes."""
    files = make_shape.make(shape, size, random.Random(1))
    assert files is not None
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return make_shape.arguments_for(files, folder), sum(map(len, files.values()))


def sweep_shape(shape: str, options: argparse.Namespace) -> list[Pair]:
    pairs = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        small_size, large_size = options.size, 10 * options.size
        if shape == "state-layers":  # Its file grows with the square of N, so these give ten entries a resource.
            small_size, large_size = math.isqrt(100 * small_size), math.isqrt(100 * large_size)
        small_input, small_bytes = write_shape(shape, small_size, folder / "small")
        large_input, large_bytes = write_shape(shape, large_size, folder / "large")
        input_growth = large_bytes / small_bytes
        if shape == "tf-tree":  # Its few lines expand to the power of two that is nearest.
            input_growth = 2 ** (round(math.log2(large_size)) - round(math.log2(small_size)))
        for command in options.commands:
            call = [str(options.program), *COMMANDS[command].split()]
            smalls: list[Cost] = []
            larges: list[Cost] = []
            # One run may be off by half on a shared machine, so a pair that fails is judged by the median of more.
            for runs in (1, 3):
                while len(smalls) < runs:
                    smalls.append(measure(call + small_input, folder, options.seconds))
                    larges.append(measure(call + large_input, folder, options.seconds))
                pair = Pair(shape, command, input_growth, median_of(smalls), median_of(larges))
                if pair.is_within_bounds() or pair.large.was_stopped:
                    break
            pairs.append(pair)
    return pairs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=lambda path: Path(path).resolve())
    parser.add_argument("shapes", nargs="*", default=["*"], help="patterns, such as 'plan-*'")
    parser.add_argument("--size", type=int, default=10_000, help="the smaller of the two")
    parser.add_argument("--seconds", type=int, default=60, help="after which a call is stopped")
    parser.add_argument("--commands", type=lambda text: text.split(","), default=list(COMMANDS))
    parser.add_argument("--all", action="store_true", help="print every pair")
    options = parser.parse_intermixed_args()
    if not shutil.which("time"):
        parser.error("GNU time is missing")

    known = [f"{form}-{graph.__name__}" for form in make_shape.FORMATS for graph in make_shape.GRAPHS]
    known += make_shape.SPECIAL
    shapes = [shape for shape in known if any(fnmatch.fnmatch(shape, pattern) for pattern in options.shapes)]
    pairs: list[Pair] = []
    with ProcessPoolExecutor() as pool:
        for of_shape in pool.map(sweep_shape, shapes, [options] * len(shapes)):
            pairs += of_shape
            for pair in of_shape:
                if options.all or not pair.is_within_bounds():
                    print(pair.row(), file=sys.stderr, flush=True)

    within = sum(pair.is_within_bounds() for pair in pairs)
    growths = sorted(pair.time_growth() for pair in pairs)
    slowest = max(pairs, key=lambda pair: pair.large.seconds)
    print(f"| {len(shapes)} shapes and {len(options.commands)} commands, from {options.size} to {10 * options.size} "
          f"| {within} of {len(pairs)} grow at most {MOST_GROWTH} times; median {growths[len(growths) // 2]:.1f}, "
          f"most {growths[-1]:.1f}; the slowest is {slowest.large.seconds:.1f} s ({slowest.command} of {slowest.shape}) |")


if __name__ == "__main__":
    main()
