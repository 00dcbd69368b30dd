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

# Starts the program, and waits for the blue background that every scene of these tests has. The
# frame rate is limited, because a software driver would spend the whole processor on painting.
start() {
  rm -f widgets
  SPINDRIFT_WIDGETS=widgets spindrift "$@" --backend "${backend:?}" --fps 20 &
  program=$!
  trap 'kill $program 2>/dev/null || true' EXIT
  eventually find_window
  [[ ${unmoved:-} ]] || xdotool windowmove "$window" 0 0
  xdotool windowfocus --sync "$window"
  [[ ${unseen:-} ]] || eventually shows 60 200 0000ff
}

titled() { [[ $(xdotool getwindowname "$window") == "$1" ]]; }

color_at() {
  import -silent -window root -crop "1x1+$1+$2" -depth 8 rgb:- | od -An -tx1 | tr -d ' '
}

# shows X Y RRGGBB
shows() { [[ $(color_at "$1" "$2") == "$3" ]]; }

# Prints the x and y of the widget whose name ends so, and fails if there is none.
place_of() {
  awk -v end="/$1" '{ name = $0; sub(/^[^ ]+ [^ ]+ /, "/", name) }
    substr(name, length(name) - length(end) + 1) == end { print $1, $2; found = 1 }
    END { exit !found }' widgets
}

has() { place_of "$1" >/dev/null; }
lacks() { ! has "$1"; }

# A dialog finds its size in its first frames.
stays() { local was && was=$(place_of "$1") && sleep 0.2 && [[ $(place_of "$1") == "$was" ]]; }

point_at() {
  local x y
  eventually stays "$1"
  read -r x y < <(place_of "$1")
  xdotool mousemove --window "$window" "$x" "$y"
}

click() {
  point_at "$1"
  xdotool click 1
}

# The program must leave by itself, with status 0: a GL error ends it with 1.
quit() {
  xdotool key ctrl+q
  eventually has_left
  wait "$program"
}

has_left() { ! kill -0 "$program" 2>/dev/null; }
