/* PTX's matrix instructions. Each fragment is filled by the ISA's formulas for its own shape, from `group` and `place`,
 * which it calls groupID and threadID_in_group. */
#pragma once

#include "ptx_threads.h"

__global__ void matrixMoves(int *failed) {
    __shared__ __align__(16) uint16_t tiles[2][4][8][8];
    const uint32_t lane = threadIdx.x % 32, warp = threadIdx.x / 32, group = lane / 4, place = lane % 4;
    const auto code = [=](uint32_t matrix, uint32_t row, uint32_t column) {
        return warp << 12 | matrix << 8 | row << 4 | column;
    };
    for (uint32_t column = 0; column < 8; column++)
        tiles[warp][lane / 8][lane % 8][column] = code(lane / 8, lane % 8, column);
    __syncwarp();
    uint16_t *const row = tiles[warp][3 - lane / 8][lane % 8]; /* the matrices in reverse */
    uint32_t r[4], turned[2];
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
                 : "r"(sharedAddress(row))
                 : "memory");
    for (uint32_t i = 0; i < 4; i++)
        REQUIRE(r[i] == (code(3 - i, group, 2 * place + 1) << 16 | code(3 - i, group, 2 * place)));
    asm volatile("ldmatrix.sync.aligned.x2.trans.m8n8.b16 {%0, %1}, [%2];"
                 : "=r"(turned[0]), "=r"(turned[1])
                 : "l"(row)
                 : "memory");
    REQUIRE(turned[1] == (code(2, 2 * place + 1, group) << 16 | code(2, 2 * place, group)));
    GIVES(r, turned[0], "movmatrix.sync.aligned.m8n8.trans.b16", "r"(r[0]));
#if __CUDA_ARCH__ >= 900
    __syncwarp();
    DO("stmatrix.sync.aligned.m8n8.x1.trans.shared.b16 [%0], {%1};", "r"(sharedAddress(row)), "r"(r[2]));
    __syncwarp();
    REQUIRE(tiles[warp][3][group][place] == code(1, place, group));
#endif
}

/* Small whole numbers with no symmetry, so that every sum is exact and a wrong layout shows. */
static __device__ int elementOfA(int row, int k) { return (row * 5 + k * k + row * k + threadIdx.x / 32) % 13 - 6; }
static __device__ int elementOfB(int k, int column) { return (column * column + 3 * k + k / 4 * column) % 11 - 5; }
static __device__ int elementOfC(int row, int column) { return 8 * row - column; }

static __device__ __noinline__ int elementOfD(int row, int column, int depth) {
    int sum = elementOfC(row, column);
    for (int k = 0; k < depth; k++) sum += elementOfA(row, k) * elementOfB(k, column);
    return sum;
}

enum Format { HALF, BFLOAT16, TF32, INT8, INT4 };

static __device__ __noinline__ uint32_t encode(Format format, int value) {
    const uint32_t bits = __float_as_uint((float)value);
    if (format == HALF) return value == 0 ? 0 : (bits >> 31 << 15) | ((bits >> 13 & 0x3ffff) - ((127 - 15) << 10));
    if (format == BFLOAT16) return bits >> 16;
    if (format == TF32) return bits | 0x1fff; /* bits that do not count */
    return value & (format == INT8 ? 0xff : 0xf);
}

/* Elements a0, a1 and so on, and b0, b1 and so on, of a shape m16n8. The first half of them is the shape of half the
 * depth, and a[0] and b[0] alone are that of eight rows. */
static __device__ __noinline__ void fillFragments(Format format, uint32_t *a, uint32_t *b) {
    const int group = threadIdx.x % 32 / 4, place = threadIdx.x % 4;
    const int perWord = format == TF32 ? 1 : format == INT8 ? 4 : format == INT4 ? 8 : 2;
    a[0] = a[1] = a[2] = a[3] = b[0] = b[1] = 0;
    for (int i = 0; i < 4 * perWord; i++) {
        int row, k, kOfB;
        if (format == TF32) {
            row = i == 0 || i == 2 ? group : group + 8;
            k = i < 2 ? place : place + 4;
            kOfB = i == 0 ? place : place + 4;
        } else if (format == INT8) {
            row = i < 4 || (8 <= i && i < 12) ? group : group + 8;
            k = place * 4 + (i & 3) + (i >= 8 ? 16 : 0);
            kOfB = place * 4 + (i & 3) + (i >= 4 ? 16 : 0);
        } else if (format == INT4) {
            row = i < 8 || (16 <= i && i < 24) ? group : group + 8;
            k = place * 8 + (i & 7) + (i >= 16 ? 32 : 0);
            kOfB = place * 8 + (i & 7) + (i >= 8 ? 32 : 0);
        } else {
            row = i < 2 || (4 <= i && i < 6) ? group : group + 8;
            k = place * 2 + (i & 1) + (i >= 4 ? 8 : 0);
            kOfB = place * 2 + (i & 1) + (i >= 2 ? 8 : 0);
        }
        const int shift = i % perWord * (32 / perWord);
        a[i / perWord] |= encode(format, elementOfA(row, k)) << shift;
        if (i < 2 * perWord) b[i / perWord] |= encode(format, elementOfB(kOfB, group)) << shift;
    }
}

static __device__ int rowOfSum(int i) { return threadIdx.x % 32 / 4 + (i < 2 ? 0 : 8); }
static __device__ int columnOfSum(int i) { return threadIdx.x % 4 * 2 + (i & 1); }

#define DEEP " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
#define SHALLOW " {%0, %1, %2, %3}, {%4, %5}, {%8}, {%0, %1, %2, %3};"
#define EIGHT_ROWS " {%0, %1}, {%4}, {%8}, {%0, %1};"
#define MULTIPLIES(Sum, letter, sums, depth, text)                                                                     \
    do {                                                                                                               \
        Sum d[4];                                                                                                      \
        for (int i = 0; i < 4; i++) d[i] = (Sum)elementOfC(rowOfSum(i), columnOfSum(i));                               \
        asm("mma.sync.aligned." text                                                                                   \
            : "+" #letter(d[0]), "+" #letter(d[1]), "+" #letter(d[2]), "+" #letter(d[3])                               \
            : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));                                       \
        for (int i = 0; i < (sums); i++) REQUIRE(d[i] == (Sum)elementOfD(rowOfSum(i), columnOfSum(i), depth));         \
    } while (0)

static __device__ uint32_t halves(int low, int high) { return encode(HALF, low) | encode(HALF, high) << 16; }

/* Volta's four products, which here are all the same. */
static __device__ void multiplyAsVolta(int *failed) {
    const int lane = threadIdx.x % 32, place = lane % 4, high = lane < 16 ? 0 : 4, line = place + high;
    float d[8];
    const auto rowOf = [=](int i) { return (lane & 1) + (i & 2) + high; };
    const auto columnOf = [=](int i) { return (i & 4) + (lane & 2) + (i & 1); };
    for (int i = 0; i < 8; i++) d[i] = (float)elementOfC(rowOf(i), columnOf(i));
    asm("mma.sync.aligned.m8n8k4.row.row.f32.f16.f16.f32 {%0, %1, %2, %3, %4, %5, %6, %7}, {%8, %9}, {%10, %11},"
        "{%0, %1, %2, %3, %4, %5, %6, %7};"
        : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3]), "+f"(d[4]), "+f"(d[5]), "+f"(d[6]), "+f"(d[7])
        : "r"(halves(elementOfA(line, 0), elementOfA(line, 1))), "r"(halves(elementOfA(line, 2), elementOfA(line, 3))),
          "r"(halves(elementOfB(place, high), elementOfB(place, high + 1))),
          "r"(halves(elementOfB(place, high + 2), elementOfB(place, high + 3))));
    for (int i = 0; i < 8; i++) REQUIRE(d[i] == (float)elementOfD(rowOf(i), columnOf(i), 4));
}

__global__ void matrixProducts(int *failed) {
    uint32_t a[4], b[2];
    multiplyAsVolta(failed);
    fillFragments(HALF, a, b);
    MULTIPLIES(float, f, 4, 8, "m16n8k8.row.col.f32.f16.f16.f32" SHALLOW);
    fillFragments(INT8, a, b);
    MULTIPLIES(int, r, 2, 16, "m8n8k16.row.col.satfinite.s32.s8.s8.s32" EIGHT_ROWS);
    LEAVES(r, INT32_MIN,
           "{ .reg .s32 t; mma.sync.aligned.m8n8k16.row.col.satfinite.s32.u8.s8.s32 {%0, t}, {%1}, {%1}, {%2, %2}; }",
           R(-1), R(INT32_MIN + 1));
#if __CUDA_ARCH__ >= 800
    MULTIPLIES(int, r, 4, 32, "m16n8k32.row.col.s32.s8.s8.s32" DEEP);
    fillFragments(INT4, a, b);
    MULTIPLIES(int, r, 4, 32, "m16n8k32.row.col.s32.s4.s4.s32" SHALLOW);
    fillFragments(BFLOAT16, a, b);
    MULTIPLIES(float, f, 4, 16, "m16n8k16.row.col.f32.bf16.bf16.f32" DEEP);
    fillFragments(TF32, a, b);
    MULTIPLIES(float, f, 4, 8, "m16n8k8.row.col.f32.tf32.tf32.f32" DEEP);

    const int group = rowOfSum(0), column = columnOfSum(0), place = column / 2;
    uint32_t d[2];
    fillFragments(HALF, a, b);
    for (int i = 0; i < 2; i++) d[i] = halves(elementOfC(group + 8 * i, column), elementOfC(group + 8 * i, column + 1));
    asm("mma.sync.aligned.m16n8k16.row.col.f16.f16.f16.f16 {%0, %1}, {%2, %3, %4, %5}, {%6, %7}, {%0, %1};"
        : "+r"(d[0]), "+r"(d[1])
        : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
    for (int i = 0; i < 2; i++)
        REQUIRE(d[i] == halves(elementOfD(group + 8 * i, column, 16), elementOfD(group + 8 * i, column + 1, 16)));
    LEAVES(d, elementOfD(group, column + 1, 4),
           "{ .reg .f64 t; mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {t, %0}, {%1}, {%2}, {%3, %3}; }",
           D(elementOfA(group, place)), D(elementOfB(place, group)), D(elementOfC(group, column + 1)));
#endif
}
