# shellcheck shell=bash
# Helpers for the steps in window_test.cpp, which sets $backend.

eventually() {
  for _ in $(seq 300); do
    "$@" && return
    sleep 0.1
  done
  echo "never came true: $*" >&2
  return 1
}

find_window() { window=$(xdotool search --onlyvisible --name ' - Spindrift$'); }

# Every scene of these tests has a blue background.
start() {
  spindrift "$@" --backend "${backend:?}" &
  program=$!
  trap 'kill $program 2>/dev/null || true' EXIT
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
  eventually shows 5 5 0000ff
}

titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }

color_at() {
  ffmpeg -v error -f x11grab -draw_mouse 0 -video_size 1x1 -i "$DISPLAY+$1,$2" -frames:v 1 \
    -pix_fmt rgb24 -f rawvideo - | od -An -tx1 | tr -d ' '
}

# shows X Y RRGGBB
shows() { [[ $(color_at "$1" "$2") == "$3" ]]; }

click() {
  xdotool mousemove "$1" "$2" sleep 0.2 mousedown 1 sleep 0.2 mouseup 1 sleep 0.2
}

# A slow frame can swallow a click or a key, as it would a user's, so this tries again.
# insist 'STEPS' CONDITION...
insist() {
  for _ in $(seq 10); do
    eval "$1"
    for _ in $(seq 20); do
      "${@:2}" && return
      sleep 0.1
    done
  done
  echo "never came true: ${*:2}" >&2
  return 1
}

# The program must leave by itself, with status 0: a GL error ends it with 1.
quit() {
  insist 'xdotool key ctrl+q' has_left
  wait "$program"
}

has_left() { ! kill -0 "$program" 2>/dev/null; }
