"""What 3D layers, smoke and scans cost."""

import random
import statistics
import struct
import sys
import tempfile
import time
from pathlib import Path

from reports import frame_ms, godot, peak_bytes

SCENES = ("billow", "erosion", "forge", "lorenz", "statue", "whirlpool")
SMOKE = ("--set", "layer.points.blend=smoke")
BLOCK = 100_000


def cost_ratios(build: Path, backend: str, rounds: int) -> tuple[float, float]:
    """A frame of stress-3d, plain and as smoke, over one of stress, as medians of close runs."""
    runs = [[frame_ms(build, backend, *scene)
             for scene in (["stress-3d"], ["stress"], ["stress-3d", *SMOKE])]
            for _ in range(rounds)]
    return (statistics.median(plain / flat for plain, flat, _ in runs),
            statistics.median(smoke / flat for _, flat, smoke in runs))


def against_godot(build: Path) -> float:
    theirs = float(godot("deep.tscn", 4_000_000)["frame_ms"]["median"])
    ours = frame_ms(build, "cpu", "stress-3d")
    print(f"4M in 3D: Godot {theirs:.0f} ms, and cpu {ours:.1f} ms", file=sys.stderr)
    return theirs / ours


def scan_seconds(build: Path, count: int) -> float:
    """The time from opening a survey's binary PLY to its first picture."""
    draw = random.Random(1).random
    block = b"".join(struct.pack("<3d3B", 5e5 + 90 * draw(), 5e6 + 90 * draw(), 9 * draw(), 9, 9, 9)
                     for _ in range(BLOCK))
    header = "".join(["ply\nformat binary_little_endian 1.0\n", f"element vertex {count}\n",
                      *(f"property double {axis}\n" for axis in "xyz"),
                      *(f"property uchar {name}\n" for name in ("red", "green", "blue")),
                      "end_header\n"])
    with tempfile.TemporaryDirectory() as folder:
        scan = Path(folder) / "scan.ply"
        with scan.open("wb") as file:
            file.writelines([header.encode(), *[block] * (count // BLOCK)])
        start = time.perf_counter()
        peak = peak_bytes([build / "spindrift", "render", scan, "--backend", "cpu", "--at", 0,
                           "-o", scan.with_suffix(".png")])
        seconds = time.perf_counter() - start
    print(f"a scan of {count:,} points: {seconds:.1f} s, {peak / 2**20:.0f} MiB", file=sys.stderr)
    return seconds


def scan_growth(build: Path) -> float:
    return scan_seconds(build, 20_000_000) / (4 * scan_seconds(build, 5_000_000))
