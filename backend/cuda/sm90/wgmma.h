/* wgmma: four warps add the product of 64 by k and k by n tiles to their registers, where k is 32 bytes. */
#pragma once

#include <ambi/tile_layouts.h>

#include "wgmma_operands.h"

namespace ambi::sm90 {

/* A tile in shared memory with the 128-byte swizzle is named by a descriptor. Groups of 8 rows lie 1,024 bytes apart;
 * where k is not contiguous, the square boxes lie 8,192 apart. Only the low word depends on the address, which it holds
 * in units of 16 bytes, so a loop can step through tiles in 32 bits. */
constexpr unsigned descriptorUnit = 16;

AMBI_DEVICE unsigned lowWordOfTile(unsigned address) {
    constexpr unsigned addressBits = 0x3FFFF, boxDistance = 8192;
    return (address & addressBits) / descriptorUnit | boxDistance / descriptorUnit << 16;
}

AMBI_DEVICE uint64_t describeTile(unsigned lowWord) {
    constexpr unsigned groupDistance = 1024, swizzle128 = 1u << 30;
    return bitCast<uint64_t>(make_uint2(lowWord, groupDistance / descriptorUnit | swizzle128));
}

AMBI_DEVICE void beginProducts() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
AMBI_DEVICE void endProducts() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
template <int left> AMBI_DEVICE void awaitProducts() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(left) : "memory");
}

/* The compiler does not know that wgmma writes late, so this keeps a use of the sums below the wait. */
template <int width, int count> AMBI_DEVICE void pin(float (&sums)[count]) {
    AMBI_UNROLL
    for (int i = 0; i < width / 2; i++) asm volatile("" : "+f"(sums[i])::"memory");
}

template <int width, class Word, int count> AMBI_DEVICE void pin(Word (&sums)[count]) {
    AMBI_UNROLL
    for (int i = 0; i < width / 2; i++) asm volatile("" : "+r"(sums[i])::"memory");
}

/* For sums that a product will replace, in part at least. It costs no instruction, but with CUDA 12 they become zeros:
 * were any undefined, 12.0's ptxas would have each wgmma wait for the last. */
template <int first = 0, class Sum, int count> AMBI_DEVICE void leaveUndefined(Sum (&sums)[count]) {
    AMBI_UNROLL
    for (int i = first; i < count; i++) {
        Sum &sum = sums[i];
        if constexpr (__CUDACC_VER_MAJOR__ < 13) sum = 0;
        else if constexpr (isSame<Sum, int>) asm volatile("" : "=r"(sum));
        else asm volatile("" : "=f"(sum));
    }
}

/* For each width n, a multiple of 8 up to 256, or in INT8 of 16. A thread has the first n / 2 of `sums`. Without
 * `adds`, the product replaces them.
 *
 *     Wgmma<n>::multiply<T, contiguousKA, contiguousKB>(sums, a, b, adds)    both tiles in shared memory
 *     Wgmma<n>::multiplyTf32(sums, a, b, adds)                               A in registers */
template <int width> struct Wgmma;

/* For a kernel that has a loop for each width. CUDA 12.0 takes minutes to compile one with all 32. */
constexpr int finestWidthStep = __CUDACC_VER_MAJOR__ >= 13 ? 8 : 32;

// clang-format off
#define AMBI_WGMMA(n, as, shapeAndTypes, adds, operands, ...) \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, %" #adds ", 0; wgmma.mma_async.sync.aligned.m64n" #n shapeAndTypes \
                 " {" AMBI_NAMES_##n "}, " operands "; }" : AMBI_SUMS_##n(as) : __VA_ARGS__)

/* o0 to o5 are the numbers of the operands that follow the sums. */
#define AMBI_DEFINE_WGMMA(n, o0, o1, o2, o3, o4, o5) \
    template <> struct Wgmma<n> { \
        template <class T, bool contiguousKA, bool contiguousKB, int count> \
        static AMBI_DEVICE void multiply(SumOf<T> (&sums)[count], uint64_t a, uint64_t b, int adds) { \
            if constexpr (isSame<T, __half>) \
                AMBI_WGMMA(n, "+f", "k16.f32.f16.f16", o0, "%" #o1 ", %" #o2 ", p, 1, 1, %" #o3 ", %" #o4, \
                           "r"(adds), "l"(a), "l"(b), "n"((int)!contiguousKA), "n"((int)!contiguousKB)); \
            else if constexpr (isSame<T, ambiBfloat16>) \
                AMBI_WGMMA(n, "+f", "k16.f32.bf16.bf16", o0, "%" #o1 ", %" #o2 ", p, 1, 1, %" #o3 ", %" #o4, \
                           "r"(adds), "l"(a), "l"(b), "n"((int)!contiguousKA), "n"((int)!contiguousKB)); \
            else if constexpr (isSame<T, ambiFloat8E4M3>) \
                AMBI_WGMMA(n, "+f", "k32.f32.e4m3.e4m3", o0, "%" #o1 ", %" #o2 ", p, 1, 1", "r"(adds), "l"(a), "l"(b)); \
            else if constexpr (isSame<T, ambiFloat8E5M2>) \
                AMBI_WGMMA(n, "+f", "k32.f32.e5m2.e5m2", o0, "%" #o1 ", %" #o2 ", p, 1, 1", "r"(adds), "l"(a), "l"(b)); \
            else if constexpr (isSame<T, int8_t>) \
                AMBI_WGMMA(n, "+r", "k32.s32.s8.s8", o0, "%" #o1 ", %" #o2 ", p", "r"(adds), "l"(a), "l"(b)); \
            else \
                AMBI_WGMMA(n, "+f", "k8.f32.tf32.tf32", o0, "%" #o1 ", %" #o2 ", p, 1, 1", "r"(adds), "l"(a), "l"(b)); \
        } \
        template <int count> \
        static AMBI_DEVICE void multiplyTf32(float (&sums)[count], const unsigned (&a)[4], uint64_t b, int adds) { \
            AMBI_WGMMA(n, "+f", "k8.f32.tf32.tf32", o0, "{%" #o1 ", %" #o2 ", %" #o3 ", %" #o4 "}, %" #o5 ", p, 1, 1", \
                       "r"(adds), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b)); \
        } \
    };

AMBI_DEFINE_WGMMA(8, 4, 5, 6, 7, 8, 9)
AMBI_DEFINE_WGMMA(16, 8, 9, 10, 11, 12, 13)
AMBI_DEFINE_WGMMA(24, 12, 13, 14, 15, 16, 17)
AMBI_DEFINE_WGMMA(32, 16, 17, 18, 19, 20, 21)
AMBI_DEFINE_WGMMA(40, 20, 21, 22, 23, 24, 25)
AMBI_DEFINE_WGMMA(48, 24, 25, 26, 27, 28, 29)
AMBI_DEFINE_WGMMA(56, 28, 29, 30, 31, 32, 33)
AMBI_DEFINE_WGMMA(64, 32, 33, 34, 35, 36, 37)
AMBI_DEFINE_WGMMA(72, 36, 37, 38, 39, 40, 41)
AMBI_DEFINE_WGMMA(80, 40, 41, 42, 43, 44, 45)
AMBI_DEFINE_WGMMA(88, 44, 45, 46, 47, 48, 49)
AMBI_DEFINE_WGMMA(96, 48, 49, 50, 51, 52, 53)
AMBI_DEFINE_WGMMA(104, 52, 53, 54, 55, 56, 57)
AMBI_DEFINE_WGMMA(112, 56, 57, 58, 59, 60, 61)
AMBI_DEFINE_WGMMA(120, 60, 61, 62, 63, 64, 65)
AMBI_DEFINE_WGMMA(128, 64, 65, 66, 67, 68, 69)
AMBI_DEFINE_WGMMA(136, 68, 69, 70, 71, 72, 73)
AMBI_DEFINE_WGMMA(144, 72, 73, 74, 75, 76, 77)
AMBI_DEFINE_WGMMA(152, 76, 77, 78, 79, 80, 81)
AMBI_DEFINE_WGMMA(160, 80, 81, 82, 83, 84, 85)
AMBI_DEFINE_WGMMA(168, 84, 85, 86, 87, 88, 89)
AMBI_DEFINE_WGMMA(176, 88, 89, 90, 91, 92, 93)
AMBI_DEFINE_WGMMA(184, 92, 93, 94, 95, 96, 97)
AMBI_DEFINE_WGMMA(192, 96, 97, 98, 99, 100, 101)
AMBI_DEFINE_WGMMA(200, 100, 101, 102, 103, 104, 105)
AMBI_DEFINE_WGMMA(208, 104, 105, 106, 107, 108, 109)
AMBI_DEFINE_WGMMA(216, 108, 109, 110, 111, 112, 113)
AMBI_DEFINE_WGMMA(224, 112, 113, 114, 115, 116, 117)
AMBI_DEFINE_WGMMA(232, 116, 117, 118, 119, 120, 121)
AMBI_DEFINE_WGMMA(240, 120, 121, 122, 123, 124, 125)
AMBI_DEFINE_WGMMA(248, 124, 125, 126, 127, 128, 129)
AMBI_DEFINE_WGMMA(256, 128, 129, 130, 131, 132, 133)
// clang-format on

} // namespace ambi::sm90
