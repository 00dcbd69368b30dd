"""Times slime against fogleman/physarum, and the liquid against mls-mpm88, from their sources."""

import json
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent

# One species, a million agents, and the blur of its own command.
PHYSARUM_MAIN = """package main
import ("fmt"; "sort"; "time")
func main() {
  config := Config{Radians(38), 12, Radians(8.3), 1.33, 5, 0.1}
  model := NewModel(1024, 1024, 1000000, 1, 2, 1, []Config{config}, [][]float32{{1}})
  var times []float64
  for step := 0; step < 60; step++ {
    start := time.Now()
    model.Step()
    times = append(times, time.Since(start).Seconds() * 1e3)
  }
  sort.Float64s(times[30:])
  fmt.Println(times[45])
}
"""
PHYSARUM_FILES = ("blur", "config", "grid", "model", "particle", "trig", "util")

# Its own three blocks of snow, through their first landing.
MPM_MAIN = """#define main its_main
#include "mls-mpm88.cpp"
#undef main
#include <chrono>
int main() {
  add_object(Vec(0.55, 0.45), 0);
  add_object(Vec(0.45, 0.65), 0);
  add_object(Vec(0.55, 0.85), 0);
  const int steps = 2000;
  const auto start = std::chrono::steady_clock::now();
  for (int step = 0; step < steps; ++step) advance(dt);
  const std::chrono::duration<double, std::nano> took = std::chrono::steady_clock::now() - start;
  printf("%f", took.count() / steps / particles.size());
}
"""


def output_of(*command: Any) -> str:
    return subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE,
                          text=True).stdout


def frame_ms(build: Path, *arguments: Any) -> float:
    report = output_of(build / "spindrift", "bench", *arguments, "--backend", "cpu", "--frames", 61,
                       "--json")
    return float(json.loads(report)["frame_ms"]["median"])


def median_ratio(name: str, unit: str, pairs: list[tuple[float, float]]) -> float:
    theirs, ours = (statistics.median(times) for times in zip(*pairs))
    print(f"{name}: {theirs:.1f} {unit}, Spindrift: {ours:.1f}")
    return statistics.median(peer / own for peer, own in pairs)


def against_physarum(build: Path, checkout: Path, rounds: int) -> float:
    """How many whole frames of stress-slime fit in one of its steps, which draw nothing."""
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for name in PHYSARUM_FILES:
            source = (checkout / "pkg" / "physarum" / f"{name}.go").read_text()
            (work / f"{name}.go").write_text(source.replace("package physarum", "package main"))
        (work / "main.go").write_text(PHYSARUM_MAIN)
        output_of("go", "build", "-o", work / "peer", *work.glob("*.go"))
        return median_ratio("physarum", "ms a step",
                            [(float(output_of(work / "peer")), frame_ms(build, "stress-slime"))
                             for _ in range(rounds)])


def against_mpm88(build: Path, sources: Path, rounds: int) -> float:
    """How many of our particle-steps, with a thumbnail drawn, fit in one of its own."""
    def ours() -> float:
        return frame_ms(build, HERE / "liquid.toml", "--size", "66x24") * 1e6 / 93_000

    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        for name in ("mls-mpm88.cpp", "taichi.h"):
            shutil.copy(sources / name, work)
        (work / "main.cpp").write_text(MPM_MAIN)
        output_of("g++", work / "main.cpp", "-std=c++14", "-O3", "-w", "-lX11", "-lpthread", "-o",
                  work / "peer")
        return median_ratio("mls-mpm88", "ns a particle-step",
                            [(float(output_of(work / "peer").split()[-1]), ours())
                             for _ in range(rounds)])
