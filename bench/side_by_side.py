"""Times Spindrift and its rivals on the stress workload, in one run, and checks the ratios."""

import argparse
import json
import shutil
import statistics
import subprocess
import sys
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Callable

import compositing
import depth
import field_peers
from reports import (HERE, Report, bytes_per_particle, frame_ms, godot, report_of, rival,
                     watched)

MILLION = 1_000_000
REFERENCE = 4 * MILLION
BACKENDS = ("cpu", "gpu")
FIELD_SCENES = ("ink", "splash", "slime", "murmuration", "collision")

# Each with the speed-up over f9a0dd4 that it should show.
BASELINE_CASES = {"stress --frames 15": 1.25, "galaxy --count 1000 --frames 31": 1.6,
                  "fireworks --frames 31": 1.4, "ink --frames 21": 1.3,
                  "stress-sprites --frames 3": 1.5}

Runner = Callable[[int], Report]


@dataclass(frozen=True)
class Target:
    name: str
    value: float
    bound: float
    at_least: bool

    @property
    def met(self) -> bool:
        return self.value >= self.bound if self.at_least else self.value <= self.bound


def spindrift(build: Path, scene: str, backend: str, count: int) -> Report:
    frames = 3 if count > REFERENCE or scene == "stress-sprites" else 5 if backend == "gpu" else 31
    return report_of([build / "spindrift", "bench", scene, "--backend", backend, "--count", count,
                      "--at", 0, "--frames", frames, "--json"])


def engines(build: Path) -> dict[str, Runner]:
    runners: dict[str, Runner] = {b: partial(spindrift, build, "stress", b) for b in BACKENDS}
    runners["textbook"] = lambda count: report_of([build / "bench" / "textbook", count, 3])
    if shutil.which("love"):
        runners["love"] = partial(rival, ["love", HERE / "love"])
    if shutil.which("godot3"):
        runners["godot"] = partial(godot, "main.tscn")
    return runners


def kernel_ms(build: Path, pattern: str) -> list[float]:
    """The median time of each kernel benchmark that matches, in the order of their names."""
    cases = report_of([build / "bench" / "kernel_benchmarks", "--benchmark_format=json",
                       f"--benchmark_filter={pattern}", "--benchmark_repetitions=3",
                       "--benchmark_enable_random_interleaving=true"])["benchmarks"]
    return [float(case["real_time"]) for case in sorted(cases, key=lambda case: str(case["name"]))
            if case.get("aggregate_name") == "median"]


def step_against_bare_pass(build: Path) -> float:
    fastest = report_of([build / "spindrift", "info", "--json"])["cpu"]["instruction_sets"][0]
    bare, step = kernel_ms(build, f"bare_pass|step/{fastest}")
    return step / bare


def window(build: Path, rounds: int) -> list[Target]:
    reports = [watched(build, "galaxy") for _ in range(rounds)]
    rate, first = (statistics.median(report[key] for report in reports)
                   for key in ("frames_a_second", "first_frame_s"))
    editor = report_of([build / "bench" / "editor"])
    fifty = report_of([build / "bench" / "editor", "fifty"])
    return [Target("window, frames a second", rate, 30, True),
            Target("window, seconds to the first frame", first, 1, False),
            Target("editor, ms added to a frame", editor["controls_ms"], 1, False),
            Target("the same with 50 layers", fifty["controls_ms"], 1, False),
            Target("the same, with the driver's painting",
                   editor["controls_ms"] + editor["painting_ms"], 1, False)]


def fields(build: Path, rounds: int, physarum: Path | None, mpm88: Path | None) -> list[Target]:
    found = []
    if physarum:
        found.append(Target("stress-slime against physarum",
                            field_peers.against_physarum(build, physarum, rounds), 3, True))
    if mpm88:
        found.append(Target("liquid against mls-mpm88",
                            field_peers.against_mpm88(build, mpm88, rounds), 5, True))
    return found + [Target(f"{scene}, frames a second", watched(build, scene)["frames_a_second"],
                           30, True) for scene in FIELD_SCENES]


def formulas(build: Path, rounds: int) -> list[Target]:
    return [Target(f"{backend} formula against swirl", statistics.median(
                frame_ms(build, backend, HERE / "swirl.toml") / frame_ms(build, backend, "stress")
                for _ in range(rounds)), bound, False)
            for backend, bound in zip(BACKENDS, (2, 1.2))]


def children(build: Path, rounds: int) -> list[Target]:
    """A frame of a million children, and of their parents, against one of a million plain ones."""
    frame = partial(frame_ms, build)
    return [Target(f"{backend} children on {occasion} against plain", statistics.median(
                frame(backend, HERE / "children.toml", "--set",
                      f"layer.points.emitter.on={occasion}")
                / frame(backend, "stress", "--count", MILLION) for _ in range(rounds)), 2, False)
            for backend in BACKENDS for occasion in ("death", "life")]


def composites(build: Path, rounds: int) -> list[Target]:
    ratios = compositing.cost_ratios(build, rounds)
    early, late = compositing.memory_over_footage(build / "spindrift")
    print(f"4K footage: {early:.0f} MB at first, and {late:.0f} MB at the end", file=sys.stderr)
    return [Target(name, ratio, 2 if "obstacle" in name else 1.1, False)
            for name, ratio in ratios.items()] + [
                Target("memory over 4K footage, late to early", late / early, 1.05, False)]


def in_3d(build: Path, rounds: int) -> list[Target]:
    found = []
    for backend in BACKENDS:
        plain, smoke = depth.cost_ratios(build, backend, rounds)
        found += [Target(f"{backend} stress-3d against stress", plain, 1.6, False),
                  Target(f"{backend} smoke against stress", smoke, 3, False)]
    if shutil.which("godot3"):
        found.append(Target("cpu against Godot in 3D", depth.against_godot(build), 50, True))
    return found + [
        Target("bytes a 3D particle", bytes_per_particle(build, "stress-3d"), 32, False),
        Target("a scan of 20M against 4 of 5M", depth.scan_growth(build), 1.15, False)] + [
        Target(f"{scene}, frames a second", watched(build, scene)["frames_a_second"], 30, True)
        for scene in depth.SCENES]


def against_baseline(build: Path, baseline: Path, rounds: int) -> list[Target]:
    """How many times as fast the cpu backend is as another build, by the median of close pairs."""
    def frame(program: Path, arguments: str) -> float:
        return float(report_of([program, "bench", *arguments.split(), "--backend", "cpu", "--size",
                                "1920x1080", "--json"])["frame_ms"]["median"])
    found = []
    for arguments, bound in BASELINE_CASES.items():
        pairs = [(frame(baseline, arguments), frame(build / "spindrift", arguments))
                 for _ in range(rounds)]
        name = arguments.split(" --frames")[0]
        before, after = (statistics.median(times) for times in zip(*pairs))
        [bare] = kernel_ms(build, f"bare_frame/{name.split()[0]}/")
        print(f"{name}: {before:.1f} ms, now {after:.1f}, a bare pass {bare:.1f}", file=sys.stderr)
        found.append(Target(name, statistics.median(old / new for old, new in pairs), bound, True))
    return found


def measure(build: Path, rounds: int) -> tuple[dict[str, dict[int, float]], dict[str, str]]:
    """Milliseconds a frame by engine and count. Rounds interleave, so drift hits all alike."""
    runners = engines(build)
    jobs = [(name, REFERENCE) for name in runners]
    for backend in BACKENDS:
        for scene in ("clump", "sprites"):
            runners[f"{backend} {scene}"] = partial(spindrift, build, f"stress-{scene}", backend)
        jobs += [(f"{backend} clump", REFERENCE)]
    jobs *= rounds
    jobs += [(name, count) for name in engines(build) for count in (250_000, MILLION)]
    jobs += [(f"{backend} sprites", REFERENCE) for backend in BACKENDS]
    jobs += [(backend, count * MILLION) for backend in BACKENDS for count in (40, 100)]

    samples: dict[str, dict[int, list[float]]] = {}
    devices = {}
    for name, count in jobs:
        print(f"timing {name} at {count:,}", file=sys.stderr)
        report = runners[name](count)
        samples.setdefault(name, {}).setdefault(count, []).append(report["frame_ms"]["median"])
        if name in BACKENDS:
            devices[name] = report["device"] + (", a software driver" * report["software_driver"])
    return {name: {count: statistics.median(times) for count, times in sorted(by_count.items())}
            for name, by_count in samples.items()}, devices


def targets(build: Path, times: dict[str, dict[int, float]]) -> list[Target]:
    at = {name: by_count[REFERENCE] for name, by_count in times.items()}
    found = [Target("gpu against textbook", at["textbook"] / at["gpu"], 3, True),
             Target("cpu against textbook", at["textbook"] / at["cpu"], 30, True)]
    if rivals := [at[name] for name in ("love", "godot") if name in at]:
        found.append(Target("cpu against LÖVE or Godot", min(rivals) / at["cpu"], 60, True))
    found.append(Target("cpu step against a bare pass", step_against_bare_pass(build), 1.5, False))
    for name in BACKENDS:
        found += [Target(f"{name} clump against stress", at[f"{name} clump"] / at[name], 2, False),
                  Target(f"{name} per particle, 40M against 4M",
                         times[name][40 * MILLION] / 10 / at[name], 1.25, False)]
    return found + [Target("bytes a particle", bytes_per_particle(build, "stress"), 24, False)]


def print_times(times: dict[str, dict[int, float]]) -> None:
    counts = sorted({count for by_count in times.values() for count in by_count})
    print(f"{'ms a frame':<14}" + "".join(f"{count / MILLION:>9g}M" for count in counts))
    for name, by_count in times.items():
        cells = (f"{by_count[count]:>10.1f}" if count in by_count else " " * 10 for count in counts)
        print(f"{name:<14}{''.join(cells)}".rstrip())
    print()


def print_targets(results: list[Target]) -> None:
    for target in results:
        bound = f"{'at least' if target.at_least else 'at most'} {target.bound:g}"
        print(f"{target.name:<36}{target.value:>8.2f}   {bound:<14}"
              f"{'met' if target.met else 'MISSED'}")


def draw_chart(times: dict[str, dict[int, float]], folder: Path) -> None:
    curves = {name: by_count for name, by_count in times.items() if len(by_count) > 1}
    script = ["set terminal svg size 720,440 background 'white' font 'sans,13'",
              "set output 'chart.svg'", "set logscale xy", "set grid", "set key bottom right",
              "set xlabel 'million particles'", "set ylabel 'milliseconds a frame'",
              "plot " + ", ".join(f"'-' with linespoints lw 2 pt 7 ps 0.5 title '{name}'"
                                  for name in curves)]
    for by_count in curves.values():
        script += [f"{count / MILLION} {ms}" for count, ms in by_count.items()] + ["e"]
    subprocess.run(["gnuplot"], input="\n".join(script), text=True, check=True, cwd=folder)


def main() -> None:
    parser = argparse.ArgumentParser(prog="bench/run", description=__doc__)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--rounds", type=int, default=3, help="runs of each case behind a ratio")
    parser.add_argument("--out", type=Path, default=HERE.parent / "build" / "bench",
                        help="the folder for results.json and chart.svg")
    parser.add_argument("--baseline", type=Path, metavar="PROGRAM",
                        help="times only the cpu backend, against another build of spindrift")
    parser.add_argument("--fields", action="store_true",
                        help="times only particles that act on each other")
    parser.add_argument("--physarum", type=Path, metavar="FOLDER",
                        help="with --fields: a checkout of fogleman/physarum, which needs Go")
    parser.add_argument("--mpm88", type=Path, metavar="FOLDER",
                        help="with --fields: where mls-mpm88.cpp and taichi.h are")
    parser.add_argument("--children", action="store_true",
                        help="times only particles that are born from others")
    parser.add_argument("--formulas", action="store_true",
                        help="times only a formula against the force that it restates")
    parser.add_argument("--compositing", action="store_true",
                        help="times only backdrops, overlays and image obstacles")
    parser.add_argument("--3d", action="store_true", dest="in_3d",
                        help="times only 3D layers, smoke and scans")
    arguments = parser.parse_args()
    if arguments.in_3d:
        print_targets(in_3d(arguments.build, arguments.rounds))
        return
    if arguments.compositing:
        print_targets(composites(arguments.build, arguments.rounds))
        return
    if arguments.formulas:
        print_targets(formulas(arguments.build, arguments.rounds))
        return
    if arguments.children:
        print_targets(children(arguments.build, arguments.rounds))
        return
    if arguments.fields:
        print_targets(fields(arguments.build, arguments.rounds, arguments.physarum,
                             arguments.mpm88))
        return
    if arguments.baseline:
        print_targets(against_baseline(arguments.build, arguments.baseline, arguments.rounds))
        return

    times, devices = measure(arguments.build, arguments.rounds)
    results = (targets(arguments.build, times) + formulas(arguments.build, arguments.rounds)
               + window(arguments.build, arguments.rounds))
    for backend, device in devices.items():
        print(f"{backend}: {device}")
    print_times(times)
    print_targets(results)
    arguments.out.mkdir(parents=True, exist_ok=True)
    report = {"devices": devices, "frame_ms": times,
              "targets": [asdict(target) | {"met": target.met} for target in results]}
    (arguments.out / "results.json").write_text(json.dumps(report, indent=2) + "\n")
    draw_chart(times, arguments.out)
    print(f"\nresults.json and chart.svg are in {arguments.out}")


if __name__ == "__main__":
    main()
