#!/usr/bin/env bash
# The starter builds with CMake outside the checkout, and takes what a user would add to it. Arguments: the back end,
# then the CMake settings that lead to ambi.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
backend=$1
cp -r "$source_tree/starter" "$scratch/my project"
cd "$scratch/my project"

# Its kernel as Windows would save it, under a name with a space, and CUDA and HIP source beside it.
{ printf '\xef\xbb\xbf/* größer */\r\n' && sed 's/    /\t/g; s/$/\r/' scale.cu; } >"saved kernel.cu"
sed 's/i < args.count/i <= args.count/' scale.cu >faulty.cu
cp "$source_tree"/tests/{cases/correct/warp32_scan.cu,scripts/makefile_project/fill.hip} .
cat >>CMakeLists.txt <<'CMAKE'
add_executable(saved main.c)
ambi_add_kernels(saved SOURCES "saved kernel.cu")
add_executable(dialects)
ambi_add_kernels(dialects SOURCES warp32_scan.cu fill.hip WAVE_SIZE 64)
if(TARGET ambi::check)
  add_executable(faulty main.c)
  ambi_add_kernels(faulty SOURCES faulty.cu CHECK)
endif()
CMAKE
# A fetched ambi's other kernels take minutes for a GPU, and the tree that this test is in has built them.
[[ $backend == cpu ]] || cat >>CMakeLists.txt <<'CMAKE'
if(AMBI_REPOSITORY)
  set_property(DIRECTORY "${ambi_SOURCE_DIR}" PROPERTY EXCLUDE_FROM_ALL ON)
endif()
CMAKE

# Neither way of getting ambi looks for Criterion.
expect 0 "ambi: back end $backend" cmake -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "${@:2}"
expect 1 "" grep CRITERION build/CMakeCache.txt
expect 0 "" cmake --build build
for file in warp32_scan.cu fill.hip; do
    expect 0 "/$file" jq '.[].file' build/compile_commands.json
    [[ $backend != cpu ]] || expect 0 ", 0 errors" clangd-14 --check="$file" --check-lines=1 --compile-commands-dir=build
done
prints "1000 of 1000" build/scale
prints "1000 of 1000" build/saved
if grep -q 'scale_test\.gfx' build/CTestTestfile.cmake; then # AMD with no card
    expect 0 "100% tests passed" ctest --test-dir build --output-on-failure
    grep -E 'scale_test\.gfx[0-9a]+ \.* +Passed' "$scratch/output"
    exit
fi
lacks_card build/scale && exit 0

expect 0 ok build/dialects
if [[ $backend == cpu ]]; then
    expect 0 " out of 2" ctest --test-dir build --output-on-failure
    expect 1 "faulty.cu:5" build/faulty
else
    expect 0 " out of 1" ctest --test-dir build --output-on-failure
fi
