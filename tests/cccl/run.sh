#!/usr/bin/env bash
# Builds and runs one of this folder's programs: on the CPU under the checker, if there is one, and for AMD with no card
# through ambi-run. Arguments: the program's source, ambicc's folder, the back end, and on a GPU one architecture.
program=$1
shift
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/../scripts/ambicc_support.sh"

header=cub/version.cuh
[[ $program == *.cu ]] || header=hipcub/hipcub_version.hpp
echo "#include <$header>" >"probe.${program##*.}"
if [[ $(ambicc "$arch" -E probe.* 2>&1 >/dev/null) == *"error: ambi: "*Install* ]]; then
    echo "skipped: $header is not installed"
    exit 77
fi

options=("$arch" -Wall -Wextra -Werror)
[[ $backend != hip ]] || options+=(-DNDEBUG) # under which CCCL declares more
[[ $backend != cpu || $(ambicc --check --dryrun probe.* 2>&1) != *libambi_checker* ]] || options+=(--check)
expect 0 "" ambicc "${options[@]}" "$program" -o program

if [[ $backend == hip && ! -e /dev/kfd && -x $1/ambi-run ]]; then
    expect 0 ok ambi-run "--arch=$3" ./program
else
    runs ok ./program
fi

# On NVIDIA a project finds CCCL's own packages.
[[ $program == *.cu && $backend != cuda ]] || exit 0
XDG_STATE_HOME=$scratch expect 0 "" ambi-env cmake -S "$source_tree/tests/cccl/project" -B build
expect 0 "" cmake --build build
expect 0 42 build/program
