#!/usr/bin/env bash
# Lints and type-checks the page's script, and checks the GitHub recipe of the manual.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."
# shellcheck source=packaging/setup.sh
source packaging/setup.sh
install_web_tools

tools=tests/web/node_modules/.bin
$tools/eslint --max-warnings 0 --config tests/web/eslint.config.js resources/page/page.js
$tools/tsc --allowJs --checkJs --noEmit --strict --target es2022 --lib es2022,dom,dom.iterable \
    --moduleDetection force --typeRoots resources/page resources/page/page.js

# Debian has no actionlint, and conda-forge has.
PATH=$PATH:$root/build/actionlint/bin
if ! command -v actionlint >/dev/null && command -v micromamba >/dev/null; then
    micromamba create --yes --quiet --prefix "$root/build/actionlint" --channel conda-forge actionlint
fi
if command -v actionlint >/dev/null; then
    # shellcheck disable=SC2016 # The backticks are Markdown's.
    sed -n '/^### GitHub Actions/,/^### GitLab/p' docs/sharing.md | sed -n '/^```yaml/,/^```$/{/^```/!p}' | actionlint -
else
    echo "The GitHub recipe is not linted, since there is neither actionlint nor micromamba." >&2
fi
