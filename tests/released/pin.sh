#!/usr/bin/env bash
# pin.sh ARGUMENTS prints the line of pins.txt for a scene, from the spindrift on the path.
# At 50 frames a second most frames fall between ticks, and 16 bits show the smallest change.
set -euo pipefail
cd "$(dirname "$0")"

job=("$@" --backend cpu --fps 50 --duration 0.06)
state=$(spindrift dump "${job[@]}" | sha256sum)
pixels=$({
  spindrift render "${job[@]}" -o - && spindrift render "${job[@]}" --depth 16 --transparent -o -
} | sha256sum)
echo "${state:0:16} ${pixels:0:16} $*"
