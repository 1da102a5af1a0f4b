/* wgmma: four warps add the product of 64 by k and k by n tiles to their registers, where k is 32 bytes. */
#pragma once

#include <ambi/tile_layouts.h>

namespace ambi::hopper {

/* A tile in shared memory with the 128-byte swizzle. Groups of 8 rows lie 1,024 bytes apart; where lines are
 * contiguous, so do the square boxes, 8,192. */
AMBI_DEVICE uint64_t describeTile(unsigned address) {
    return (address & 0x3FFFF) >> 4 | (8192ULL >> 4) << 16 | (1024ULL >> 4) << 32 | 1ULL << 62;
}

AMBI_DEVICE void beginProducts() { asm volatile("wgmma.fence.sync.aligned;" ::: "memory"); }
AMBI_DEVICE void endProducts() { asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory"); }
template <int left> AMBI_DEVICE void awaitProducts() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(left) : "memory");
}

/* The compiler does not know that wgmma writes late, so this keeps a use of the sums below the wait. */
template <int count> AMBI_DEVICE void pin(float (&sums)[count]) {
    AMBI_UNROLL
    for (float &sum : sums) asm volatile("" : "+f"(sum)::"memory");
}

// clang-format off
#define AMBI_NAMES_32 \
    "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15" \
    ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define AMBI_NAMES_64 AMBI_NAMES_32 \
    ", %32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47" \
    ", %48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
#define AMBI_NAMES_96 AMBI_NAMES_64 \
    ", %64, %65, %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79" \
    ", %80, %81, %82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95"
#define AMBI_NAMES_128 AMBI_NAMES_96 \
    ", %96, %97, %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, %111" \
    ", %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, %124, %125, %126, %127"
#define AMBI_FOUR(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
#define AMBI_FROM(i) AMBI_FOUR(i), AMBI_FOUR(i + 4), AMBI_FOUR(i + 8), AMBI_FOUR(i + 12), \
    AMBI_FOUR(i + 16), AMBI_FOUR(i + 20), AMBI_FOUR(i + 24), AMBI_FOUR(i + 28)
#define AMBI_SUMS_32 AMBI_FROM(0)
#define AMBI_SUMS_64 AMBI_SUMS_32, AMBI_FROM(32)
#define AMBI_SUMS_96 AMBI_SUMS_64, AMBI_FROM(64)
#define AMBI_SUMS_128 AMBI_SUMS_96, AMBI_FROM(96)

#define AMBI_WGMMA(count, shapeAndTypes, adds, operands, ...) \
    asm volatile("{ .reg .pred p; setp.ne.b32 p, " adds ", 0; wgmma.mma_async.sync.aligned." shapeAndTypes \
                 " {" AMBI_NAMES_##count "}, " operands "; }" : AMBI_SUMS_##count : __VA_ARGS__)

/* o0 to o5 name the operands that follow the sums. Without `adds`, the product replaces the sums. */
#define AMBI_DEFINE_WGMMA(n, count, o0, o1, o2, o3, o4, o5) \
    template <class T, bool contiguousKA, bool contiguousKB> \
    AMBI_DEVICE void multiply(float (&sums)[count], uint64_t a, uint64_t b, int adds) { \
        if constexpr (isSame<T, __half>) \
            AMBI_WGMMA(count, "m64n" #n "k16.f32.f16.f16", o0, o1 ", " o2 ", p, 1, 1, " o3 ", " o4, \
                       "r"(adds), "l"(a), "l"(b), "n"((int)!contiguousKA), "n"((int)!contiguousKB)); \
        else if constexpr (isSame<T, ambiBfloat16>) \
            AMBI_WGMMA(count, "m64n" #n "k16.f32.bf16.bf16", o0, o1 ", " o2 ", p, 1, 1, " o3 ", " o4, \
                       "r"(adds), "l"(a), "l"(b), "n"((int)!contiguousKA), "n"((int)!contiguousKB)); \
        else \
            AMBI_WGMMA(count, "m64n" #n "k8.f32.tf32.tf32", o0, o1 ", " o2 ", p, 1, 1", "r"(adds), "l"(a), "l"(b)); \
    } \
    AMBI_DEVICE void multiplyTf32(float (&sums)[count], const unsigned (&a)[4], uint64_t b, int adds) { \
        AMBI_WGMMA(count, "m64n" #n "k8.f32.tf32.tf32", o0, "{" o1 ", " o2 ", " o3 ", " o4 "}, " o5 ", p, 1, 1", \
                   "r"(adds), "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "l"(b)); \
    }

AMBI_DEFINE_WGMMA(64, 32, "%32", "%33", "%34", "%35", "%36", "%37")
AMBI_DEFINE_WGMMA(128, 64, "%64", "%65", "%66", "%67", "%68", "%69")
AMBI_DEFINE_WGMMA(192, 96, "%96", "%97", "%98", "%99", "%100", "%101")
AMBI_DEFINE_WGMMA(256, 128, "%128", "%129", "%130", "%131", "%132", "%133")
// clang-format on

} // namespace ambi::hopper
