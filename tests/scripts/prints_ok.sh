#!/usr/bin/env bash
# Passes if a program ends well and its last line is "ok". Arguments: ambi-info, and the program.
set -euo pipefail

if [[ $("$1") == *"No device"* && ${AMBI_REQUIRE_DEVICE-} != 1 ]]; then
    echo "skipped: needs a device"
    exit 77
fi
output=$("$2") || { echo "$output" && exit 1; }
[[ ${output##*$'\n'} == ok ]] || { echo "$output" && exit 1; }
