#!/usr/bin/env bash
# Sourced by the other scripts: finds the project, installs what is missing, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

build_packages=(
    g++ cmake ninja-build pkg-config ccache
    qt6-base-dev qt6-qpa-plugins libgl-dev fonts-inter fonts-dejavu-core
    libgraphviz-dev graphviz libsimdjson-dev zlib1g-dev libfmt-dev libabsl-dev libcli11-dev librapidcheck-dev
    libyaml-cpp-dev libdtl-dev libre2-dev libzip-dev libprotozero-dev libmsgpack-cxx-dev libgif-dev libjemalloc-dev
)

is_debian() {
    command -v apt-get >/dev/null && grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "There is no sudo. As root, run: $*" >&2
        exit 1
    fi
}

# Installs those of the given Debian packages that are missing. Elsewhere it leaves the checking to the caller.
install_packages() {
    is_debian || return 0
    local package missing=()
    for package in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0
    echo "Installing the missing packages: ${missing[*]}" >&2
    as_root apt-get update -qq >&2
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# For the tests of the page and the comment. Mermaid is in no Debian package.
install_web_tools() {
    install_packages chromium chromium-driver python3-selenium python3-yaml cmark-gfm jq
    command -v npm >/dev/null || install_packages npm
    require_tools chromium chromedriver cmark-gfm jq npm
    local folder=$root/tests/web
    [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] ||
        npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund --loglevel=error >&2
}

# CMake names the missing libraries, but cannot say that it is missing itself.
require_tools() {
    local tool missing=()
    for tool in "$@"; do
        command -v "$tool" >/dev/null || missing+=("$tool")
    done
    ((${#missing[@]} == 0)) && return 0
    echo "Missing: ${missing[*]}. Install them and run this again; docs/development.md lists all that is needed." >&2
    exit 1
}

# Builds the given target, or everything. Its output goes to standard error, to keep a subcommand's own clean.
build() {
    install_packages "${build_packages[@]}"
    require_tools cmake ninja pkg-config "${CXX:-c++}"
    [[ -f $root/build/build.ninja ]] || cmake -S "$root" --preset default --log-level=WARNING >&2
    cmake --build "$root/build" --parallel "$(getconf _NPROCESSORS_ONLN)" --target "${1:-all}" >&2
}
