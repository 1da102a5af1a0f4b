#!/usr/bin/env bash
# Generated kernels and sequences of runtime calls give on the CPU what is recorded in tests/oracle. Argument: ambicc's
# folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

PATH=$1:$PATH oracle=$source_tree/tests/oracle
cd "$scratch"

recorded() { grep -v '^#' "$oracle/$1"; }

expect 0 "" cc "$oracle/generate_kernels.c" -o generate
./generate 0 16 | tee kernels.cu >kernels.hip
for form in "32 kernels.cu" "32 kernels.hip -DMASKLESS" "64 kernels.hip -DMASKLESS"; do
    read -r wave source macro <<<"$form"
    expect 0 "" ambicc -O1 --wave="$wave" -I"$oracle" ${macro:+"$macro"} "$source" -o kernels
    ./kernels >hashes
    expect 0 "" diff hashes <(recorded "kernels_wave$wave.txt")
done

# The known differences. ambi has one code for a launch of a wrong shape, which is CUDA 12's. The CPU takes any static
# variable for a device's. A copy past a symbol's end is refused before its stream is looked at.
comparable() { grep -vE 'pastSymbol' | sed -E 's/((emptyGrid|hugeBlock|pastBound)\S+) 9 /\1 1 /g; s/((noSymbol|fillPageable)\S+) (0|1|13) /\1 - /g'; }

expect 0 "" ambicc --wave=32 "$oracle/calls.cu" -o calls
./calls 10000 11500 names | comparable >statuses
recorded calls.txt | comparable >wanted
(($(wc -l <wanted) > 150))
expect 1 "" grep --invert-match --line-regexp --fixed-strings --file statuses wanted

# It passes values that are no enumerator on purpose.
expect 0 "" ambicc --wave=32 -Xcompiler -fno-sanitize=enum "$oracle/contracts.cu" -o contracts
./contracts >statuses
recorded contracts.txt >wanted
(($(wc -l <wanted) > 150))
expect 1 "" grep --invert-match --line-regexp --fixed-strings --file statuses wanted
