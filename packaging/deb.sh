#!/usr/bin/env bash
# Builds the Debian package, and prints its path.
set -euo pipefail
# shellcheck source=packaging/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

install_packages dpkg-dev file
require_tools dpkg-shlibdeps
build manual_page
rm -rf "$root/build/package"
umask 022
cpack --config "$root/build/CPackConfig.cmake" -B "$root/build/package" >&2
echo "$root"/build/package/*.deb
