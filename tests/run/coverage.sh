#!/usr/bin/env bash
# Prints the share of the interpreter's operations that these programs execute, and fails if it is below a floor.
# Arguments: ambi-run, the floor in percent, then TARGET:PROGRAM for each.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
run=$1 floor=$2
shift 2
cd "$scratch"
export LC_ALL=C

for build; do
    expect 0 "" "$run" --arch="${build%%:*}" --count-operations --output=counts "${build#*:}"
    awk '$2 == "operation" { print $3 }' counts >>executed
done
"$run" --list-operations | sort >all
sort -u executed | comm -13 - all >missed
total=$(wc -l <all) && covered=$((total - $(wc -l <missed)))
echo "Never executed: $(tr '\n' ' ' <missed)"
echo "$covered of $total operations were executed, which is $((100 * covered / total))%"
((100 * covered >= floor * total))
