"""Runs the programs that are timed, and reads their reports."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
Report = dict[str, Any]


def report_of(command: list[Any], **environment: str) -> Report:
    """Runs a command and reads the JSON object that it prints after any banner."""
    output = subprocess.run([str(word) for word in command], env=os.environ | environment,
                            check=True, capture_output=True, text=True).stdout
    report: Report = json.JSONDecoder().raw_decode(output[output.index("{"):])[0]
    return report


def frame_ms(build: Path, backend: str, *arguments: Any) -> float:
    return float(report_of([build / "spindrift", "bench", *arguments, "--backend", backend,
                            "--frames", 5 if backend == "gpu" else 31,
                            "--json"])["frame_ms"]["median"])


def rival(command: list[Any], count: int) -> Report:
    return report_of(["xvfb-run", "-a", "-s", "-screen 0 1920x1080x24", *command],
                     COUNT=str(count), FRAMES="3")


def godot(scene: str, count: int) -> Report:
    return rival(["godot3", "--path", HERE / "godot", "--fixed-fps", 60, "--audio-driver", "Dummy",
                  scene], count)


def watched(build: Path, scene: str) -> Report:
    return report_of(["xvfb-run", "-a", "-s", "-screen 0 1280x720x24", sys.executable,
                      HERE / "window.py", build / "spindrift", scene])


def peak_bytes(command: list[Any]) -> int:
    """The most memory that a command's process has held."""
    child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise RuntimeError(f"{command} failed")
    return int(usage.ru_maxrss) * 1024


def bytes_per_particle(build: Path, scene: str) -> float:
    """The growth of the process's own peak memory between two counts."""
    small, large = (peak_bytes([build / "spindrift", "bench", scene, "--backend", "cpu", "--frames",
                                1, "--count", count]) for count in ("20M", "100M"))
    return round((large - small) / 80e6, 1)
