/* Hopper's barriers, tensor copies and cluster controls. Shared memory is named by 32-bit addresses. */
#pragma once

#include <cuda.h>

#include <ambi/ambi.h>

namespace ambi::hopper {

AMBI_DEVICE unsigned sharedAddress(const void *pointer) { return (unsigned)__cvta_generic_to_shared(pointer); }

/* An mbarrier. A phase ends once its arrivals have come, and the bytes that they announced. */
struct Barrier {
    uint64_t state;

    AMBI_DEVICE void setUp(unsigned arrivals) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(sharedAddress(this)), "r"(arrivals));
    }

    AMBI_DEVICE void arriveExpecting(unsigned bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(sharedAddress(this)), "r"(bytes)
                     : "memory");
    }

    /* At this barrier's twin in a block of the cluster. */
    AMBI_DEVICE void arriveInBlock(unsigned block) {
        asm volatile("{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1; mbarrier.arrive.shared::cluster.b64 _, "
                     "[twin]; }" ::"r"(sharedAddress(this)),
                     "r"(block)
                     : "memory");
    }

    AMBI_DEVICE void wait(unsigned parity) {
        asm volatile(
            "{ .reg .pred done; again: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1; @!done bra again; }" ::
                "r"(sharedAddress(this)),
            "r"(parity)
            : "memory");
    }
};

AMBI_DEVICE void prefetchMap(const CUtensorMap &map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

/* Data that passes through once should leave the L2 cache before data that is used again. */
AMBI_DEVICE uint64_t cachePolicy(bool passesOnce) {
    uint64_t policy;
    if (passesOnce) asm("createpolicy.fractional.L2::evict_first.b64 %0;" : "=l"(policy));
    else asm("createpolicy.fractional.L2::evict_normal.b64 %0;" : "=l"(policy));
    return policy;
}

/* With `toPair`, the box lands at the same address in both blocks, and counts at each one's barrier. */
AMBI_DEVICE void loadBox(unsigned to, const CUtensorMap &map, int3 at, Barrier &landed, bool toPair, uint64_t policy) {
    if (toPair)
        asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster."
                     "L2::cache_hint [%0], [%1, {%2, %3, %4}], [%5], %6, %7;" ::"r"(to),
                     "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(sharedAddress(&landed)), "h"((unsigned short)3),
                     "l"(policy)
                     : "memory");
    else
        asm volatile("cp.async.bulk.tensor.3d.shared::cluster.global.mbarrier::complete_tx::bytes.L2::cache_hint [%0], "
                     "[%1, {%2, %3, %4}], [%5], %6;" ::"r"(to),
                     "l"(&map), "r"(at.x), "r"(at.y), "r"(at.z), "r"(sharedAddress(&landed)), "l"(policy)
                     : "memory");
}

/* Shows this thread's writes to shared memory to the copy engine. */
AMBI_DEVICE void fenceForCopy() { asm volatile("fence.proxy.async.shared::cta;" ::: "memory"); }

AMBI_DEVICE void storeBox(const CUtensorMap &map, int3 at, const void *from, uint64_t policy) {
    asm volatile("cp.async.bulk.tensor.3d.global.shared::cta.bulk_group.L2::cache_hint [%0, {%1, %2, %3}], [%4], %5; "
                 "cp.async.bulk.commit_group;" ::"l"(&map),
                 "r"(at.x), "r"(at.y), "r"(at.z), "r"(sharedAddress(from)), "l"(policy)
                 : "memory");
}

/* Until at most `left` of this thread's stores still read shared memory. */
template <int left> AMBI_DEVICE void awaitStoreSources() {
    asm volatile("cp.async.bulk.wait_group.read %0;" ::"n"(left) : "memory");
}

/* Four 8 by 8 matrices of 16-bit values; each eight lanes give one matrix's row addresses. */
AMBI_DEVICE void storeMatrices(void *row, const unsigned (&words)[4]) {
    asm volatile("stmatrix.sync.aligned.m8n8.x4.shared.b16 [%0], {%1, %2, %3, %4};" ::"r"(sharedAddress(row)),
                 "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3])
                 : "memory");
}

AMBI_DEVICE void publishBarriers() { asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory"); }
AMBI_DEVICE void syncCluster() { asm volatile("barrier.cluster.arrive.relaxed; barrier.cluster.wait;" ::: "memory"); }

AMBI_DEVICE void awaitPreviousKernel() { asm volatile("griddepcontrol.wait;" ::: "memory"); }
AMBI_DEVICE void letNextKernelStart() { asm volatile("griddepcontrol.launch_dependents;"); }

template <int registers> AMBI_DEVICE void shrinkRegistersTo() {
    asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(registers));
}
template <int registers> AMBI_DEVICE void growRegistersTo() {
    asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(registers));
}

} // namespace ambi::hopper
