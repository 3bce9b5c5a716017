#!/usr/bin/env bash
# run.sh [SECONDS [TARGET...]] fuzzes each target for that long under ASan and UBSan; all, for ten minutes, by default.
# What it finds lands in build-fuzz/found. Once mended, move it to tests/fixtures/fuzzed, where a test replays it.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../packaging/setup.sh"

install_packages "${build_packages[@]}" clang libclang-rt-dev llvm
cmake -S "$root" --preset fuzz --log-level=WARNING
cmake --build "$root/build-fuzz" --target rehearse_fuzzer
seconds=${1:-600}
targets=("${@:2}")
((${#targets[@]} > 0)) || targets=(record hcl evaluate saved terragrunt address log facts steps unwrap)

seed() {
    local examples=$root/resources/examples fixtures=$root/tests/fixtures
    case $1 in
    record) cp "$examples"/*.infra "$fixtures"/formats/*.{infra,overlay} . ;;
    hcl) find "$root/resources" "$fixtures" -name '*.tf' -exec cp --backup=numbered {} . ';' ;;
    evaluate)
        cut -f1 "$fixtures/expressions.tsv" | split -l1 - expression-
        find "$fixtures" -name '*.tf' -exec cp --backup=numbered {} . ';'
        ;;
    saved)
        for engine in tofu terraform; do
            cp "$fixtures/saved/$engine/tfplan" "$engine.zip"
            python3 -c 'import sys, zipfile; sys.stdout.buffer.write(zipfile.ZipFile(sys.argv[1]).read("tfplan"))' "$engine.zip" >"$engine"
        done
        ;;
    terragrunt) cp "$fixtures"/terragrunt/*.hcl . && printf '"a" ;\n"a" -> "b";\n"b" [color=red];' >graph ;;
    address) echo -n 'module.a["k.\"\u00e9"].module.b[0].data.type.name[12]' >address ;;
    log) find "$root/resources" "$fixtures" \( -name 'apply.*' -o -name 'run-all.*' \) -exec cp --backup=numbered {} . ';' ;;
    facts) head -n 30 "$root/resources/data/effects.tsv" >effects && head -n 9 "$root/resources/data/refusals.tsv" >refusals ;;
    steps) cp "$examples"/*.steps . ;;
    unwrap)
        cp "$examples/catalog.json" "$fixtures"/formats/state-*.json "$fixtures"/terraform/locals-chain/*.* .
        cp "$fixtures"/terraform/deposed-and-replaced/state-before.json .
        iconv -t UTF-16 "$examples/site.infra" >wide
        gzip -c plan.json >packed
        sed 's/^/12:00:00.1 [unit] tofu: /' plan.json state-before.json >prefixed
        ;;
    esac
}

status=0
mkdir -p "$root/build-fuzz/found"
for target in "${targets[@]}"; do
    mkdir -p "$root/build-fuzz/corpus/$target"
    cd "$root/build-fuzz/corpus/$target"
    seed "$target"
    REHEARSE_FUZZ_TARGET=$target LSAN_OPTIONS=suppressions=$root/tests/fuzz/leaks.txt \
        "$root/build-fuzz/bin/rehearse_fuzzer" . -max_total_time="$seconds" -max_len=5000 -entropic=0 -timeout=25 \
        -artifact_prefix="../../found/$target-" 2>"../../$target.log" || status=1
    echo "$target: $(grep -E '^(Done|SUMMARY)' "../../$target.log")"
done
exit $status
