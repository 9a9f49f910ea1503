#!/usr/bin/env bash
set -euo pipefail
.ci/warehouses npm run test:native
