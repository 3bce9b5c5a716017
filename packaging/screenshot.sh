#!/usr/bin/env bash
# Makes docs/window.png from the real program.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
install_packages xdotool imagemagick
require_tools xdotool import
build rehearse
# shellcheck source=packaging/virtual_screen.sh
source "$root/packaging/virtual_screen.sh"

"$root/build/bin/rehearse" --example replacement --theme light &
xdotool search --sync --onlyvisible --name region-resized windowfocus --sync
sleep 1
# Two rounds in, both machines are gone. A click on the headline's warning shows why, and the alternatives.
xdotool key Right Right mousemove 1480 93 click 1 mousemove 1100 14
sleep 1
import -window root -strip "$root/docs/window.png"
