#!/usr/bin/env bash
# Passes if a program ends well and its last line is "ok". Arguments: ambi-info, and the program.
set -euo pipefail

if [[ $("$1") == *"No device"* && ${AMBI_REQUIRE_DEVICE-} != 1 ]]; then
    echo "skipped: needs a device"
    exit 77
fi
if [[ $(ldd "$2") =~ (libroc[a-z]+[.so0-9]*)\ =\>\ not\ found ]]; then # an SDK for compiling may lack what hipBLAS loads
    echo "skipped: ${BASH_REMATCH[1]} cannot be loaded"
    exit 77
fi
output=$("$2") || { echo "$output" && exit 1; }
[[ ${output##*$'\n'} == ok ]] || { echo "$output" && exit 1; }
