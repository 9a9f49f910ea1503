#!/usr/bin/env bash
# The HTML report in Debian's Chromium.
set -euo pipefail
if [ -z "${CHROMIUM:-}" ] && ! command -v chromium >/dev/null; then
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-inter
fi
npm ci --prefix suites/browser --ignore-scripts --no-audit --no-fund
npm run test:browser
