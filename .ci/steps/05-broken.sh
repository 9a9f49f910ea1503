#!/usr/bin/env bash
# Servers that hang, flood or die. The suite waits out real deadlines, so it is not part of `npm test`.
set -euo pipefail
npm run test:broken
