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

start() {
  spindrift "$@" --backend "${backend:?}" &
  program=$!
  trap 'kill $program 2>/dev/null || true' EXIT
  eventually find_window
  xdotool windowmove "$window" 0 0 windowfocus --sync "$window"
  sleep 0.3
}

titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }

# shows X Y RRGGBB
shows() {
  [[ $(ffmpeg -v error -f x11grab -draw_mouse 0 -video_size 1x1 -i "$DISPLAY+$1,$2" -frames:v 1 \
    -pix_fmt rgb24 -f rawvideo - | od -An -tx1 | tr -d ' ') == "$3" ]]
}

click() {
  xdotool mousemove "$1" "$2" sleep 0.3 mousedown 1 sleep 0.3 mouseup 1 sleep 0.3
}

# The program must leave by itself, with status 0: a GL error ends it with 1.
quit() {
  xdotool key ctrl+q
  eventually has_left
  wait "$program"
}

has_left() { ! kill -0 "$program" 2>/dev/null; }
