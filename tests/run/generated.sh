#!/usr/bin/env bash
# A generated program prints the same under ambi-run as on the CPU back end, and would not if one instruction were
# wrong. Arguments: ambi-run, the library that makes one wrong, the generated source, then TARGET:PROGRAM for each build.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
run=$1 mutant=$2 generated=$3
shift 3
cd "$scratch"

expect 0 "" cmake -S "$source_tree/tests/run/oracle" -B oracle -DGENERATED="$generated"
expect 0 "" cmake --build oracle
for lanes in 32 64; do "oracle/wave$lanes" >"wanted$lanes"; done
[[ $(wc -l <wanted64) -gt 500 ]]
expect 1 "" cmp wanted32 wanted64

wanted() { [[ $1 == gfx9* ]] && echo wanted64 || echo wanted32; }

for build; do
    echo "$build"
    "$run" --arch="${build%%:*}" "${build#*:}" | diff - "$(wanted "${build%%:*}")"
done

# Every MUTANT_STEP-th operation that the first build executes in turn gives a result with one bit wrong.
arch=${1%%:*} program=${1#*:} tried=0 missed=()
"$run" --arch="$arch" --count-operations --output=counts "$program" >/dev/null
while read -r operation; do
    ((++tried))
    if WRONG_OPERATION=$operation timeout 20 "$run" --arch="$arch" --patience=0.1 env LD_PRELOAD="$mutant" "$program" 2>&1 |
        cmp --silent - "$(wanted "$arch")"; then
        missed+=("$operation")
    fi
done < <(awk '$2 == "operation" && $3 ~ /^(v_|load_|s_load|ds_)|^s_.*_[biu](32|64)$/ && $3 !~ /pc_b64$|setreg/ { print $3 }' counts |
    sort -u | awk -v step="${MUTANT_STEP:-16}" 'NR % step == 0')
echo "On $arch, $((tried - ${#missed[@]})) of $tried wrong operations were noticed; missed: ${missed[*]:-none}"
((tried > 0 && 10 * ${#missed[@]} <= tried))

# The library itself changes nothing.
WRONG_OPERATION=none "$run" --arch="$arch" env LD_PRELOAD="$mutant" "$program" | cmp - "$(wanted "$arch")"
