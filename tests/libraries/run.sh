#!/usr/bin/env bash
# Runs a Criterion program of the libraries, with its arguments. Criterion ends its workers before the checker can set
# their status, so a report in the output fails it too.
set -euo pipefail

if [[ $(ldd "$1") =~ (libroc[a-z]+[.so0-9]*)\ =\>\ not\ found ]]; then # an SDK for compiling lacks what hipFFT and its kin load
    echo "skipped: ${BASH_REMATCH[1]} cannot be loaded"
    exit 77
fi
status=0
output=$("$@" 2>&1) || status=$?
echo "$output"
[[ $status == 0 && $output != *"ambi check:"* ]]
