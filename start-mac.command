#!/bin/sh
# Starts Scorekeeper on a Mac, which opens this kind of file in Terminal. The work is as on Linux.
cd "$(dirname "$0")" || exit 1
export SCOREKEEPER_START_FILE="$PWD/start-mac.command"
exec /bin/sh ./start-linux.sh "$@"
