/* The Hopper GEMM: persistent blocks, in which one thread fetches by TMA while consumers multiply with wgmma. */
#pragma once

#include "consumer.h"
#include "epilogue.h"

namespace ambi::hopper {

template <class C> constexpr size_t sharedBytes = sizeof(Shared<C>) + alignof(Shared<C>);

template <class C, bool contiguousKA, bool contiguousKB>
AMBI_DEVICE void consume(Shared<C> &shared, const ambiHopperArguments &args, int warp) {
    Consumer<C, contiguousKA, contiguousKB> consumer{shared, clusterBlocks(args), warp};
    Epilogue<C> epilogue{args, shared.outgoing[warp]};
    forEachTask<C>(args, [&](const Task &task) {
        float sums[C::n / 2];
        consumer.sum(sums, task.turns);
        epilogue.write(sums, task, task.row + warp * warpRows);
    });
    awaitStoreSources<0>();
}

template <class C, bool contiguousKA, bool contiguousKB>
__global__ void __launch_bounds__(C::threads, 1) multiplyOnHopper(const __grid_constant__ ambiHopperArguments args) {
    char *start = ambiDynamicShared<char>();
    auto &shared = *reinterpret_cast<Shared<C> *>(start + (-sharedAddress(start) & (alignof(Shared<C>) - 1)));
    const int warp = __shfl_sync(~0u, (int)threadIdx.x / 32, 0); /* so that the compiler knows it to be uniform */
    if (threadIdx.x < C::stages) {
        shared.full[threadIdx.x].setUp(1);
        shared.empty[threadIdx.x].setUp(4 * C::consumers * clusterBlocks(args));
        publishBarriers();
    }
    if (threadIdx.x == 32) {
        prefetchMap(args.a.whole);
        prefetchMap(args.b.whole);
    }
    __syncthreads();
    if (clusterBlocks(args) > 1) syncCluster();
    letNextKernelStart();
    awaitPreviousKernel();

    /* Two consumers need more registers than a third of the SM's each. */
    if (warp >= 4 * C::consumers) {
        if constexpr (C::consumers == 2) shrinkRegistersTo<40>();
        if (threadIdx.x == 128 * C::consumers) produce<C, contiguousKA, contiguousKB>(shared, args);
    } else {
        if constexpr (C::consumers == 2) growRegistersTo<232>();
        consume<C, contiguousKA, contiguousKB>(shared, args, warp);
    }
    if (clusterBlocks(args) > 1) syncCluster(); /* the other block may still signal this one's barriers */
}

} // namespace ambi::hopper

#define AMBI_HOPPER_KERNEL(name, ...)                                                                                  \
    AMBI_DESCRIBE_KERNEL("ambiGemm " #name, name::threads, ambiHopperArguments, multiplyOnHopper<name, __VA_ARGS__>)

#define AMBI_HOPPER_DEFINE(name, summary, input, precision, tileK, reads, fmasPerCycle, rampDepth, ...)                \
    extern "C" ambiVariant ambiGemm_##name;                                                                            \
    ambiVariant ambiGemm_##name = {                                                                                    \
        {#name, "nvidia", summary, 32, name::m, name::n, tileK, name::threads, input, precision},                      \
        "sm_90",                                                                                                       \
        reads,                                                                                                         \
        {1, fmasPerCycle, 0, rampDepth, true},                                                                         \
        ambiLaunchHopper,                                                                                              \
        ambiAddPartsOnHopper,                                                                                          \
        sharedBytes<name>,                                                                                             \
        {__VA_ARGS__}}

#define AMBI_HOPPER_SUMMARY "wgmma fed by TMA through a producer and consumers, in persistent blocks that pair up"

#define AMBI_GEMM_HOPPER_VARIANT(name, T, m, n, fmasPerCycle, rampDepth)                                               \
    using name = Config<T, m, n>;                                                                                      \
    AMBI_HOPPER_DEFINE(name, AMBI_HOPPER_SUMMARY, gemm::dataTypeOf<T>, ambiPrecisionDefault, 64, ambiReadsStarts,      \
                       fmasPerCycle, rampDepth, AMBI_HOPPER_KERNEL(name, false, false),                                \
                       AMBI_HOPPER_KERNEL(name, true, false), AMBI_HOPPER_KERNEL(name, false, true),                   \
                       AMBI_HOPPER_KERNEL(name, true, true))

#define AMBI_GEMM_HOPPER_TF32_VARIANT(name, m, n, fmasPerCycle, rampDepth)                                             \
    using name = Config<ambiTf32, m, n>;                                                                               \
    AMBI_HOPPER_DEFINE(name, AMBI_HOPPER_SUMMARY, ambiF32, ambiPrecisionTF32, 32, ambiReadsStartsAndKB, fmasPerCycle,  \
                       rampDepth, {}, {}, AMBI_HOPPER_KERNEL(name, false, true), AMBI_HOPPER_KERNEL(name, true, true))

#define AMBI_GEMM_HOPPER_SPLIT_VARIANT(name, m, n, fmasPerCycle, rampDepth)                                            \
    using name = Config<__half, m, n, true>;                                                                           \
    AMBI_HOPPER_DEFINE(name, "FP32 from three FP16 wgmma products in one kernel, summed in FP32 registers", ambiF32,   \
                       ambiPrecisionSplit, 64, ambiReadsSplit, fmasPerCycle, rampDepth, {}, {}, {},                    \
                       AMBI_HOPPER_KERNEL(name, true, true))
