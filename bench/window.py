"""Times a scene's window from outside, by watching one row of pixels on the X display."""

import json
import os
import subprocess
import sys
import tempfile
import time

WIDTH = 800
SETTLING_SECONDS = 2
COUNTED_SECONDS = 20


def picture_times(command: list[str], config: str) -> list[tuple[float, bool]]:
    """When each new picture showed, in seconds since the start, and whether it was blank."""
    watch = ["ffmpeg", "-v", "quiet", "-probesize", "32", "-f", "x11grab", "-draw_mouse", "0",
             "-framerate", "150", "-video_size", f"{WIDTH}x1",
             "-i", os.environ["DISPLAY"] + "+50,360", "-fps_mode", "passthrough",
             "-c", "copy", "-flush_packets", "1", "-f", "rawvideo", "-"]
    times: list[tuple[float, bool]] = []
    with subprocess.Popen(watch, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as watcher:
        assert watcher.stdout
        shown = watcher.stdout.read(WIDTH * 4)
        start = time.monotonic()
        with subprocess.Popen(command, env=os.environ | {"XDG_CONFIG_HOME": config}) as window:
            while time.monotonic() - start < SETTLING_SECONDS + COUNTED_SECONDS:
                row = watcher.stdout.read(len(shown))
                if row != shown:
                    times.append((time.monotonic() - start, row == row[:4] * WIDTH))
                shown = row
            window.terminate()
        watcher.kill()
    return times


def main() -> None:
    with tempfile.TemporaryDirectory() as config:
        times = picture_times(sys.argv[1:], config)
    # One frame of an empty stage looks like the next, so those cannot be counted.
    shown = [end - at for (at, blank), (end, _) in zip(times, times[1:])
             if at > SETTLING_SECONDS and not blank]
    first = next(at for at, blank in times if not blank)
    print(json.dumps({"first_frame_s": round(first, 2),
                      "frames_a_second": round(len(shown) / sum(shown), 1)}))


if __name__ == "__main__":
    main()
