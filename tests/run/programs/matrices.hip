/* Every shape of MFMA and WMMA multiplies small integers exactly. Each test places its elements by the tables of AMD's
 * matrix instruction calculator, written here as formulas for that shape alone. It has no tables for
 * gfx950's deeper shapes, which continue the pattern; the order of k does not matter there, as A and B share it. */
#include "check.h"

/* None is symmetric, and all fit in the 8-bit formats. */
__device__ int left(int block, int row, int k) { return (3 * row + 5 * k + block + row * k) % 7 - 3; }
__device__ int right(int block, int k, int column) { return (2 * column + 3 * k + 4 * block + column / 3 * k) % 9 - 4; }
__device__ int addend(int block, int row, int column) { return (row - 2 * column + block) % 16; }

struct Place {
    int block, line, k; /* the line is A's row or B's column; in a result, k is unused */
};

template <class T> struct Plain {
    using Stored = T;
    static __device__ T encode(int value) { return (T)value; }
    static __device__ double decode(T value) { return (double)value; }
};

struct Bfloat {
    using Stored = short;
    static __device__ short encode(int value) { return (short)(__float_as_uint((float)value) >> 16); }
    static __device__ double decode(short value) { return __uint_as_float((unsigned)value << 16); }
};

/* For integers up to 4, in the format that has this many bits of fraction. */
template <int fractionBits> struct Tiny {
    using Stored = unsigned char;
    static __device__ unsigned char encode(int value) {
#ifdef __gfx942__
        const int bias = 1 << (6 - fractionBits);
#else
        const int bias = (1 << (6 - fractionBits)) - 1;
#endif
        const unsigned magnitude =
            (__float_as_uint((float)abs(value)) >> (23 - fractionBits)) - ((127 - bias) << fractionBits);
        return value == 0 ? 0 : (unsigned char)(magnitude | (value < 0) << 7);
    }
};
using Fp8 = Tiny<3>;
using Bf8 = Tiny<2>;

/* Becomes whatever type of this size a builtin asks for. */
template <class T, int count> struct Registers {
    T items[count];
    template <class U> __device__ operator U() const {
        static_assert(sizeof(U) == sizeof items, "the builtin takes another number of items");
        U whole;
        memcpy(&whole, items, sizeof whole);
        return whole;
    }
};

/* `spacing` is 2 where each result takes half of a register of its own. */
template <class A, class B, class D, int inputs, int results, int spacing = 1, class InputPlace, class ResultPlace,
          class Multiply>
__device__ __attribute__((noinline)) void test(int line, int size, int depth, InputPlace inputAt, ResultPlace resultAt,
                                               Multiply multiply) {
    const int lane = threadIdx.x, column = lane % size;
    Registers<typename A::Stored, inputs> a;
    Registers<typename B::Stored, inputs> b;
    Registers<typename D::Stored, results *spacing> c = {};
    for (int i = 0; i < inputs; i++) {
        const Place at = inputAt(lane, i);
        a.items[i] = A::encode(left(at.block, at.line, at.k));
        b.items[i] = B::encode(right(at.block, at.k, at.line));
    }
    for (int i = 0; i < results; i++)
        c.items[i * spacing] = D::encode(addend(resultAt(lane, i).block, resultAt(lane, i).line, column));
    const auto d = multiply(a, b, c);
#pragma nounroll
    for (int i = 0; i < results; i++) {
        const Place at = resultAt(lane, i);
        int wanted = addend(at.block, at.line, column);
#pragma nounroll
        for (int k = 0; k < depth; k++) wanted += left(at.block, at.line, k) * right(at.block, k, column);
        expectEqual(D::decode(d[i * spacing]), wanted, "an element", line);
    }
}

#define PLACE(...) [](int lane, int item) { return (void)lane, (void)item, Place{__VA_ARGS__}; }
#define MFMA(name) [](auto a, auto b, auto c) { return __builtin_amdgcn_mfma_##name(a, b, c, 0, 0, 0); }
#define WMMA(name, ...) [](auto a, auto b, auto c) { return __builtin_amdgcn_wmma_##name(__VA_ARGS__); }

#define SQUARE_32(name, A, B, D, depth)                                                                                \
    test<A, B, D, depth / 2, 16>(__LINE__, 32, depth, PLACE(0, lane % 32, lane / 32 * (depth / 2) + item),             \
                                 PLACE(0, 8 * (item / 4) + 4 * (lane / 32) + item % 4, 0), MFMA(name))
#define SQUARE_16(name, A, B, D, depth)                                                                                \
    test<A, B, D, depth / 4, 4>(__LINE__, 16, depth, PLACE(0, lane % 16, lane / 16 * (depth / 4) + item),              \
                                PLACE(0, 4 * (lane / 16) + item, 0), MFMA(name))
#define BLOCKS(type, A, depth)                                                                                         \
    test<A, A, Single, depth, 32>(__LINE__, 32, depth, PLACE(lane / 32, lane % 32, item),                              \
                                  PLACE(item / 16, 8 * (item % 16 / 4) + 4 * (lane / 32) + item % 4, 0),               \
                                  MFMA(f32_32x32x##type));                                                             \
    test<A, A, Single, depth, 16>(__LINE__, 16, depth, PLACE(lane / 16, lane % 16, item),                              \
                                  PLACE(item / 4, 4 * (lane / 16) + item % 4, 0), MFMA(f32_16x16x##type));             \
    test<A, A, Single, depth, 4>(__LINE__, 4, depth, PLACE(lane / 4, lane % 4, item), PLACE(lane / 4, item, 0),        \
                                 MFMA(f32_4x4x##type))
#define BYTE_PAIRS(TEST, prefix, ...)                                                                                  \
    TEST(prefix##_fp8_fp8, Fp8, Fp8, __VA_ARGS__);                                                                     \
    TEST(prefix##_fp8_bf8, Fp8, Bf8, __VA_ARGS__);                                                                     \
    TEST(prefix##_bf8_fp8, Bf8, Fp8, __VA_ARGS__);                                                                     \
    TEST(prefix##_bf8_bf8, Bf8, Bf8, __VA_ARGS__)

#define RDNA3(name, A, D, spacing, ...)                                                                                \
    test<A, A, D, 16, 8, spacing>(__LINE__, 16, 16, PLACE(0, lane % 16, item), PLACE(0, 2 * item + lane / 16, 0),      \
                                  WMMA(name##_w32, __VA_ARGS__))
#define RDNA4(name, A, B, D, ...)                                                                                      \
    test<A, B, D, 8, 8>(                                                                                               \
        __LINE__, 16, 16,                                                                                              \
        PLACE(0, lane % 16, sizeof(A::Stored) == 2 ? item / 4 * 8 + lane / 16 * 4 + item % 4 : lane / 16 * 8 + item),  \
        PLACE(0, 8 * (lane / 16) + item, 0), WMMA(name##_w32_gfx12, __VA_ARGS__))

using Single = Plain<float>;
using Half = Plain<_Float16>;
using Byte = Plain<signed char>;
using Integer = Plain<int>;

__global__ void multiplyEveryShape() {
#ifdef __GFX9__
    SQUARE_32(f32_32x32x2f32, Single, Single, Single, 2);
    SQUARE_16(f32_16x16x4f32, Single, Single, Single, 4);
    SQUARE_32(f32_32x32x8f16, Half, Half, Single, 8);
    SQUARE_16(f32_16x16x16f16, Half, Half, Single, 16);
    SQUARE_32(f32_32x32x8bf16_1k, Bfloat, Bfloat, Single, 8);
    SQUARE_16(f32_16x16x16bf16_1k, Bfloat, Bfloat, Single, 16);
    BLOCKS(1f32, Single, 1);
    BLOCKS(4f16, Half, 4);
    BLOCKS(4bf16_1k, Bfloat, 4);
    test<Plain<double>, Plain<double>, Plain<double>, 1, 4>(__LINE__, 16, 4, PLACE(0, lane % 16, lane / 16),
                                                            PLACE(0, 4 * item + lane / 16, 0), MFMA(f64_16x16x4f64));
#endif
#ifdef __gfx90a__
    SQUARE_32(i32_32x32x8i8, Byte, Byte, Integer, 8);
    SQUARE_16(i32_16x16x16i8, Byte, Byte, Integer, 16);
#endif
#if defined(__gfx942__) || defined(__gfx950__)
    SQUARE_32(i32_32x32x16_i8, Byte, Byte, Integer, 16);
    SQUARE_16(i32_16x16x32_i8, Byte, Byte, Integer, 32);
    BYTE_PAIRS(SQUARE_32, f32_32x32x16, Single, 16);
    BYTE_PAIRS(SQUARE_16, f32_16x16x32, Single, 32);
#endif
#ifdef __gfx942__
    SQUARE_32(f32_32x32x4_xf32, Single, Single, Single, 4);
    SQUARE_16(f32_16x16x8_xf32, Single, Single, Single, 8);
#endif
#ifdef __gfx950__
    SQUARE_32(f32_32x32x16_f16, Half, Half, Single, 16);
    SQUARE_16(f32_16x16x32_f16, Half, Half, Single, 32);
    SQUARE_32(f32_32x32x16_bf16, Bfloat, Bfloat, Single, 16);
    SQUARE_16(f32_16x16x32_bf16, Bfloat, Bfloat, Single, 32);
    SQUARE_32(i32_32x32x32_i8, Byte, Byte, Integer, 32);
    SQUARE_16(i32_16x16x64_i8, Byte, Byte, Integer, 64);
#endif
#ifdef __gfx1100__
    RDNA3(f32_16x16x16_f16, Half, Single, 1, a, b, c);
    RDNA3(f32_16x16x16_bf16, Bfloat, Single, 1, a, b, c);
    RDNA3(f16_16x16x16_f16, Half, Half, 2, a, b, c, false);
    RDNA3(bf16_16x16x16_bf16, Bfloat, Bfloat, 2, a, b, c, false);
    RDNA3(i32_16x16x16_iu8, Byte, Integer, 1, true, a, true, b, c, false);
#endif
#ifdef __gfx1201__
    RDNA4(f32_16x16x16_f16, Half, Half, Single, a, b, c);
    RDNA4(f32_16x16x16_bf16, Bfloat, Bfloat, Single, a, b, c);
    RDNA4(f16_16x16x16_f16, Half, Half, Half, a, b, c);
    RDNA4(bf16_16x16x16_bf16, Bfloat, Bfloat, Bfloat, a, b, c);
    RDNA4(i32_16x16x16_iu8, Byte, Byte, Integer, true, a, true, b, c, false);
    BYTE_PAIRS(RDNA4, f32_16x16x16, Single, a, b, c);
#endif
}

int main() {
    multiplyEveryShape<<<1, device().warpSize>>>();
    finish();
    puts("ok");
}
