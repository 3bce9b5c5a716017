#!/usr/bin/env bash
# Makes docs/film.gif, with which the README opens, by the program's own export.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"
build rehearse

"$root/build/bin/rehearse" export "$root/resources/examples/terraform/plan.json" -o "$root/docs/film.gif" \
    --title "A new image for three servers"
