#!/usr/bin/env bash
# The correct cases and programs/ still print "ok" once they are converted. On a GPU back end, only programs/ is
# taken, and it is run if there is a device. Arguments: the folder of programs, the back end, the CPU's wave size, an
# architecture.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
bin=$1
cd "$scratch"

cp --no-preserve=mode "$source_tree"/tests/port/programs/* .
case $2 in
cpu) options=(-O0 "--wave=$3") && cp --no-preserve=mode "$source_tree"/tests/cases/correct/* . ;;
cuda) options=("-arch=sm_$4") ;;
hip) options=("--offload-arch=$4") ;;
esac
"$bin/ambi-port" --write .
expect 1 "" grep -E '\b(cuda|hip)[A-Z_]|__shfl|__ballot' native.cu native.hip meaning.cu
expect 0 "ambiLaunch<fill>" cat meaning.cu
expect 0 "ambiMallocManaged" cat mixed.cu

for source in *.cu *.hip; do
    "$bin/ambicc" "${options[@]}" "$source" -o program
    "$source_tree/tests/scripts/prints_ok.sh" "$bin/ambi-info" ./program || [[ $? == 77 ]]
done
