/* Forms that nvcc takes and real programs use. */
#define __CUDA_NO_HALF_OPERATORS__
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_pipeline.h>
#include <math_constants.h>

/* A header is either there to be used, or looks absent. */
#if __has_include(<nvml.h>)
#include <nvml.h>
#endif

#include "check.h"

struct __builtin_align__(16) Quad {
    int a, b, c, d;
};
typedef __device_builtin__ struct Quad Quad;

__device__ inline half operator+(const half &a, const half &b) { return __hadd(__hadd(a, b), b); }

__host__ __device__ bool isNear(double found, double wanted) { return fabs(found - wanted) <= 2e-6 * fabs(wanted); }

/* CUDA has these on the host too. */
__host__ __device__ bool areInversesRight(double one) {
    const float onef = (float)one;
    return isNear(erfc(erfcinv(1e-300 * one)), 1e-300) && isNear(normcdfinvf(0.975f * onef), 1.959964) &&
           isNear(rcbrt(-8 * one), -0.5) && isNear(rsqrtf(9 * onef), 1 / 3.0) && isNear(rsqrt(4 * one), 0.5) &&
           isNear(sinpi(one / 6), 0.5) && erfinv(one) == INFINITY;
}

template <class... Results> __device__ bool areFloats(Results...) {
    return ((sizeof(Results) == sizeof(float)) && ...);
}

__global__ void arithmetic(int *failed) {
    __builtin_assume(failed != nullptr);
    const float one = (float)blockDim.y, sides[] = {one, 2, 2};
    REQUIRE(areInversesRight(one));
    REQUIRE(areFloats(rsqrt(one), exp10(one), sinpi(one), erfcx(one), normcdf(one), jn(2, one), cyl_bessel_i0(one)));
    REQUIRE(isNear(rsqrt(4 * one), 0.5) && isNear(exp10(2 * one), 100) && isNear(y1(one), -0.7812128));
    REQUIRE(isNear(cyl_bessel_i0(2.0 * one), 2.2795853023360673) && isNear(cyl_bessel_i1f(-30 * one), -7.68532039e11));
    REQUIRE(isNear(normf(3, sides), 3) && isNear(rnormf(3, sides), 1 / 3.0));
    REQUIRE(CUDART_PI_HI + CUDART_PI_LO == CUDART_PI && CUDART_TWO_TO_23_F == 1 << 23);
    REQUIRE(__fns(0xaa, 3, 1) == 3 && __fns(0xaa, 2, 2) == 5 && __fns(0xaa, 6, -2) == 3);
    REQUIRE(__fns(0xaa, 2, 0) == ~0u && __fns(0xaa, 0, 5) == ~0u);

    REQUIRE(__half2float(__float2half(one) + __float2half(3)) == 7); /* the program's own operator */
    const half2 a = __floats2half2_rn(one, 2), b = __floats2half2_rn(3, -4), holed = __floats2half2_rn(NAN, 0);
    REQUIRE(__hlt2_mask(a, b) == 0xffff && __hge2_mask(a, b) == 0xffff0000);
    REQUIRE(__hgtu2_mask(holed, a) == 0xffff && __hgt2_mask(holed, a) == 0);
    REQUIRE(__low2float(__hcmadd(a, b, a)) == 12 && __high2float(__hcmadd(a, b, a)) == 4);
    REQUIRE(isnan(__low2float(__hmax2_nan(holed, a))) && __high2float(__hmin2_nan(holed, a)) == 0);
#if CUDART_VERSION != 12000 || defined(AMBI_POSES_AS_CUDA) /* CUDA 12.0's own headers lack these */
    REQUIRE(__half2float(CUDART_MAX_NORMAL_FP16) == 65504 && __bfloat162float(CUDART_ONE_BF16) == 1);
    REQUIRE(__half2char_rz(__float2half(-300 * one)) == -128 && __half2uchar_rz(__float2half(2.9f * one)) == 2);
#endif
}

enum { THREADS = 64 };

/* Each way of copying reverses the data once. */
__global__ void reverseThrice(int *data) {
    __shared__ __align__(16) int tile[THREADS];
    const auto block = cooperative_groups::this_thread_block();
    const auto storeReversed = [&] {
        data[threadIdx.x] = tile[THREADS - 1 - threadIdx.x];
        block.sync();
    };
    __pipeline_memcpy_async(&tile[threadIdx.x], &data[threadIdx.x], sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    block.sync();
    storeReversed();

    cooperative_groups::memcpy_async(block, tile, data, sizeof tile);
    cooperative_groups::wait(block);
    storeReversed();

    if (threadIdx.x % 4 == 0)
        __pipeline_memcpy_async(&tile[threadIdx.x], &data[threadIdx.x], sizeof(int4), sizeof(int));
    __pipeline_commit();
    __pipeline_wait_prior(0);
    block.sync();
    storeReversed();
}

template <class T> __global__ void fill(T *out, T value) {
#if __CUDA_ARCH__ >= 900
    cudaGridDependencySynchronize();
    cudaTriggerProgrammaticLaunchCompletion();
#endif
    out[(blockIdx.y * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x] = value;
}

static void launches() {
    double *values = managed<double>(THREADS);
    fill<<<{1, 2}, {8, 4}>>>(values, 1.5);
    SYNC();
    EXPECT(values[THREADS - 1], 1.5);

    cudaLaunchAttribute attribute = {};
    attribute.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    attribute.val.programmaticStreamSerializationAllowed = 1;
    cudaLaunchConfig_t config = {};
    config.gridDim = 1;
    config.blockDim = THREADS;
    config.attrs = &attribute;
    config.numAttrs = 1;
    cudaEvent_t done = nullptr;
    CHECK(cudaEventCreate(&done));
    CHECK(cudaLaunchKernelEx(&config, fill<double>, values, 7)); /* an int, which must become a double */
    CHECK(cudaEventRecordWithFlags(done, nullptr, cudaEventRecordDefault));
    CHECK(cudaEventSynchronize(done));
    EXPECT(values[THREADS - 1], 7);
#ifdef AMBI_POSES_AS_CUDA
    attribute.id = cudaLaunchAttributeClusterDimension;
    attribute.val.clusterDim = {2, 1, 1};
    EXPECT(cudaLaunchKernelEx(&config, fill<double>, values, 8), cudaErrorNotSupported);
    EXPECT(cudaGetLastError(), cudaErrorNotSupported);
#endif
}

int main() {
    EXPECT(alignof(Quad), 16);
    EXPECT(areInversesRight(1), true);
    runRequirements(arithmetic, 32);
    launches();

    int *data = managed<int>(THREADS);
    for (int i = 0; i < THREADS; i++) data[i] = i + 1;
    reverseThrice<<<1, THREADS>>>(data);
    SYNC();
    for (int i = 0; i < THREADS; i++) EXPECT(data[THREADS - 1 - i], i % 4 == 3 ? 0 : i + 1);
    puts("ok");
}
