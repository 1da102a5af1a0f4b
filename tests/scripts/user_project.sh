#!/usr/bin/env bash
# A project that asks only for C builds a kernel through add_subdirectory. Its kernel file is saved as Windows
# would save it, under a name with a space. Arguments: CMake settings.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

project=$scratch/project
cp -r "$source_tree/tests/scripts/user_project" "$project"
{ printf '\xef\xbb\xbf/* größer */\r\n' && sed 's/    /\t/g; s/$/\r/' "$project/scale.cu"; } >"$project/saved kernel.cu"

expect 0 "ambi: back end" cmake -S "$project" -B "$scratch/build" -DAMBI_SOURCE="$source_tree" -DKERNEL="saved kernel.cu" "$@"
expect 0 "" cmake --build "$scratch/build" --target scale
output=$("$scratch/build/scale" 2>&1) || [[ ${AMBI_REQUIRE_DEVICE-} != 1 ]]
[[ $output == "21 scaled by 2 is 42" || $output == *driver* ]] || { echo "FAILED: the program said: $output" && exit 1; }

# It takes CUDA and HIP source too.
expect 0 "" cmake --build "$scratch/build" --target dialects
[[ $output == *driver* ]] || expect 0 ok "$scratch/build/dialects"
