#!/usr/bin/env bash
# Sourced by scripts that need a screen of their own: sets DISPLAY, a scratch folder and fresh settings, and ends
# what the script started when it exits.

install_packages xvfb
require_tools Xvfb
scratch=$(mktemp -d)
export XDG_CONFIG_HOME=$scratch/config XDG_DATA_HOME=$scratch/data XDG_RUNTIME_DIR=$scratch
trap 'jobs -p | xargs -r kill 2>/dev/null; rm -rf "$scratch"' EXIT

mkfifo "$scratch/display"
Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp -noreset 3>"$scratch/display" 2>/dev/null &
DISPLAY=:$(head -n 1 "$scratch/display")
export DISPLAY QT_QPA_PLATFORM=xcb
