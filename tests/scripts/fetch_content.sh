#!/usr/bin/env bash
# The starter fetches ambi from a git URL. Arguments: the back end, then CMake settings.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

# The files as they are now, committed or not.
export GIT_CONFIG_GLOBAL=/dev/null
git init --quiet --initial-branch=main "$scratch/ambi"
git -C "$scratch/ambi" --work-tree="$source_tree" add CMakeLists.txt backend compat examples include kernels mpi tests toolchains tools
git -C "$scratch/ambi" -c user.name=test -c user.email= commit --quiet --message=ambi

"$source_tree/tests/scripts/starter.sh" "$@" -DAMBI_REPOSITORY="file://$scratch/ambi"
