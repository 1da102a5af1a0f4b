/* Hopper's barriers, tensor copies and cluster controls. Shared memory is named by 32-bit addresses. */
#pragma once

#include <ambi/ambi.h>
#include <ambi/half.h>

#include "launch.h"

/* Lets a kernel take the address of a parameter, and so of a tensor map within it. */
#define AMBI_GRID_CONSTANT __grid_constant__

namespace ambi::sm90 {

AMBI_DEVICE unsigned sharedAddress(const void *pointer) { return (unsigned)__cvta_generic_to_shared(pointer); }

/* The lane's number, read anew. What is worked out from it then stays after this point, where the compiler would hoist
 * it out of every loop and run out of registers. */
AMBI_DEVICE int laneFromHere() {
    unsigned lane;
    asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
    __builtin_assume(lane < 32);
    return (int)lane;
}

/* True in one lane of a whole warp. The compiler knows that, and so keeps the lane's work in uniform registers. */
AMBI_DEVICE bool isElected() {
    unsigned elected;
    asm volatile("{ .reg .pred p; elect.sync _|p, 0xffffffff; selp.b32 %0, 1, 0, p; }" : "=r"(elected));
    return elected;
}

/* The same as a predicate of the next instruction. After a branch the compiler may no longer know the warp to be whole.
 * It then guards each later wgmma against divergence, and keeps every loop's state out of the uniform registers. */
#define AMBI_IN_ONE_LANE ".reg .pred elected; elect.sync _|elected, 0xffffffff; @elected "

/* The same place in the shared memory of a block of the cluster. */
AMBI_DEVICE unsigned addressInBlock(unsigned own, unsigned block) {
    unsigned twin;
    asm("mapa.shared::cluster.u32 %0, %1, %2;" : "=r"(twin) : "r"(own), "r"(block));
    return twin;
}

/* An mbarrier, which is 8 bytes at this address. A phase ends once its arrivals have come, and the bytes that they
 * announced. */
struct Barrier {
    static constexpr unsigned bytes = 8;
    unsigned address;

    AMBI_DEVICE void setUp(unsigned arrivals) const {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address), "r"(arrivals));
    }

    /* A whole warp calls each of these two, and counts as one arrival. */
    AMBI_DEVICE void arrive() const {
        asm volatile("{ " AMBI_IN_ONE_LANE "mbarrier.arrive.shared::cta.b64 _, [%0]; }" ::"r"(address) : "memory");
    }

    AMBI_DEVICE void arriveExpecting(unsigned count) const {
        asm volatile("{ " AMBI_IN_ONE_LANE "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1; }" ::"r"(address),
                     "r"(count)
                     : "memory");
    }

    /* The address is one that addressInBlock gave. */
    AMBI_DEVICE void arriveInClusterIf(bool arrives) const {
        asm volatile(
            "{ .reg .pred p; setp.ne.b32 p, %1, 0; @p mbarrier.arrive.shared::cluster.b64 _, [%0]; }" ::"r"(address),
            "r"((int)arrives)
            : "memory");
    }

    AMBI_DEVICE bool hasEnded(unsigned parity) const {
        unsigned ended;
        asm volatile("{ .reg .pred p; mbarrier.test_wait.parity.shared::cta.b64 p, [%1], %2; selp.b32 %0, 1, 0, p; }"
                     : "=r"(ended)
                     : "r"(address), "r"(parity)
                     : "memory");
        return ended;
    }

    AMBI_DEVICE void wait(unsigned parity) const {
        asm volatile(
            "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }" ::
                "r"(address),
            "r"(parity)
            : "memory");
    }
};

AMBI_DEVICE void prefetchMap(const ambiTensorMap &map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

/* A tensor copy, which a whole warp calls and one lane makes. Data that passes through once should leave the L2 cache
 * before data that is used again. Other data gets no policy at all: even the normal one slows a load that many SMs
 * make. */
#define AMBI_TENSOR_COPY(passesOnce, instruction, operands, ...)                                                       \
    do {                                                                                                               \
        if (passesOnce)                                                                                                \
            asm volatile("{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy; " AMBI_IN_ONE_LANE   \
                             instruction ".L2::cache_hint " operands ", policy; }" ::__VA_ARGS__                       \
                         : "memory");                                                                                  \
        else asm volatile("{ " AMBI_IN_ONE_LANE instruction " " operands "; }" ::__VA_ARGS__ : "memory");              \
    } while (0)

AMBI_DEVICE void loadBox(unsigned to, const ambiTensorMap &map, int3 at, Barrier landed, bool passesOnce) {
    AMBI_TENSOR_COPY(passesOnce, "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes",
                     "[%0], [%1, {%2, %3, %4}], [%5]", "r"(to), "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z),
                     "r"(landed.address));
}

/* The box lands at the same address in each of the cluster's blocks that has its bit set, and counts at each one's
 * barrier. */
AMBI_DEVICE void multicastBox(unsigned to, const ambiTensorMap &map, int3 at, Barrier landed, unsigned blocks,
                              bool passesOnce) {
    AMBI_TENSOR_COPY(passesOnce,
                     "cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster",
                     "[%0], [%1, {%2, %3, %4}], [%5], %6", "r"(to), "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z),
                     "r"(landed.address), "h"((unsigned short)blocks));
}

/* Into the L2 cache only. */
AMBI_DEVICE void prefetchBox(const ambiTensorMap &map, int3 at, bool passesOnce) {
    AMBI_TENSOR_COPY(passesOnce, "cp.async.bulk.prefetch.tensor.3d.L2.global", "[%0, {%1, %2, %3}]", "l"(&map),
                     "r"(at.x), "r"(at.y), "r"(at.z));
}

AMBI_DEVICE void storeBox(const ambiTensorMap &map, int4 at, const void *from, bool passesOnce) {
    AMBI_TENSOR_COPY(passesOnce, "cp.async.bulk.tensor.4d.global.shared::cta.bulk_group",
                     "[%0, {%1, %2, %3, %4}], [%5]", "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(at.w),
                     "r"(sharedAddress(from)));
}
#undef AMBI_TENSOR_COPY

AMBI_DEVICE void prefetchToL1(const void *address) {
    asm volatile("prefetch.global.L1 [%0];" ::"l"(__cvta_generic_to_global(address)));
}

/* Shows this thread's writes to shared memory to the copy engine. */
AMBI_DEVICE void fenceForCopy() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

/* Makes a group of this thread's stores since the last one. */
AMBI_DEVICE void endStores() { asm volatile("cp.async.bulk.commit_group;" ::: "memory"); }

/* Until at most `left` of this thread's groups of stores still read shared memory. */
template <int left> AMBI_DEVICE void awaitStoreSources() {
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(left) : "memory");
}

/* Four 8 by 8 matrices of 16-bit values; each eight lanes give one matrix's row addresses. */
AMBI_DEVICE void storeMatrices(void *row, const unsigned (&words)[4]) {
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(sharedAddress(row)),
                 "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
                 : "memory");
}

/* The same, with each matrix transposed. */
AMBI_DEVICE void storeMatricesTransposed(void *row, const unsigned (&words)[4]) {
    asm volatile("stmatrix.sync.aligned.m8n8.x4.trans.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(sharedAddress(row)),
                 "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
                 : "memory");
}

/* Two floats rounded to a 16-bit type, the first in the low half. */
template <class T> AMBI_DEVICE unsigned roundPair(float first, float second) {
    if constexpr (isSame<T, __half>) return bitCast<unsigned>(__floats2half2_rn(first, second));
    else return bitCast<unsigned>(__floats2bfloat162_rn(first, second));
}

/* Within 2^-11 of the true value. */
AMBI_DEVICE float quickTanh(float x) {
    float value;
    asm("tanh.approx.f32 %0, %1;" : "=f"(value) : "f"(x));
    return value;
}

/* The same place in the shared memory of another block of the cluster. */
template <class T> AMBI_DEVICE T *inBlock(T *own, unsigned block) {
    T *twin;
    asm("mapa.u64 %0, %1, %2;" : "=l"(twin) : "l"(own), "r"(block));
    return twin;
}

/* A flag in global memory, which a whole warp raises. Whoever sees the value also sees what its raiser had seen. */
AMBI_DEVICE void raiseFlag(uint64_t *flag, uint64_t value) {
    asm volatile("{ " AMBI_IN_ONE_LANE "st.release.gpu.global.u64 [%0], %1; }" ::"l"(flag), "l"(value) : "memory");
}
#undef AMBI_IN_ONE_LANE

AMBI_DEVICE uint64_t readFlag(const uint64_t *flag) {
    uint64_t value;
    asm volatile("ld.acquire.gpu.global.u64 %0, [%1];" : "=l"(value) : "l"(flag) : "memory");
    return value;
}

AMBI_DEVICE void publishBarriers() { asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory"); }

/* Together these wait for every thread of the cluster. syncCluster also orders their accesses to memory. */
AMBI_DEVICE void arriveAtCluster() { asm volatile("barrier.cluster.arrive.relaxed;" ::: "memory"); }
AMBI_DEVICE void awaitCluster() { asm volatile("barrier.cluster.wait;" ::: "memory"); }
AMBI_DEVICE void meetCluster() {
    arriveAtCluster();
    awaitCluster();
}
AMBI_DEVICE void syncCluster() { asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory"); }

AMBI_DEVICE void awaitPreviousKernel() { asm volatile("griddepcontrol.wait;" ::: "memory"); }
AMBI_DEVICE void letNextKernelStart() { asm volatile("griddepcontrol.launch_dependents;"); }

template <int registers> AMBI_DEVICE void shrinkRegistersTo() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(registers));
}
template <int registers> AMBI_DEVICE void growRegistersTo() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(registers));
}

} // namespace ambi::sm90
