/* PTX's instructions for memory, and between threads. */
#pragma once

#include "ptx_arithmetic.h"

#define READS(wanted, name) LEAVES(r, wanted, "mov.u32 %0, %%" name ";", )

__global__ void specialRegisters(int *failed) {
    const uint32_t rank = threadIdx.x + 8 * threadIdx.y + 32 * threadIdx.z, own = 1u << rank % 32;
    READS(threadIdx.y, "tid.y");
    READS(3, "ntid.z");
    READS(blockIdx.x, "ctaid.x");
    READS(2, "nctaid.x");
    READS(rank % 32, "laneid");
    READS(own, "lanemask_eq");
    READS(own - 1, "lanemask_lt");
    READS(own - 1 + own, "lanemask_le");
    READS(~(own - 1), "lanemask_ge");
    READS(~(own - 1 + own), "lanemask_gt");
    LEAVES(r, 32, "mov.u32 %0, WARP_SZ;", );
    HOLDS(1, ".reg .u32 a, b; mov.u32 a, %%smid; mov.u32 b, %%nsmid; setp.lt.u32 p, a, b;", );
    HOLDS(1, ".reg .u32 a, b; mov.u32 a, %%warpid; mov.u32 b, %%nwarpid; setp.lt.u32 p, a, b;", );
    uint64_t before, after;
    asm volatile("mov.u64 %0, %%globaltimer; nanosleep.u32 100; mov.u64 %1, %%globaltimer;"
                 : "=l"(before), "=l"(after));
    REQUIRE(after >= before && after > 0);
}

/* The lane read, plus 100 if it was within the bounds. */
#define SHUFFLES(wanted, mode, operand, bounds)                                                                        \
    LEAVES(r, first + (wanted),                                                                                        \
           "{ .reg .pred p; shfl.sync." mode ".b32 %0|p, %1, %2, %3, -1; @p add.u32 %0, %0, 100; }", "r"(threadIdx.x), \
           R(operand), R(bounds))

__global__ void warps(int *failed) {
    const uint32_t lane = threadIdx.x % 32, first = threadIdx.x - lane;
    SHUFFLES(lane >= 3 ? 100 + lane - 3 : lane, "up", 3, 0);
    SHUFFLES(lane % 8 >= 3 ? 100 + lane - 3 : lane, "up", 32 + 3, 0x1800);
    SHUFFLES(lane + 2 <= 20 ? 100 + lane + 2 : lane, "down", 2, 20);
    SHUFFLES(lane & 16 ? 100 + lane - 16 : lane, "bfly", 16, 0x101f);
    SHUFFLES(100 + lane / 4 * 4 + 1, "idx", 5, 0x1c1f);

#define VOTE "{ .reg .pred p; setp.ne.u32 p, %1, 0; "
    LEAVES(r, 0x55555555, VOTE "vote.ballot.sync.b32 %0, !p, 0xffffffff; }", "r"(lane % 2));
    HOLDS(first == 32, "setp.eq.u32 q, %1, 40; vote.sync.any.pred p, q, -1;", "r"(threadIdx.x));
    HOLDS(first != 32, "setp.ne.u32 q, %1, 40; vote.sync.all.pred p, q, -1;", "r"(threadIdx.x));
    HOLDS(first != 32, "setp.lt.u32 q, %1, 40; vote.sync.uni.pred p, q, -1;", "r"(threadIdx.x));
    if (lane < 8) LEAVES(r, 0xaa, VOTE "vote.sync.ballot.b32 %0, p, 0xff; }", "r"(lane % 2));
    asm volatile("bar.warp.sync 0xffffffff;");
    if (lane % 4 == 1) {
        uint32_t active;
        asm volatile("activemask.b32 %0;" : "=r"(active));
        REQUIRE(active == 0x22222222);
    }
    GIVES(r, 0xfu << lane / 4 * 4, "match.any.sync.b64", "l"((uint64_t)(lane / 4) << 32), R(-1));
    HOLDS(first == 0, "match.all.sync.b32 %0|p, %1, -1;", "r"(first * lane));
#if __CUDA_ARCH__ >= 800
    GIVES(r, 32 * first + 496, "redux.sync.add.u32", "r"(threadIdx.x), R(-1));
    GIVES(r, -5, "redux.sync.min.s32", "r"(lane - 5), R(-1));
#endif
#if __CUDA_ARCH__ >= 900
    LEAVES(r, 1, "{ .reg .pred p; elect.sync _|p, -1; vote.sync.ballot.b32 %0, p, -1; popc.b32 %0, %0; }", );
#endif
}

static __device__ uint32_t sharedAddress(const void *pointer) { return (uint32_t)__cvta_generic_to_shared(pointer); }

/* As LEAVES, in order with the accesses around it. */
#define LOADS(letter, wanted, text, ...) LEAVES(letter, wanted, text, __VA_ARGS__ : "memory")
#define DO(text, ...) asm volatile(text ::__VA_ARGS__ : "memory")

__device__ uint4 globalWords[2][64];
__device__ uint32_t message, isSent;

__global__ void accesses(int *failed) {
    __shared__ uint4 tile[64];
    const uint32_t rank = threadIdx.x, own = sharedAddress(tile) + 16 * rank;
    uint4 *const global = &globalWords[blockIdx.x][rank];
    REQUIRE(__cvta_shared_to_generic(own) == tile + rank && own % 16 == 0);
    LEAVES(r, own, "{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }", "l"(tile + rank));
    HOLDS(1, "isspacep.shared p, %1; isspacep.global q, %1; xor.pred p, p, q;", "l"(tile));

    DO("st.shared.v4.u32 [%0], {%1, 0x80, 0x3f800000, 4};", "r"(own), "r"(rank));
    DO("st.shared::cta.u8 [%0 + 13], %1;", "r"(own), "r"(0x1ff));
    REQUIRE(tile[rank].x == rank && tile[rank].w == 0xff04);
    LOADS(r, -128, "ld.shared.s8 %0, [%1+4];", "r"(own));
    LOADS(f, 1, "ld.volatile.shared.f32 %0, [%1]; ld.relaxed.sys.shared.f32 %0, [%1+-4];", "r"(own + 12));
    LOADS(f, 1, "ld.volatile.shared.f32 %0, [%1+-8];", "r"(own + 16));
    LOADS(l, 0xff04, "ld.u16 %0, [%1 + %2];", "l"(tile + rank), "n"(12));

    DO("st.global.cg.v2.u64 [%0], {%1, -1};", "l"(__cvta_generic_to_global(global)), "l"(0x200000000 + rank));
    LOADS(r, rank + 2, "{ .reg .u32 t; ld.relaxed.gpu.global.v4.u32 {%0, t, _, _}, [%1]; add.u32 %0, %0, t; }",
          "l"(global));
    DO("prefetch.global.L2 [%0]; st.volatile.global.u32 [%0+8], 3;", "l"(global));
#if __CUDA_ARCH__ >= 800
    LOADS(r, 3,
          "{ .reg .b64 policy; createpolicy.fractional.L2::evict_first.b64 policy, 1.0;"
          "ld.global.L1::no_allocate.L2::cache_hint.L2::128B.u32 %0, [%1+8], policy; }",
          "l"(global));
    __shared__ uint4 other[64];
    DO("cp.async.cg.shared.global.L2::128B [%0], [%1], 16;", "r"(sharedAddress(other + rank)), "l"(global));
    DO("cp.async.ca.shared.global [%0], [%1], 8, %2;", "r"(own), "l"(global), "r"(rank % 2 * 4));
    DO("{ .reg .pred p; setp.lt.u32 p, %2, 9; cp.async.ca.shared.global [%0+8], [%1+8], 4, p; }", "r"(own), "l"(global),
       "r"(rank));
    DO("cp.async.commit_group; cp.async.wait_group %0;", "n"(0));
    __syncthreads();
    REQUIRE(other[63 - rank].x == 63 - rank && other[63 - rank].w == ~0u);
    REQUIRE(tile[rank].x == rank % 2 * rank && tile[rank].y == 0 && tile[rank].z == (rank < 9 ? 0 : 3));
#endif

    /* The later block waits for the earlier. */
    if (rank == 0 && blockIdx.x == 0) {
        message = 42;
        DO("st.release.gpu.u32 [%0], 1;", "l"(&isSent));
    } else if (rank == 0) {
        for (uint32_t seen = 0; !seen;)
            asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(&isSent) : "memory");
        REQUIRE(message == 42);
    }
}

__global__ void atomics(int *failed) {
    __shared__ uint32_t words[8];
    __shared__ double real;
    const uint32_t rank = threadIdx.x, base = sharedAddress(words);
    if (rank < 8) words[rank] = 0, real = 0;
    __syncthreads();
    DO("red.shared.add.u32 [%0], %1; red.relaxed.cta.shared.min.s32 [%0+4], %2;", "r"(base), "r"(rank), "r"(rank - 9));
    DO("red.shared.inc.u32 [%0+8], 9; red.shared.dec.u32 [%0+12], 9;", "r"(base));
    DO("red.release.gpu.xor.b32 [%0], %1;", "l"(words + 4), "r"(rank + 1));
    DO("red.add.noftz.f16x2 [%0], %1; red.add.f64 [%2], 0.5;", "l"(words + 5), "r"(0x40003c00), "l"(&real));
    DO("membar.gl; fence.acq_rel.cta;", );
    __syncthreads();
    if (rank > 0) return;
    REQUIRE(words[0] == 2016 && words[1] == -9u && words[2] == 4 && words[3] == 6 && words[4] == 64);
    REQUIRE(words[5] == 0x58005400 && real == 32);
    LOADS(r, 0, "atom.cas.acquire.sys.b32 %0, [%1], 0, 7;", "l"(words + 6));
    LOADS(r, 7, "atom.shared.cas.b32 %0, [%1+24], 0, 8;", "r"(base));
    LOADS(r, 7, "atom.acq_rel.gpu.exch.b32 %0, [%1], -1;", "l"(words + 6));
    LOADS(r, -1, "atom.max.u32 %0, [%1], 3;", "l"(words + 6));
    REQUIRE(words[6] == ~0u);
}

/* 64 threads produce for another 64, and the last 64 keep to themselves. */
__global__ void barriers(int *failed) {
    __shared__ uint32_t slots[2][64];
    const uint32_t role = threadIdx.x / 64, rank = threadIdx.x % 64;
#pragma unroll 1
    for (uint32_t round = 0; round < 3; round++) {
        if (role == 0) {
            slots[0][rank] = round + rank;
            DO("bar.arrive 1, 128; bar.sync 2, 128;", );
        } else if (role == 1) {
            DO("barrier.cta.sync 1, 128;", );
            REQUIRE(slots[0][63 - rank] == round + 63 - rank);
            DO("barrier.arrive 2, 128;", );
        } else {
            slots[1][rank] = round * rank;
            DO("bar.sync %0, %1;", "r"(role + 13), "n"(64));
            REQUIRE(slots[1][rank ^ 32] == round * (rank ^ 32));
            DO("bar.sync 15, 64;", );
        }
    }
    DO("bar.sync 0;", );
    LOADS(r, 15, "{ .reg .pred p; setp.lt.u32 p, %1, 5; bar.red.popc.u32 %0, 0, p; }", "r"(rank));
    HOLDS(0, "setp.eq.u32 q, %1, 100; bar.red.and.pred p, 0, !q;", "r"(threadIdx.x));
}
