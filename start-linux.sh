#!/bin/sh
# Starts Scorekeeper, and sets it up the first time. It takes any of its commands and flags.
cd "$(dirname "$0")" || exit 1
export SCOREKEEPER_START_FILE="${SCOREKEEPER_START_FILE:-$PWD/start-linux.sh}"

# Some desktops run a file with no window, where nobody would see what it says or could stop it.
if [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ] && [ ! -t 0 ] && [ ! -t 1 ]; then
  for terminal in x-terminal-emulator konsole xterm; do
    command -v $terminal >/dev/null && exec $terminal -e sh ./start-linux.sh serve
  done
fi

fail_in_sight() {
  if [ -t 0 ]; then
    printf 'Press Return to close. '
    read -r _
  fi
  exit "$1"
}

for python in "$PYTHON" python3 python3.15 python3.14 python3.13 python3.12 python3.11; do
  if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
    [ -t 0 ] || exec "$python" -m scorekeeper.launcher "$@"
    "$python" -m scorekeeper.launcher "$@" || fail_in_sight $?
    exit
  fi
done
echo "Scorekeeper needs Python 3.11 or later, which you can get from https://www.python.org/downloads/" >&2
fail_in_sight 1
