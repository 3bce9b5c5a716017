#!/usr/bin/env bash
# Installs Rehearse in both ways, and tries each from another folder: from the .deb, which it removes again, and from
# a fresh clone of what is committed. With --package-only, it skips the clone, which is a whole build.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

if dpkg-query -W -f '${db:Status-Status}' rehearse 2>/dev/null | grep -qx installed; then
    echo "Rehearse is installed here, and this check would remove it. Remove it first, or use another machine." >&2
    exit 1
fi
install_packages git xdotool desktop-file-utils appstream shared-mime-info man-db zsh fish
# shellcheck source=packaging/virtual_screen.sh
source "$root/packaging/virtual_screen.sh"

# expect TEXT COMMAND...
expect() {
    local output
    output=$("${@:2}" 2>&1) && [[ $output == *"$1"* ]] && return 0
    printf '%s\n\nExpected success and "%s" from: %s\n' "$output" "$1" "${*:2}" >&2
    return 1
}

# Each takes the folder share, and then the words that were typed.
# shellcheck disable=SC2016
offers_of_bash() {
    bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)); _rehearse "$1"; echo "${COMPREPLY[*]}"' \
        "$1/bash-completion/completions/rehearse" "${@:2}"
}
# Zsh completes only in a terminal, so what would take the offers prints them.
# shellcheck disable=SC2016
offers_of_zsh() {
    zsh -fc 'compadd() { print -- ${(P)2} }; _describe() { print -- ${(P)2} }; _files() { : }
        words=("${@:2}") CURRENT=$(($# - 1)); source $1' zsh "$1/zsh/vendor-completions/_rehearse" "${@:2}"
}
# shellcheck disable=SC2016
offers_of_fish() {
    fish --no-config -c 'source $argv[1]; complete --do-complete "$argv[2]"' "$1/fish/vendor_completions.d/rehearse.fish" "${*:2}"
}

try_installation() {
    local share=$1/share program=$1/bin/rehearse
    cd "$(mktemp -d -p "$scratch")"
    cp "$share"/rehearse/examples/{region.infra,region-resized.infra,terraform/plan.json} .
    expect "down for 105 s" "$program" simulate region-resized.infra --from region.infra
    "$program" export plan.json -o plan.svg 2>/dev/null
    "$program" export region.infra -o region.png
    expect "</text>" cat plan.svg
    expect PNG head -c 4 region.png
    "$program" --example replacement &
    timeout 30 xdotool search --sync --onlyvisible --name region-resized >/dev/null
    kill $!

    desktop-file-validate "$share"/applications/*Rehearse.desktop
    appstreamcli validate --no-net "$share"/metainfo/*Rehearse.metainfo.xml
    mkdir -p mime/packages && cp "$share"/mime/packages/*Rehearse.xml mime/packages
    XDG_DATA_HOME=$PWD update-mime-database mime
    expect "text/x-rehearse-record:*.infra" cat mime/globs2
    "$program" export plan.json -o review.html
    expect "<svg" cat review.html
    local shell
    for shell in bash zsh fish; do
        expect remedy "offers_of_$shell" "$share" "$program" re
        expect --max-downtime "offers_of_$shell" "$share" "$program" simulate --max
        expect eager "offers_of_$shell" "$share" "$program" simulate --schedule e
    done
}

# Both meanings of --max-downtime.
try_manual_page() {
    local show=(env MANWIDTH=200 man -l "$1/share/man/man1/rehearse.1.gz")
    expect "Fail if a pool is at zero" "${show[@]}"
    expect "Accept outages" "${show[@]}"
}

echo "== From the package"
package=$("$root/packaging/deb.sh")
as_root apt-get install -y -qq --no-install-recommends "$package" >/dev/null
set +e
(set -e && try_installation /usr)
status=$?
set -e
as_root dpkg --purge rehearse >/dev/null
((status == 0))
# Unpacked, since a minimal system may be set to drop manual pages.
dpkg-deb --extract "$package" "$scratch/unpacked"
try_manual_page "$scratch/unpacked/usr"
[[ ${1:-} != --package-only ]] || exit 0

echo "== From a fresh clone"
git clone --quiet "file://$root" "$scratch/clone"
cmake -S "$scratch/clone" --preset default -DBUILD_TESTING=OFF --log-level=WARNING >/dev/null
cmake --build "$scratch/clone/build" --parallel "$(getconf _NPROCESSORS_ONLN)" | tail -n 1
cmake --install "$scratch/clone/build" --prefix "$scratch/prefix" >/dev/null
rm -rf "$scratch/clone"
try_installation "$scratch/prefix"
try_manual_page "$scratch/prefix"
echo "Both installations work."
