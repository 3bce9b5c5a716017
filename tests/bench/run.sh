#!/usr/bin/env bash
# Prints the table of docs/performance.md.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/setup.sh"
install_packages python3 jq hyperfine time
build all
# shellcheck source=packaging/virtual_screen.sh
source "$root/packaging/virtual_screen.sh"

program=$root/build/bin/rehearse
bench() { timeout 300 "$root/build/bin/rehearse_bench" "$@"; }
record() { python3 "$root/tests/bench/make_record.py" "$1" >"$scratch/$1.infra" && echo "$scratch/$1.infra"; }

echo "| Measure | Result |"
echo "|---|---|"
bench launch "$program"
bench what-if "$(record 1000)"
bench typing "$(record 200)"
bench ranking "$(record 10000)"

# A large real plan is not part of the project. Name one to have it measured.
if (($# > 0)); then
    gzip -cdf "$1" >"$scratch/plan.json"
    hyperfine --shell none --warmup 2 --runs 21 --export-json "$scratch/times.json" \
        "'$program' plan $scratch/plan.json" "jq empty $scratch/plan.json" >/dev/null 2>&1
    peak=$(command time -f %M "$program" plan "$scratch/plan.json" 2>&1 >/dev/null | tail -n 1)
    jq -r --arg peak $((peak / 1024)) '.results | map(.median * 1000 | round) |
        "| `plan` on the large plan | median \(.[0]) ms and \($peak) MB, against \(.[1]) ms for `jq empty` |"' "$scratch/times.json"
fi
