#!/usr/bin/env bash
# ambi-info's output and refusals, on the CPU back end. Argument: its folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
PATH=$1:$PATH

# holds FILTER COMMAND...: jq finds the filter true of the command's output.
holds() { "${@:2}" | jq --exit-status "$1"; }

expect 0 "Back end: cpu" ambi-info
expect 0 true holds '.backend == "cpu" and (.devices[0].wave_size | IN(32, 64)) and (.gemm_variants | length > 0)' ambi-info --json
expect 2 "usage: ambi-info" ambi-info --colour
