"""What backdrops, overlays and image obstacles cost, each against the same scene without them."""

import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from reports import frame_ms

SCENES = Path(__file__).resolve().parent.parent / "scenes"
FOOTAGE_SECONDS = 600

OVERLAY = '[[overlay]]\ntext = "Live in Lisbon"\nsize = [900, 160]\n'
TURNING = 'rotation = { wave = "sine", center = 0, amplitude = 5, period = 3 }\n'
BACKDROP = f"[backdrop]\nfile = '{SCENES / 'city.png'}'\n"
RAIN = """trails.fade = 0
[[layer]]
count = "2M"
life = 2
emitter = { shape = "line", at = [640, 0], length = 1280, angle = 90, speed = 200 }
force = [{ kind = "gravity" }]
[[layer.obstacle]]
"""
CIRCLE = 'kind = "circle"\nradius = 250\n'
LOGO = f"kind = 'image'\nimage = '{SCENES / 'aqua.png'}'\nsize = [1000, 400]\n"


def ratio(build: Path, texts: tuple[str, str], rounds: int) -> float:
    """The second scene's frame time over the first one's, as the median of close pairs."""
    with tempfile.TemporaryDirectory() as folder:
        plain, composited = (Path(folder) / name for name in ("a.toml", "b.toml"))
        plain.write_text(texts[0])
        composited.write_text(texts[1])
        return statistics.median(
            frame_ms(build, "cpu", composited, "--size", "1920x1080")
            / frame_ms(build, "cpu", plain, "--size", "1920x1080") for _ in range(rounds))


def cost_ratios(build: Path, rounds: int) -> dict[str, float]:
    galaxy = "size = [1280, 720]\n" + (SCENES / "galaxy.toml").read_text() + "\n"
    return {"galaxy with a still backdrop": ratio(build, (galaxy, galaxy + BACKDROP), rounds),
            "galaxy with an overlay": ratio(build, (galaxy, galaxy + OVERLAY), rounds),
            "galaxy with a turning overlay": ratio(build, (galaxy, galaxy + OVERLAY + TURNING),
                                                   rounds),
            "an image obstacle against a circle": ratio(build, (RAIN + CIRCLE, RAIN + LOGO),
                                                        rounds)}


def resident_megabytes(pid: int) -> float:
    """Of a process and its children, or 0 once it has ended."""
    listing = subprocess.run(["ps", "-o", "rss=", "--pid", str(pid), "--ppid", str(pid)],
                             check=False, capture_output=True, text=True).stdout
    return sum(map(int, listing.split())) / 1024


def memory_over_footage(program: Path) -> tuple[float, float]:
    """The peak megabytes in the first and the last quarter of a render over long 4K footage."""
    with tempfile.TemporaryDirectory() as folder:
        for arguments in ("-f lavfi -i testsrc2=s=3840x2160:r=24:d=2 -preset ultrafast piece.mp4",
                          f"-stream_loop -1 -i piece.mp4 -c copy -t {FOOTAGE_SECONDS} long.mp4"):
            subprocess.run(["ffmpeg", "-v", "error", *arguments.split()], check=True, cwd=folder)
        samples = []
        with subprocess.Popen([program, "render", "long.mp4", "--backend", "cpu", "--fps", "2",
                               "-o", "-"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL,
                              cwd=folder) as render:
            while render.poll() is None:
                samples.append(resident_megabytes(render.pid))
                time.sleep(0.5)
        if render.returncode != 0:
            raise RuntimeError("the render failed")
    quarter = len(samples) // 4
    return max(samples[:quarter]), max(samples[-quarter:])
