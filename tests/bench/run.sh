#!/usr/bin/env bash
# Prints the table of docs/performance.md. Large real plans are not part of the project: name a folder of them, each
# in a folder of its own with plan.json.gz and graph.dot.gz, to have those measured too.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/setup.sh"

install_packages python3 jq hyperfine time
build all
# shellcheck source=packaging/virtual_screen.sh
source "$root/packaging/virtual_screen.sh"
program=$root/build/bin/rehearse
plans=${1:-$root/../shared/acceptance/cloud}

bench() { timeout 300 "$root/build/bin/rehearse_bench" "$@"; }
# milliseconds RUNS COMMAND...
milliseconds() {
    hyperfine --shell none --runs "$1" --export-json "$scratch/times.json" "$(printf '%q ' "${@:2}")" &>/dev/null &&
        jq '.results[0].median * 1000 | round' "$scratch/times.json"
}
megabytes() { echo $(($(command time -f %M "$@" 2>&1 >/dev/null | tail -n 1) / 1024)); }
ratio() { jq -n "$1 / $2 * 10 | round / 10"; }

# beside_dot NAME DOT_FILE SECONDS INPUT...; gives dot that long, and leaves the times in $ours and $theirs.
beside_dot() {
    local export=("$program" export "${@:4}" --fold none -o "$scratch/ours.svg") result
    ours=$(milliseconds "${runs:-7}" "${export[@]}")
    result="$ours ms and $(megabytes "${export[@]}") MB"
    if (($3 > 0)); then
        if theirs=$(milliseconds "${dot_runs:-1}" timeout "$3" dot -Tsvg "$2" -o "$scratch/theirs.svg"); then
            result+=", against $theirs ms for \`dot -Tsvg\`: $(ratio "$theirs" "$ours") times faster"
        else
            result+="; \`dot -Tsvg\` is unfinished after $3 s"
        fi
    fi
    echo -n "| $1 to SVG | $result"
}

for size in 200 1000 3000 10000 100000; do
    python3 "$root/tests/bench/make_record.py" $size >"$scratch/$size"
    ((size > 3000)) || python3 "$root/tests/bench/make_record.py" $size --dot >"$scratch/$size.dot"
done

echo "| Measure | Result |"
echo "|---|---|"
runs=21 dot_runs=7 beside_dot "1000 resources" "$scratch/1000.dot" 120 "$scratch/1000" && echo " |"
thousand=$ours dots_thousand=$theirs
beside_dot "3000 resources" "$scratch/3000.dot" 120 "$scratch/3000" && echo " |"
beside_dot "10000 resources" "" 0 "$scratch/10000" && echo ": $(ratio "$ours" "$thousand") times the time for 1000 |"
runs=3 beside_dot "100000 resources" "" 0 "$scratch/100000" && echo ": $(ratio "$ours" "$dots_thousand") times dot's time for 1000 |"
small=$(milliseconds 7 "$program" simulate "$scratch/10000")
large=$(milliseconds 5 "$program" simulate "$scratch/100000")
echo "| \`simulate\` for 100000 resources | $large ms and $(megabytes "$program" simulate "$scratch/100000") MB:" \
    "$(ratio "$large" "$small") times the $small ms for 10000 |"
bench crossings "$scratch/1000"
bench launch "100000 resources" "$program" "$scratch/100000"
bench frames "$scratch/100000"
QT_SCALE_FACTOR=2 bench frames "$scratch/100000" | sed 's/^| A frame/| At a scale of 2, a frame/'
bench stalls "$scratch/100000"
bench memory "$scratch/10000"
bench launch "a bundled example" "$program" --example region
bench what-if "$scratch/1000"
bench typing "$scratch/200"
bench ranking "$scratch/10000"

for name in platform multi-region estate; do
    [[ -f $plans/$name/plan.json.gz ]] || continue
    gzip -cd "$plans/$name/plan.json.gz" >"$scratch/plan.json"
    inputs=("$scratch/plan.json" --graph "$plans/$name/graph.dot.gz")
    # Stock dot gets the engine's own graph, which has a node for each block where ours has one for each instance.
    gzip -cd "$plans/$name/graph.dot.gz" >"$scratch/plan.dot"
    beside_dot "The plan \`$name\`" "$scratch/plan.dot" 20 "${inputs[@]}" && echo " |"
    [[ $name == estate ]] || continue
    bench launch "the first view of \`$name\`" "$program" "$plans/$name/plan.json.gz" "${inputs[@]:1}"
    # They take turns, since a shared machine's speed drifts by more than they differ.
    for _ in {1..21}; do
        milliseconds 1 "$program" review "$scratch/plan.json" >>"$scratch/ours"
        milliseconds 1 jq empty "$scratch/plan.json" >>"$scratch/jq"
    done
    echo "| \`review\` of \`$name\` | $(jq -s 'sort[10]' "$scratch/ours") ms and" \
        "$(megabytes "$program" review "$scratch/plan.json") MB, against $(jq -s 'sort[10]' "$scratch/jq") ms for \`jq empty\` |"
done

tenants=$plans/../glance/every-tenant/plan.json.gz
if [[ -f $tenants ]]; then
    bench launch "the first view of \`every-tenant\`" "$program" "$tenants"
    echo "| \`remedy\` on \`every-tenant\` | $(milliseconds 21 "$program" remedy "$tenants" --json) ms |"
fi

shape() { "$root/tests/bench/make_shape.py" "$1" "$2" "$scratch/$1-$2"; }
small=$(milliseconds 7 "$program" remedy "$(shape plan-renamed 1000)" --json)
large=$(milliseconds 7 "$program" remedy "$(shape plan-renamed 10000)" --json)
echo "| \`remedy\` pairing 5000 destroys with 5000 creates | $large ms: $(ratio "$large" "$small") times the $small ms for 500 |"

# They take turns, since a shared machine's speed drifts by more than they differ.
compare() {
    local -n one=$1 other=$2
    rm -f "$scratch/one" "$scratch/other"
    for _ in {1..21}; do
        milliseconds 1 "$program" "${one[@]}" >>"$scratch/one"
        milliseconds 1 "$program" "${other[@]}" >>"$scratch/other"
    done
    echo "$(jq -s 'sort[10]' "$scratch/one") ms, against $(jq -s 'sort[10]' "$scratch/other") ms"
}
gzip -cd "$root/tests/bench/thousand/plan.json.gz" >"$scratch/plan.json"
# shellcheck disable=SC2034 # compare takes them by name.
saved=(plan "$root/tests/bench/thousand/tfplan") shown=(plan "$scratch/plan.json")
echo "| \`plan\` on a saved plan of 1000 resources | $(compare saved shown) for its JSON |"
# shellcheck disable=SC2034
evaluated=(graph "$root/tests/bench/thousand" --evaluate) blocks=(graph "$root/tests/bench/thousand")
echo "| \`graph\` on its source, evaluated | $(compare evaluated blocks) for its blocks |"

# It takes far longer than all the rest, so it comes last.
"$root/tests/bench/sweep.py" "$program" --size "${SWEEP_SIZE:-10000}"
