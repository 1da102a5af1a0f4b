#!/usr/bin/env bash
# Programs that ambicc builds for the CPU give a GPU's answers. Arguments: ambicc's folder, the wave size, and 1 if
# the BLAS was built.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"

PATH=$1:$PATH wave=$2 has_blas=$3 cases=$source_tree/tests/cases
cd "$scratch"

build() { expect 0 "" ambicc --wave="$wave" "$@"; }

passes() {
    expect 0 "" timeout 120 "$@"
    [[ $(tail -n 1 output) == ok ]] || { cat output && echo "FAILED: '$*' did not print ok" && exit 1; }
}

# A sanitizer keeps its own account of memory, and finds an overrun that a GPU forgives.
echo "int read(int *p) { return *p; }" >probe.cu
build -c probe.cu
if nm probe.o | grep -q __asan; then skipped=' launch_queue_memory.cu small_overrun.cu '; else skipped=''; fi

for source in "$cases"/behaviour/*; do
    read -ra flags < <(sed -n '1s|^// flags:||p' "$source" && echo)
    if [[ $skipped == *" ${source##*/} "* ]]; then
        echo "skipped ${source##*/}: under AddressSanitizer"
        continue
    fi
    if [[ $source == */blas_* ]] && ((!has_blas)); then
        echo "skipped ${source##*/}: the BLAS was not built"
        continue
    fi
    read -ra settings < <(sed -n '1s|^// env:||p' "$source" && echo)
    build "${flags[@]}" "$source" -o program
    if [[ $source == *launch_queue* ]]; then passes ./program 20000; else passes env "${settings[@]}" ./program; fi
done

build -Wall -Wextra -Wshadow -Werror "$source_tree/tests/kernel/paths.hip" -o program
passes ./program
build -Wall -Wextra -Werror --lockstep -DLOCKSTEP "$source_tree/tests/kernel/paths.hip" -o program
passes ./program
build -Wall -Wextra -Werror "$source_tree/tests/kernel/unnamed_calls.hip" -o program
passes ./program
for level in -O0 -O2; do
    build "$level" "$source_tree/tests/kernel/attributes.cu" -o program
    passes ./program
done
build ${skipped:+-DSANITIZED -Xcompiler -fno-sanitize=float-cast-overflow} "$source_tree/tests/kernel/casts.cu" -o program
passes ./program
build -Wall -Wextra -Wshadow -Werror "$source_tree/tests/kernel/rows.cu" -o program
passes ./program
expect 0 "kernel stride, block (0, 0, 0), thread (37, 0, 0): an illegal address" ./program
build --lockstep "$source_tree/tests/kernel/rows.cu" -o program
passes ./program
build -Wall -Wextra -Werror "$source_tree/tests/kernel/variables.cu" -o program
passes env AMBI_CPU_DEVICES=3 ./program
build -Wall -Wextra -Werror "$source_tree/tests/kernel/host_statics.cu" -o program
passes ./program
build -Wall -Wextra -Werror -rdc=true "$source_tree"/tests/kernel/sides/*.cu -o program
passes ./program

# HIP source gets a card's mathematics too, and may still define such a function for its host.
cat >zeros.hip <<'END'
#include <hip/hip_runtime.h>
__global__ void check(float zero, float huge, bool *isRight) {
    *isRight = std::signbit(fminf(zero, -zero)) && std::signbit(fminf(-zero, zero)) && lrintf(huge) == LONG_MAX;
}
int main() {
    bool *isRight;
    hipMallocManaged(&isRight, sizeof *isRight);
    check<<<1, 1>>>(0, 1e30f, isRight);
    if (hipDeviceSynchronize() == hipSuccess && *isRight) puts("ok");
}
END
build zeros.hip -o program
passes ./program
printf '#include <hip/hip_runtime.h>\ninline float fminf(float a, float b) { return a < b ? a : b; }\n' >own.hip
build -c own.hip

# The object depends on a header that only the host reads, and a lambda that only the host has must not shift another.
echo >host.h
cat >shifted.cu <<'END'
template <class F> __global__ void apply(F f) { f(); }
int main() {
#ifndef __CUDA_ARCH__
#include "host.h"
    [] {}();
#endif
    apply<<<1, 1>>>([] __device__() {});
}
END
expect 1 "lambdas are not the same for the host as for the device" ambicc -MMD -c shifted.cu
expect 0 host.h cat shifted.d

cat >unset.cu <<'END'
int compute();
template <class T> const T computed = compute();
__host__ __device__ int count() { static int calls; return ++calls; } // so it has two passes
__global__ void read(int *out) { *out = computed<int>; }
END
expect 1 "its initialiser must be a constant" ambicc -c unset.cu

cat >named_alike.cu <<'END'
__device__ int size;
struct Box {
    typedef int size;
    __device__ int round(float x) { return (size)x; }
};
END
expect 0 "all devices share this file's variables" ambicc -c named_alike.cu

echo '__device__ int exported(int i) { __shared__ int slots[8]; return slots[i] = i; }' >exported.cu
expect 0 "but not of another's" ambicc -rdc=true -c exported.cu

# Two files may each have a variable of one name.
cat >first.cu <<'END'
#include <cstdio>
__constant__ int size = 1;
int otherSize();
int main() {
    int own = 0;
    cudaMemcpyFromSymbol(&own, size, sizeof own);
    if (own == 1 && otherSize() == 2) puts("ok");
}
END
cat >second.cu <<'END'
__constant__ int size = 2;
int otherSize() {
    int own = 0;
    cudaMemcpyFromSymbol(&own, size, sizeof own);
    return own;
}
END
build first.cu second.cu -o program
passes ./program

build "$cases"/scripts/constant_in_header/*.cu -o program
passes ./program

if [[ ! $skipped ]]; then
    build -shared -Xcompiler -fPIC "$cases/scripts/dlclose/lib.cu" -o lib.so
    expect 0 "" cc "$cases/scripts/dlclose/main.c" -o program -ldl
    passes ./program ./lib.so

    for name in a b; do build -shared -Xcompiler -fPIC "$cases/scripts/two_libraries/$name.cu" -o "lib$name.so"; done
    expect 0 "" cc "$cases/scripts/two_libraries/main.c" -o program -ldl
    passes ./program
    if grep "second copy" output; then exit 1; fi
    build "$cases/scripts/two_libraries/loader.cu" -o program
    passes ./program

    # A library that hides a static runtime keeps it to itself, which the run must say.
    if ! ldd liba.so | grep -q 'libambi_runtime\.so'; then
        build -shared -Xcompiler -fPIC -Xlinker --exclude-libs=ALL "$cases/scripts/two_libraries/b.cu" -o libb.so
        expect 0 "" cc "$cases/scripts/two_libraries/main.c" -o program -ldl
        expect 1 "second copy of the CPU runtime" ./program
    fi
fi
