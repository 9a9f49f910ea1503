#!/usr/bin/env bash
# The installed package and the manual's walk-throughs, on the newest Node that is supported.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
micromamba create -y -q -p "$scratch/env" -c conda-forge nodejs=24
PATH=$scratch/env/bin:$PATH npm run test:real -- suites/real/installed
