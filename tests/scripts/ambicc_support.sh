# shellcheck shell=bash
# Sourced by each test of ambicc, which then runs in its scratch folder. The test's arguments are ambicc's folder, the
# back end, and on a GPU one architecture.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "${BASH_SOURCE[0]}")/support.sh"

PATH=$1:$PATH backend=$2
case $backend in
cuda) arch=-arch=sm_$3 ;;
hip) arch=--offload-arch=$3 ;;
*) arch=--wave=64 ;;
esac
export backend arch
cd "$scratch" || exit

# runs WORDS COMMAND...: where there is a device, the command ends well with those words.
runs() { [[ $(ambi-info) == *"No device"* ]] || expect 0 "$@"; }

# holds TEST...: the command succeeds.
holds() { "$@" || { echo "FAILED: $*" && exit 1; }; }
