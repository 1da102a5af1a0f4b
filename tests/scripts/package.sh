#!/usr/bin/env bash
# A finished build tree installs, and the prefix works after it has moved, with the tree gone. It hides the tree
# meanwhile, so it cannot be one of the tree's own tests. Argument: the tree. USERS_CMAKE names the folder of
# another CMake for the user's projects.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
tree=$(realpath "$1")
cd "$scratch"
export LC_ALL=C

setting() { sed -n "s/^$1:[A-Z]*=//p" "$tree/CMakeCache.txt"; }
backend=$("$tree/bin/ambi-info" --json | jq --raw-output .backend)
version=$(setting CMAKE_PROJECT_VERSION) is_shared=$(setting BUILD_SHARED_LIBS) first_arch=""
[[ $backend == cpu ]] || first_arch=$("$tree/bin/ambi-info" --json | jq --raw-output '.archs | split(" ")[0]')
LDFLAGS=$(setting CMAKE_EXE_LINKER_FLAGS)
export LDFLAGS

expect 0 "" cmake --install "$tree" --prefix "$scratch/first"
"$source_tree/tests/scripts/archives.sh" "$tree" "$backend" "$scratch/first"
prefix="$scratch/moved prefix"
mv first "$prefix"
for folder in "$source_tree" "$tree" "$scratch/first"; do
    expect 1 "" grep -rlP "(^|[^\w.})>/-]|-[IL])\Q$folder\E\b" "$prefix"
done

rm -rf "$tree.hidden"
trap 'mv -T "$tree.hidden" "$tree"; rm -rf "$scratch"' EXIT
mv "$tree" "$tree.hidden"
PATH=$prefix/bin:${USERS_CMAKE:+$USERS_CMAKE:}$PATH
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig

for program in ambicc ambi-env ambi-info ambi-bench; do
    [[ $program == ambi-bench && $LDFLAGS == *allow-shlib-undefined* ]] && continue # that SDK's BLAS does not load
    expect 0 "$program $version" "$prefix/bin/$program" --version
    expect 0 "$program" "$prefix/bin/$program" --help
done
[[ $backend != cpu ]] || expect 0 "33x20x9" ambi-bench gemm --shape 33x20x9
[[ ! $is_shared ]] || expect 0 "soname: [libambi_runtime.so.${version%.*}]" readelf --dynamic "$prefix/lib/libambi_runtime.so"
[[ $backend != cuda ]] || # LD_PRELOAD cannot hold a space
    LD_LIBRARY_PATH=$prefix/lib expect 0 "$prefix/lib/libambi_preload.so" env LD_PRELOAD=libambi_preload.so cat /proc/self/maps

"$source_tree/tests/scripts/starter.sh" "$backend" -DCMAKE_PREFIX_PATH="$prefix" -DAMBI_ARCHS="$first_arch"
cp -r "$prefix/share/doc/ambi/starter" .
expect 1 "but AMBI_BACKEND is metal" cmake -S starter -B other -DCMAKE_PREFIX_PATH="$prefix" -DAMBI_BACKEND=metal
expect 0 "$version" pkg-config --modversion ambi
expect 0 "" make -C starter scale scale-pkg-config
prints "1000 of 1000" starter/scale
prints "1000 of 1000" starter/scale-pkg-config

# Each library links in each of the three ways.
cp -r "$source_tree/tests/scripts/libraries_project/." .
expect 0 "" cmake -B build -DCMAKE_PREFIX_PATH="$prefix" -DAMBI_ARCHS="$first_arch"
expect 0 "" cmake --build build
expect 0 "" make
for program in build/inner/libraries with-ambicc with-pkg-config; do prints "a sum of 134" "./$program"; done
if [[ -e $prefix/include/ambi/mpi.h ]]; then
    expect 0 "" make mpi-with-pkg-config
    for program in build/inner/with_mpi mpi-with-pkg-config; do expect 0 linked "./$program"; done
fi

# ambicc finds the dialects' headers and, by a link to it too, the checker.
cp "$source_tree"/tests/{cases/faulty/missing_barrier.cu,cases/correct/{legacy_launch.hip,warp32_scan.cu}} .
ln -s "$prefix/bin/ambicc" linked-ambicc
for source in legacy_launch.hip "-rdc=true warp32_scan.cu"; do
    # shellcheck disable=SC2086 # an option and a file
    expect 0 "" ./linked-ambicc $source -o dialect
    [[ $(ambi-info) == *"No device"* ]] || expect 0 ok ./dialect
    expect 1 "" grep "not found" <(ldd dialect | grep ambi)
done

# CCCL is found from the moved prefix. Without it there is one error, which says what to install.
if [[ $backend != cuda ]]; then
    printf '#include <thrust/version.h>\n#include <cuda/std/version>\n' >cccl.cu
    cccl=$(find "$prefix" -path '*/cccl/library')
    [[ ! $cccl ]] || { expect 0 "" ambicc -E cccl.cu && rm -r "$cccl"; }
    expect 1 "(thrust/version.h, cuda/std/version). Install CCCL" ambicc -c cccl.cu
fi

# Projects that know nothing of ambi build from the moved prefix too, with the user's CMake.
"$source_tree/tests/toolkit/projects.sh" "$prefix/bin" "$backend" cuda_language hip_language
[[ $backend == cpu ]] || exit 0
expect 0 "" cmake -S "$source_tree/tests/scripts/plugins_project" -B plugins -DCMAKE_PREFIX_PATH="$prefix"
expect 0 "" cmake --build plugins
for program in both loader; do expect 0 ok env --chdir=plugins "./$program"; done
expect 0 "" plugins/cast
grep -qE "gives 2147483647|cast.cu:5: kernel cast casts a NaN" output
expect 0 "" ambicc "$source_tree/tests/kernel/casts.cu" -o casts # gcc's plugin has moved too
expect 0 ok ./casts
expect 0 "" ./linked-ambicc --check missing_barrier.cu -o faulty
expect 1 "missing_barrier.cu:$(grep -n '// BUG' missing_barrier.cu | cut -d: -f1): ambi check:" ./faulty
expect 0 "" ambicc --check inner/libraries.c -o checked
prints "a sum of 134" ./checked
[[ ! ${USERS_CMAKE-} ]] || "$source_tree/tests/scripts/fetch_content.sh" cpu -DAMBI_BACKEND=cpu
