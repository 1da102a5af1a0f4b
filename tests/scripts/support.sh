# shellcheck shell=bash
# Sourced by each script test: the source tree, a scratch folder whose name has a space, and one assertion.
set -euo pipefail

source_tree=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d --tmpdir 'ambi test.XXXXXX')
trap 'rm -rf "$scratch"' EXIT
export source_tree

# expect STATUS WORDS COMMAND...: the command ends with that status, and its output holds the words.
expect() {
    local wanted=$1 words=$2 status=0
    shift 2
    "$@" >"$scratch/output" 2>&1 || status=$?
    # CMake wraps its messages.
    [[ $status == "$wanted" && $(tr -s ' \n' ' ' <"$scratch/output") == *"$words"* ]] && return
    cat "$scratch/output"
    echo "FAILED: '$*' ended with $status; expected $wanted and the words '$words'"
    exit 1
}

# prints WORDS PROGRAM: the program ends well with those words, or on a machine with no card says that it has none.
prints() { lacks_card "$2" || expect 0 "$@"; }

lacks_card() { [[ ${AMBI_REQUIRE_DEVICE-} != 1 && $("$1" 2>&1 || true) == *ambiMalloc*driver* ]]; }
