#!/usr/bin/env bash
# Projects that know nothing of ambi build with their own build files. Arguments: ambi-env's folder, the back end, and
# any of the projects' names.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
PATH=$1:$PATH backend=$2
shift 2
unset CMAKE_C_COMPILER_LAUNCHER CMAKE_CXX_COMPILER_LAUNCHER

# The old FindCUDA and Meson cannot take a space in the toolkit's path.
XDG_STATE_HOME=$(mktemp -d)
export XDG_STATE_HOME
trap 'rm -rf "$scratch" "$XDG_STATE_HOME"' EXIT
cp -r "$source_tree/tests/toolkit/." "$scratch"
cd "$scratch"

if [[ $(ambi-info) == *"No device"* ]]; then has_device=false; else has_device=true; fi
gives() { if $has_device; then expect 0 "$1" "$2"; else expect 0 "no device" "$2"; fi; }
# Off NVIDIA, the kernel and the host file both see the architecture that the project named.
gives_arch() { if [[ $backend == cuda ]]; then gives "42, arch" "$2"; else gives "42, arch $1, capability $1" "$2"; fi; }

# builds PROJECT COMMAND...: configures it so, and builds it outside ambi-env.
builds() {
    rm -rf build
    expect 0 "" "${@:2}" -S "$1" -B build
    expect 0 "" cmake --build build
}

cuda_language() {
    builds cuda_language ambi-env cmake -G Ninja -DCMAKE_CUDA_ARCHITECTURES="75-real;86"
    gives_arch 860 build/program
}

cuda_alone() {
    # A link by the C++ compiler needs these where a shared library is off the loader's path.
    LDFLAGS=$(ambi-env printenv LDFLAGS || true) builds cuda_language \
        cmake -G "Unix Makefiles" -DCMAKE_CUDA_COMPILER=ambicc -DCMAKE_CUDA_ARCHITECTURES=native
    gives_arch 900 build/program
}

find_cuda() {
    builds find_cuda ambi-env cmake -G "Unix Makefiles"
    gives_arch 800 build/program
}

hip_language() {
    builds hip_language ambi-env cmake -G Ninja
    gives "42, lanes" build/program
    builds hip_language cmake -G "Unix Makefiles" -DCMAKE_HIP_COMPILER=ambicc -DCMAKE_HIP_PLATFORM=amd -DCMAKE_HIP_ARCHITECTURES=gfx90a
    gives "42, lanes" build/program
}

hip_package() {
    builds hip_package ambi-env cmake -G Ninja -DCMAKE_CXX_COMPILER=hipcc -DGPU_TARGETS=gfx90a
    gives "42, lanes" build/program
}

meson_project() {
    command -v meson >/dev/null || { echo "skipped: Meson is not installed" && exit 77; }
    expect 0 "" ambi-env meson setup meson-build meson
    expect 0 "" ambi-env ninja -C meson-build # which names nvcc without its folder
    gives_arch 900 meson-build/program
}

makefile() {
    expect 0 "" ambi-env make -C make
    gives_arch 800 make/program
    gives "42, lanes" make/hip_program
    if [[ $backend != cuda ]]; then
        expect 0 "" ambi-env make -C make spelt_out
        gives_arch 800 make/spelt_out
    fi

    expect 127 "ambi-env: absent: No such file" ambi-env absent
    expect 2 "name a command" ambi-env
    expect 3 "" ambi-env sh -c 'exit 3' --check
    echo 'static_assert(FIRST + LAST == 3, "");' | tee flags.cu >flags.hip
    NVCC_PREPEND_FLAGS=-DFIRST=1 NVCC_APPEND_FLAGS=-DLAST=2 expect 0 "" ambi-env nvcc -c flags.cu
    HIPCC_COMPILE_FLAGS_APPEND="-DFIRST=1 -DLAST=2" expect 0 "" ambi-env hipcc -c flags.hip
    [[ $backend == cpu ]] || { expect 2 "for the CPU back end" ambi-env --check true && return; }
    expect 0 "" ambi-env --wave=64 make -B -C make hip_program
    gives "lanes 64 of 64" make/hip_program
    expect 0 "" ambi-env --lockstep hipcc -DLOCKSTEP "$source_tree/tests/kernel/paths.hip" -o in_step
    expect 0 ok ./in_step
}

module() {
    expect 0 "" ambi-env make -B -C module
    expect 0 "42 from a module" env -C module ./program
    truncate --size=5000 module/twice.cubin
    expect 2 "" env -C module ./program
}

plugins() {
    builds plugins ambi-env cmake -G Ninja -DSOURCES="$source_tree/tests/cases/scripts/two_libraries"
    expect 0 ok env --chdir=build ./program
}

checked() {
    expect 0 "" ambi-env --check make -B -C module NVCCFLAGS=-DRACE
    expect 1 "twice.cu:9" env -C module ./program
    expect 0 "" ambi-env --check make -B -C make program NVCCFLAGS=-DRACE
    expect 1 "ambi check: race" make/program
    builds cuda_language ambi-env --check cmake -G Ninja -DCMAKE_CUDA_FLAGS=-DRACE
    expect 1 "ambi check: race" build/program
}

for project; do $project; done
