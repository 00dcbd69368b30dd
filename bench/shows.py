"""Measures shows: one of an hour with 100 cues, and the cost of a cross-fade.

BUILD is a build folder with the targets spindrift and stage. The files go into FOLDER.
"""

import argparse
import os
import statistics
import subprocess
import time
from pathlib import Path

CUES = 100
SECONDS = 3600

# Each cue has a file, a large image and a signal of its own, so a show that kept them would grow.
SCENE = """[[layer]]
count = 3000
life = 1
brightness = {{ signal = "bass", low = 1, high = 3, decay = {decay} }}
emitter = {{ shape = "image", image = "{number}.png", size = [900, 500] }}
"""


def ffmpeg(source: str, *more: str | Path) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "lavfi", "-i", source, *more], check=True)


def write_long_show(folder: Path) -> Path:
    if not (folder / "hour.flac").exists():
        ffmpeg(f"sine=f=80:b=6:d={SECONDS}", "-ac", "2", folder / "hour.flac")
        ffmpeg("testsrc2=s=1920x1080", "-frames:v", str(CUES), "-start_number", "0",
               folder / "%d.png")
    text = '[audio]\nfile = "hour.flac"\n'
    for number in range(CUES):
        scene = SCENE.format(number=number, decay=0.1 + number / 500)
        (folder / f"{number}.toml").write_text(scene)
        text += f'[[cue]]\nscene = "{number}.toml"\nat = {number * SECONDS / CUES}\nfade = 1\n'
    (folder / "hour.toml").write_text(text)
    return folder / "hour.toml"


def seconds_of(*command: str | Path) -> float:
    start = time.monotonic()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return time.monotonic() - start


def memory_of_render(program: Path, show: Path) -> list[int]:
    """The most resident MiB in each fifth of the frames."""
    frame_bytes, rate = 160 * 90 * 4, 10
    command: list[str | Path] = [program, "render", show, "--backend", "cpu", "--size", "160x90",
                                 "--fps", str(rate), "-o", "-"]
    most = [0] * 5
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as render:
        assert render.stdout is not None
        for second in range(SECONDS - 1):
            render.stdout.read(frame_bytes * rate)
            pages = int(Path(f"/proc/{render.pid}/statm").read_text().split()[1])
            most[second * 5 // SECONDS] = max(most[second * 5 // SECONDS], pages // 256)
        render.stdout.read()
    return most


def fade_ratio(program: Path, folder: Path, backend: str, frames: int) -> float:
    """A cross-fade's time over that of its two scenes, each without the time to its first frame."""
    (folder / "fade.toml").write_text(
        '[[cue]]\nscene = "pulse"\n[[cue]]\nscene = "globe"\nat = 0\nfade = 60\n')

    def cost(scene: str | Path) -> float:
        render: list[str | Path] = [program, "render", scene, "--backend", backend, "--fps", "60",
                                    "-o", "-", "--frames"]
        return seconds_of(*render, f"0-{frames}") - seconds_of(*render, "0-0")

    return statistics.median(
        cost(folder / "fade.toml") / (cost("pulse") + cost("globe")) for _ in range(5))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("folder", type=Path)
    arguments = parser.parse_args()
    folder: Path = arguments.folder.resolve()
    folder.mkdir(exist_ok=True)
    program, stage = arguments.build / "spindrift", arguments.build / "bench/stage"
    os.environ.update(XDG_CACHE_HOME=str(folder / "cache"), XDG_CONFIG_HOME=str(folder / "config"))
    show = write_long_show(folder)
    (folder / "hour.flac").touch()
    print(f"analysing the song: {seconds_of(program, 'analyze', folder / 'hour.flac'):.1f} s")
    print("playing:", subprocess.check_output([stage, "memory", show, "1"], text=True), end="")
    print("rendering, MiB by fifth:", memory_of_render(program, show))
    print(f"cross-fade against its two scenes: {fade_ratio(program, folder, 'cpu', 240):.2f}x")


if __name__ == "__main__":
    main()
