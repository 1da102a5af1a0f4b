# Written by ci/generate from the module.def files under compat/; edit that.

if(ambi_backend STREQUAL "cuda")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c implicit.c library.c lt/descriptors.c lt/masks.c lt/matmul.c own_gemm.c products.c
    SOURCES vendor.c
    NEEDS CUBLAS HEADER cublas_v2.h LIBRARIES cublas)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c files.c images.c modules.c rtc.c rtc_compiler.c virtual_memory.c
    SOURCES on/cuda/modules.c on/cuda/virtual_memory.c)
  ambi_add_module(fft
    SOURCES plans.c shapes.c
    SOURCES vendor.c
    NEEDS CUFFT HEADER cufft.h LIBRARIES cufft)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nccl
    NEEDS NCCL HEADER nccl.h LIBRARIES nccl)
  ambi_add_module(nvml ABSENT)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(solver
    SOURCES arrays.c calls.c handles.c
    SOURCES vendor.c
    NEEDS CUSOLVER HEADER cusolverDn.h LIBRARIES cusolver)
  ambi_add_module(sparse
    SOURCES descriptors.c handles.c products.c
    SOURCES vendor.c
    NEEDS CUSPARSE HEADER cusparse.h LIBRARIES cusparse)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()

if(ambi_backend STREQUAL "hip")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c implicit.c library.c lt/descriptors.c lt/masks.c lt/matmul.c own_gemm.c products.c
    SOURCES vendor.c
    NEEDS HIPBLAS HEADER hipblas/hipblas.h LIBRARIES hipblas TOOLKIT 6)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c files.c images.c modules.c rtc.c rtc_compiler.c virtual_memory.c
    SOURCES on/hip/modules.c on/hip/virtual_memory.c)
  ambi_add_module(fft
    SOURCES plans.c shapes.c
    SOURCES vendor.c
    NEEDS HIPFFT HEADER hipfft/hipfft.h LIBRARIES hipfft TOOLKIT 6)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nccl
    NEEDS RCCL HEADER rccl/rccl.h LIBRARIES rccl TOOLKIT 6)
  ambi_add_module(nvml
    SOURCES queries.c)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(solver
    SOURCES arrays.c calls.c handles.c
    SOURCES vendor.c
    NEEDS HIPSOLVER HEADER hipsolver/hipsolver.h LIBRARIES hipsolver TOOLKIT 6)
  ambi_add_module(sparse
    SOURCES descriptors.c handles.c products.c
    SOURCES vendor.c
    NEEDS HIPSPARSE HEADER hipsparse/hipsparse.h LIBRARIES hipsparse TOOLKIT 6)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()

if(ambi_backend STREQUAL "cpu")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c implicit.c library.c lt/descriptors.c lt/masks.c lt/matmul.c own_gemm.c products.c
    SOURCES on/cpu/calls.c on/cpu/extensions.c on/cpu/footprints.c on/cpu/matrices.c
    SOURCES on/cpu/products.c on/cpu/tasks.c on/cpu/vectors.c
    NEEDS CBLAS HEADER cblas.h LIBRARIES openblas cblas PACKAGE libopenblas-dev)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c files.c images.c modules.c rtc.c rtc_compiler.c virtual_memory.c
    SOURCES on/cpu/modules.c on/cpu/virtual_memory.c)
  ambi_add_module(fft
    SOURCES plans.c shapes.c
    SOURCES on/cpu/lines.cpp on/cpu/transform.c
    NEEDS KISSFFT HEADER kissfft/kissfft.hh LIBRARIES kissfft-float PACKAGE libkissfft-dev)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nccl
    SOURCES on/cpu/calls.c on/cpu/collectives.c on/cpu/communicators.c on/cpu/groups.c on/cpu/meeting.c on/cpu/sends.c)
  ambi_add_module(nvml
    SOURCES queries.c)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(solver
    SOURCES arrays.c calls.c handles.c
    SOURCES on/cpu/routines.c on/cpu/tasks.c
    NEEDS LAPACKE HEADER lapacke.h LIBRARIES lapacke PACKAGE liblapacke-dev)
  ambi_add_module(sparse
    SOURCES descriptors.c handles.c products.c
    SOURCES on/cpu/multiply.c)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()
