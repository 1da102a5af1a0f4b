#!/usr/bin/env bash
# Each rule of ci/layering fails on a tree that breaks it and no other, and passes where the rule makes an exception.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/support.sh"
layering=$source_tree/ci/layering tree=$scratch/tree
mkdir -p "$tree"/{backend,compat,examples,include,kernels,mpi,starter,tools}

# with FILE LINE COMMAND...: runs the command while the tree holds only that line.
with() {
    mkdir -p "$(dirname "$tree/$1")"
    echo "$2" >"$tree/$1"
    "${@:3}"
    rm "$tree/$1"
}

# breaks WORDS FILE LINE
breaks() {
    with "$2" "$3" expect 1 "$2:1:$3 ci/layering: $1" "$layering" "$tree"
    sed -n 's/^ci.layering: //p' "$scratch/output" | tee -a "$scratch/broken" >"$scratch/now"
    expect 0 "1 $scratch/now" wc -l "$scratch/now"
}

allows() { with "$1" "$2" expect 0 "" "$layering" "$tree"; }

breaks "a vendor's header" kernels/gemm/hopper/launch.c '#include <cuda.h>'
breaks "a vendor's header" include/ambi/dialect/a.h '#include "hip/hip_runtime.h"'
breaks "a vendor's header" kernels/source/a.cu '#include <mma.h>'
allows tools/bench/peers/blas_cublas.c '#include <cublas_v2.h>'
breaks "CBLAS belongs" kernels/gemm/plan/a.c '#include <cblas.h>'
allows kernels/gemm/cpu/cblas.c '#include <cblas.h>'
breaks "a vendor's macro" examples/a.hip 'int lanes = __AMDGCN_WAVEFRONT_SIZE;'
allows tools/port/rules/names.c '"__CUDA_ARCH__"'
breaks "a vendor's call" mpi/a.c 'cudaMalloc(&p, 4);'
breaks "assembly belongs" starter/a.cu 'asm("trap;");'
breaks "kernels/ has no conditionals" kernels/gemm/a.h '#ifdef FAST'

breaks "the library does not depend" compat/core/a.h '#include "../../tools/source/lexer.h"'
breaks "nothing beneath compat/" backend/hip/a.h '#ifndef AMBI_DIALECT_HIP'
breaks "nothing beneath compat/" kernels/a.c '#include <ambi/dialect/blas.h>'
breaks "nothing beneath kernels/" include/ambi/a.h '#include "../../kernels/algorithms/arrays.h"'
breaks "no back end knows the matmul" backend/cuda/a.c '#include <ambi/gemm.h>'
breaks "no back end knows the matmul" backend/hip/backend.cmake 'set(ambi_gemm_family amd)'
breaks "only include/ambi" kernels/a.cu '#include <ambi/backend/matrix.h>'
breaks "only include/ambi" compat/core/common/ambi/dialect/a.h '#include <ambi/backend/wave.h>'
allows compat/on/cpu/ambi/on/device.h '#include <ambi/backend/scheduler.h>'
allows tools/run/a.c '#include "backend/cpu/runtime/queue.h"'
breaks "one back end" backend/hip/a.c '#include "../cuda/errors.h"'
breaks "a dialect asks" compat/modules/fp8/common/ambi/dialect/fp8.h '#if AMBI_BACKEND_HIP'
allows compat/modules/groups/on/hip/wrappers/a.h '#ifdef __HIP_DEVICE_COMPILE__'

expect 0 "" diff <("$layering" --list | sort) <(sort -u "$scratch/broken")

# A folder that has moved is an error, not a clean result.
rm -r "$tree/kernels"
expect 2 "could not check" "$layering" "$tree"
