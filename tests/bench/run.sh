#!/usr/bin/env bash
# Prints the table of docs/performance.md.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/setup.sh"
install_packages python3
build
# shellcheck source=packaging/virtual_screen.sh
source "$root/packaging/virtual_screen.sh"

program=$root/build/bin/rehearse
bench() { timeout 300 "$root/build/bin/rehearse_bench" "$@"; }
record() { python3 "$root/tests/bench/make_record.py" "$1" >"$scratch/$1.infra" && echo "$scratch/$1.infra"; }

echo "| Measure | Result |"
echo "|---|---|"
bench launch "$program"
bench what-if "$(record 1000)"
