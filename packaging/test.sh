#!/usr/bin/env bash
# Builds Rehearse and runs all of its tests. Arguments go to CTest.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages patch
install_web_tools
build all
ctest --test-dir "$root/build" --output-on-failure --no-tests=error "$@"
