#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>

#include "peers.h"

/* CUB's workspace is allocated once, outside the timing, and holds enough for 2^31 floats. */
template <class Call> static ambiError_t withWorkspace(Call call) {
    static void *workspace;
    size_t bytes = 64 << 20;
    if (!workspace) AMBI_TRY(ambiMalloc(&workspace, bytes));
    return ambiRecord(call(workspace, bytes), "CUB");
}

static ambiError_t sum(const float *values, int64_t count, float *to, ambiStream_t stream) {
    return withWorkspace([=](void *workspace, size_t bytes) {
        return cub::DeviceReduce::Sum(workspace, bytes, values, to, (int)count, stream);
    });
}

static ambiError_t inclusiveScan(const float *values, int64_t count, float *to, ambiStream_t stream) {
    return withWorkspace([=](void *workspace, size_t bytes) {
        return cub::DeviceScan::InclusiveSum(workspace, bytes, values, to, (int)count, stream);
    });
}

const Algorithms vendorAlgorithms = {"CUB", sum, inclusiveScan};
