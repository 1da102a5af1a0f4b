# Written by ci/generate from the module.def files under compat/; edit that.

if(ambi_backend STREQUAL "cuda")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c elements.c library.c lt/descriptors.c lt/matmul.c own_gemm.c products.c
    SOURCES vendor.c
    NEEDS CUBLAS HEADER cublas_v2.h LIBRARIES cublas)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c virtual_memory.c
    SOURCES on/cuda/virtual_memory.c)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()

if(ambi_backend STREQUAL "hip")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c elements.c library.c lt/descriptors.c lt/matmul.c own_gemm.c products.c
    SOURCES vendor.c
    NEEDS HIPBLAS HEADER hipblas/hipblas.h LIBRARIES hipblas TOOLKIT 6)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c virtual_memory.c
    SOURCES on/hip/virtual_memory.c)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()

if(ambi_backend STREQUAL "cpu")
  ambi_add_module(amdgcn)
  ambi_add_module(blas
    SOURCES context.c elements.c library.c lt/descriptors.c lt/matmul.c own_gemm.c products.c
    SOURCES on/cpu/calls.c on/cpu/extensions.c on/cpu/matrices.c on/cpu/products.c on/cpu/tasks.c on/cpu/vectors.c
    NEEDS CBLAS HEADER cblas.h LIBRARIES openblas cblas PACKAGE libopenblas-dev)
  ambi_add_module(cccl)
  ambi_add_module(driver
    SOURCES contexts.c virtual_memory.c
    SOURCES on/cpu/virtual_memory.c)
  ambi_add_module(fp8)
  ambi_add_module(groups)
  ambi_add_module(nvtx)
  ambi_add_module(pipeline)
  ambi_add_module(ptx)
  ambi_add_module(rand
    SOURCES generators.c subsequences.c)
  ambi_add_module(simd)
  ambi_add_module(textures
    SOURCES arrays.c objects.c)
  ambi_add_module(wmma)
endif()
