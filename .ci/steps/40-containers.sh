#!/usr/bin/env bash
set -euo pipefail
.ci/private-docker npm run test:containers
