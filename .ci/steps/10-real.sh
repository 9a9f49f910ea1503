#!/usr/bin/env bash
# Servers and packages written by others. Each group has its own lockfile, so that the project's install stays small.
set -euo pipefail
shopt -s nullglob
for manifest in suites/real/*/package.json; do
  npm ci --prefix "$(dirname "$manifest")" --ignore-scripts --no-audit --no-fund
done
npm run test:real
