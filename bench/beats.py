"""Scores `spindrift analyze` against labelled recordings.

Each sound file in FOLDER needs a .txt of the same name, with a time at the start of each line.
"""

import argparse
import json
import statistics
import subprocess
from pathlib import Path

# Strokes that are labelled closer than this are heard as one.
TOGETHER = 0.03


def labels_in(path: Path) -> list[float]:
    times: list[float] = []
    for time in sorted(float(line.split()[0]) for line in path.read_text().splitlines() if line):
        if not times or time > times[-1] + TOGETHER:
            times.append(time)
    return times


def f_measure(found: list[float], truth: list[float], within: float, start: float) -> float:
    found = [time for time in found if time >= start]
    truth = [time for time in truth if time >= start]
    matches = i = j = 0
    while i < len(found) and j < len(truth):
        if abs(found[i] - truth[j]) <= within:
            matches, i, j = matches + 1, i + 1, j + 1
        elif found[i] < truth[j]:
            i += 1
        else:
            j += 1
    return 2 * matches / max(len(found) + len(truth), 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("what", choices=["beats", "onsets"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--live", action="store_true")
    arguments = parser.parse_args()
    within, start = (0.07, 5.0) if arguments.what == "beats" else (0.05, 0.0)
    scores = []
    for sound in sorted(arguments.folder.glob("*.wav")):
        command = [arguments.program, "analyze", sound, "--json"] + ["--live"] * arguments.live
        found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        scores.append(f_measure(found[arguments.what], labels_in(sound.with_suffix(".txt")), within,
                                start))
    print(f"mean F-measure {statistics.mean(scores):.3f} over {len(scores)} recordings")


if __name__ == "__main__":
    main()
