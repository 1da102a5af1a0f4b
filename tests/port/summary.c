/* Which back ends a tree should build for. */
#include "support/support.h"
#include "trees.h"

#define PTX "__device__ void f() { asm(\"wgmma.fence.sync.aligned;\"); }\n"
#define LOWERED_PTX "__device__ void f(int x) { asm(\"@p add.s32 %0, %0, 1;\" : \"+r\"(x)); }\n"
#define GCN "__device__ void f(int x) { asm(\"v_mov_b32 %0, 1\" : \"=v\"(x)); }\n"
#define EXPECT_BUILDS(backends, ...) cr_expect_eq(buildsFor(TREE(__VA_ARGS__)), backends, "%s", #__VA_ARGS__)

static unsigned buildsFor(Tree *tree) {
    unsigned backends = ON_BACKENDS;
    checkTree(tree, false);
    for (guint i = 0; i < tree->files->len; i++)
        for (guint j = 0; j < fileOf(tree->files, i)->findings->len; j++)
            backends &= ~findingOf(fileOf(tree->files, i), j)->stops;
    freeTree(tree);
    return backends;
}

Test(port_summary, what_the_dialects_offer_builds_everywhere) {
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#include <cublas_v2.h>\n#include <cooperative_groups.h>\nvoid f() { "
                               "cublasSgemm(); cudaThreadSynchronize(); }");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#include <cuda.h>\nvoid f(CUdevice d) { cuMemCreate(); cudaIpcGetMemHandle(); }");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#include \"b.h\"\nvoid f() { gpuMalloc(); }",
                  "b.h\n#ifdef USE_HIP\n#include <hip/hip_runtime.h>\n#else\n#define gpuMalloc cudaMalloc\n#endif");
    EXPECT_BUILDS(ON_BACKENDS,
                  "a.hip\n__device__ void f() { __hadd2_sat(); __shfl_sync(); } void g() { hipMemcpyHtoDAsync(); }");
}

Test(port_summary, a_vendors_feature_builds_only_there) {
    EXPECT_BUILDS(ON_CUDA, "a.cu\n" PTX);
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n" LOWERED_PTX);
    EXPECT_BUILDS(ON_CUDA, "a.hip\n" LOWERED_PTX);
    EXPECT_BUILDS(ON_HIP, "a.hip\n" GCN);
    EXPECT_BUILDS(ON_CUDA, "a.cu\n#include <cutlass/cutlass.h>\n");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#include <cub/cub.cuh>\n#include <cuda/atomic>\n");
    EXPECT_BUILDS(ON_BACKENDS, "a.hip\n#include <thrust/sort.h>\n");
    EXPECT_BUILDS(ON_HIP, "a.cpp\n#include <hip/hip_runtime.h>\nhipMipmappedArray_t image;");
    EXPECT_BUILDS(ON_BACKENDS, "a.hip\n__device__ void f() { __builtin_amdgcn_s_barrier(); }");
    EXPECT_BUILDS(ON_HIP, "a.hip\n__device__ void f() { __builtin_amdgcn_s_sethalt(1); }");
    EXPECT_BUILDS(ON_BACKENDS, "a.hip\ntypedef float quad __attribute__((ext_vector_type(4)));");
    EXPECT_BUILDS(ON_HIP | ON_CPU, "a.cu\ntypedef float quad __attribute__((ext_vector_type(4)));");
    EXPECT_BUILDS(ON_HIP | ON_CPU, "a.hip\n__global__ void f() { __shared__ float a[8192], b[8192]; }");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\ntexture<float, 2> image; void f() { cudaBindTextureToArray(image, 0); }");
    EXPECT_BUILDS(0, "a.cu\ntypedef texture<float, 2> Image;");
}

Test(port_summary, conditions_are_read_as_ambicc_defines_the_macros) {
    EXPECT_BUILDS(ON_CUDA, "a.cu\n#if __CUDA_ARCH__ >= 800\n" PTX "#endif");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#if __CUDA_ARCH__ >= 1000\n" PTX "#endif");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#ifdef AMBI_BACKEND_CUDA\n" PTX "#endif");
    EXPECT_BUILDS(ON_CUDA, "a.cu\n#ifndef __HIP_PLATFORM_AMD__\n" PTX "#endif");
    EXPECT_BUILDS(ON_BACKENDS, "a.hip\n#ifndef __HIP_PLATFORM_AMD__\n" PTX "#endif");
    EXPECT_BUILDS(ON_CUDA | ON_HIP, "a.hip\n#ifdef __HIP_PLATFORM_AMD__\n" GCN "#else\n" PTX "#endif");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#if defined(_WIN32) || 0\n" PTX "#endif");
    EXPECT_BUILDS(ON_CUDA, "a.cu\n#define FAST 2\n#if FAST < 2\n#elif FAST\n" PTX "#endif");
}

Test(port_summary, what_is_not_compiled_stops_nothing) {
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#ifdef WITH_PTX\n#include \"b.h\"\n#endif", "b.h\n" PTX);
    EXPECT_BUILDS(ON_CUDA, "a.cu\n#include <sub/b.h>\n", "include/sub/b.h\n" PTX);
    EXPECT_BUILDS(ON_CUDA, "b.cuh\n" PTX);
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\n#define UNUSED(x) cuLinkDestroy(x)\n");
    EXPECT_BUILDS(ON_BACKENDS, "a.cu\nvoid f() { cudaSetUp(); }", "b.cu\nvoid cudaSetUp() {}");
}
