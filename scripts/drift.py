"""Compares two builds on every pin. State must be equal, and pixels within 1 of 255."""

import subprocess
import sys
from pathlib import Path

PINS = Path(__file__).resolve().parent.parent / "tests" / "released"


def output(program: str, command: str, *arguments: str) -> bytes:
    job = [str(Path(program).resolve()), command, *arguments, "--backend", "cpu", "--fps", "50",
           "--duration", "0.06"]
    return subprocess.run(job, cwd=PINS, check=True, capture_output=True).stdout


def premultiplied(program: str, *arguments: str) -> list[int]:
    """Straight colour magnifies a change by 1 / alpha, which no composite shows."""
    rgba = output(program, "render", *arguments, "-o", "-")
    return [level if i % 4 == 3 else (level * rgba[i | 3] + 127) // 255
            for i, level in enumerate(rgba)]


def main() -> int:
    old, new = sys.argv[1:]
    failures = 0
    for line in (PINS / "pins.txt").read_text().splitlines():
        if line.startswith("#"):
            continue
        scene = line.split()[2:]
        same_state = output(old, "dump", *scene) == output(new, "dump", *scene)
        drift = max(abs(a - b) for job in (scene, [*scene, "--transparent"])
                    for a, b in zip(premultiplied(old, *job), premultiplied(new, *job),
                                    strict=True))
        failures += drift > 1 or not same_state
        print(f"{scene[0]:<32} state {'equal' if same_state else 'DIFFERS'}, pixels within {drift}")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
