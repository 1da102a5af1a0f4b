#!/usr/bin/env bash
# A project's own CMake settings reach its kernels, and they are optimised unless it says otherwise. Arguments: the back
# end, then settings that work.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
backend=$1
shift
cd "$scratch"

printf '#include <ambi/ambi.h>\n__global__ void k() {}\n' | tee native.cu late.cu >unoptimised.cu
printf '#include <cuda_runtime.h>\n__global__ void k() {}\n' >dialect.cu
cat >CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.25)
project(settings C)
add_subdirectory("$source_tree" ambi)
foreach(name native dialect unoptimised late)
  if(name STREQUAL "late")
    set(CMAKE_${backend^^}_ARCHITECTURES \${LATE})
  endif()
  add_library(\${name} STATIC)
  ambi_add_kernels(\${name} SOURCES \${name}.cu)
endforeach()
target_compile_options(unoptimised PRIVATE -O0)
CMAKE

configure() { expect 0 "$1" cmake -B build -G Ninja "${@:2}"; }
command_of() { ninja -C build -t commands "$1" | grep -F "/$1.cu"; }
has() { command_of "$1" | grep -qE -e "$2" || { command_of "$1" && echo "FAILED: $1 lacks $2" && exit 1; }; }
lacks() { has "$1" . && if command_of "$1" | grep -E -e "$2"; then echo "FAILED: $1 has $2" && exit 1; fi; }

case $backend in
cuda) given="86-real;89-virtual" first=86 second=89 other=75 default="for 80 90" ;;
hip) given="gfx906;gfx1030" first=gfx906 second=gfx1030 other=gfx908 default=" gfx90a " ;;
*) other="" ;;
esac

configure "" "$@" -DAMBI_ARCHS= -DLATE="$other"
if [[ $backend != cuda && $(command_of native) != *hipcc* ]]; then # those two optimise by themselves
    has native ' -O[23] '
    lacks unoptimised ' -O[23] '
    configure "" -DCMAKE_BUILD_TYPE=Debug
    lacks native ' -O[23] '
fi
[[ $backend != cpu ]] || exit 0

# What CMake or ambi cached the first time is not taken for the user's wish.
if ! nvidia-smi -L >/dev/null 2>&1 && [[ ! -e /dev/kfd ]]; then configure "$default"; fi
has late "[=_]$other"

configure "for $first $second" "-DCMAKE_${backend^^}_ARCHITECTURES=$given"
for target in native dialect; do has $target "[=_]$first" && has $target "[=_]$second"; done

configure "for $second" -DAMBI_ARCHS="$second"
for target in native dialect late; do has $target "[=_]$second" && lacks $target "[=_]($first|$other)"; done
