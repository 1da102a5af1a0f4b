/* PTX's instructions that concern one thread, on awkward values. */
#pragma once

/* The type of each constraint. */
using Type_h = uint16_t;
using Type_r = uint32_t;
using Type_l = uint64_t;
using Type_f = float;
using Type_d = double;

template <class T> __device__ uint64_t bitsIn(T value) {
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof value);
    return bits;
}

/* The same value, of which the compiler knows no bit. Where clang 15 knows that a 64-bit dividend's high bits are ones,
 * it divides wrongly for AMD. */
template <class T> __device__ T opaque(T value) {
    const uint64_t bits = bitsIn(value) ^ blockIdx.y * 0x9e3779b97f4a7c15;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#define H(value) "h"(opaque((Type_h)(value)))
#define R(value) "r"(opaque((Type_r)(value)))
#define L(value) "l"(opaque((Type_l)(value)))
#define F(value) "f"(opaque((Type_f)(value)))
#define D(value) "d"(opaque((Type_d)(value)))

#define FIFTH(a, b, c, d, fifth, ...) fifth
#define OPERANDS(...) FIFTH(__VA_ARGS__, " %0, %1, %2, %3, %4;", " %0, %1, %2, %3;", " %0, %1, %2;", " %0, %1;", )

/* The text, with these inputs, leaves exactly that in an output of the constraint `letter`. */
#define LEAVES(letter, wanted, text, ...)                                                                              \
    do {                                                                                                               \
        Type_##letter got;                                                                                             \
        asm(text : "=" #letter(got) : __VA_ARGS__);                                                                    \
        REQUIRE(bitsIn(got) == bitsIn((Type_##letter)(wanted)));                                                       \
    } while (0)
#define GIVES(letter, wanted, mnemonic, ...) LEAVES(letter, wanted, mnemonic OPERANDS(__VA_ARGS__), __VA_ARGS__)
#define HOLDS(wanted, text, ...) LEAVES(r, wanted, "{ .reg .pred p, q; " text " selp.u32 %0, 1, 0, p; }", __VA_ARGS__)
#define NEARS(wanted, mnemonic, ...)                                                                                   \
    do {                                                                                                               \
        float got;                                                                                                     \
        asm(mnemonic OPERANDS(__VA_ARGS__) : "=f"(got) : __VA_ARGS__);                                                 \
        REQUIRE(fabsf(got - (wanted)) <= 1e-3f * (wanted));                                                            \
    } while (0)

__global__ void integers(int *failed) {
    GIVES(r, INT32_MIN, "add.s32", R(INT32_MAX), R(1));
    GIVES(r, INT32_MAX, "add.sat.s32", R(INT32_MAX), R(1));
    GIVES(r, INT32_MIN, "sub.sat.s32", R(-2), R(INT32_MAX));
    GIVES(h, 0xffff, "sub.u16", H(0), H(1));
    GIVES(h, 1, "mul.lo.u16", H(0xffff), H(0xffff));
    GIVES(r, 0xfffe0001, "mul.wide.u16", H(0xffff), H(0xffff));
    GIVES(l, -6, "mul.wide.s32", R(-2), R(3));
    GIVES(r, -1, "mul.hi.s32", R(-2), R(3));
    GIVES(r, 2, "mul.hi.u32", R(-2), R(3));
    GIVES(l, -2, "mul.hi.u64", L(-1), L(-1));
    GIVES(l, -1, "mul.hi.s64", L(INT64_MIN), L(2));
    GIVES(l, 0x200000000, "mad.wide.u32", R(0x80000000), R(2), L(0x100000000));
    GIVES(r, INT32_MAX, "mad.hi.sat.s32", R(INT32_MAX), R(INT32_MAX), R(INT32_MAX));
    GIVES(r, -3, "mul24.lo.s32", R(0x12ffffff), R(3));
    GIVES(r, 0xfffffe01, "mad24.hi.u32", R(0xffffff), R(0xffffff), R(1));
    GIVES(r, 13, "sad.s32", R(-1), R(2), R(10));
    GIVES(r, 7, "sad.u32", R(-1), R(2), R(10));
    GIVES(r, -3, "div.s32", R(-7), R(2));
    GIVES(l, 0x7fffffffffffffff, "div.u64", L(-1), L(2));
    GIVES(r, 5, "rem.u32", R(-1), R(10));
    GIVES(h, 5, "abs.s16", H(-5));
    GIVES(l, INT64_MIN, "neg.s64", L(INT64_MIN));
    GIVES(r, -1, "min.s32", R(-1), R(1));
    GIVES(r, -1, "max.u32", R(-1), R(1));
    GIVES(r, -1 * 255 + 2 * 3 + 100, "dp4a.s32.u32", R(0xff000002), R(0xff010103), R(100));
    GIVES(r, 65535 * -1 + 2 * 5, "dp2a.hi.u32.s32", R(0xffff0002), R(0xff050707), R(0));
    GIVES(r, 255 + 1 + 7, "vabsdiff4.u32.u32.u32.add", R(0xff000102), R(0x00000202), R(7));
    GIVES(r, 0x7f80fe03, "vadd4.s32.s32.s32.sat", R(0x7f80ff01), R(0x01ffff02), R(0));
    GIVES(r, 0xfffe0002, "vavrg2.s32.s32.s32", R(0xffff0001), R(0xfffe0002), R(0));

    GIVES(r, 0, "shl.b32", R(1), R(32));
    GIVES(h, -1, "shr.s16", H(0x8000), R(200));
    GIVES(l, 1, "shr.u64", L(INT64_MIN), R(63));
    GIVES(r, 1, "cnot.b32", R(0));
    GIVES(h, 0xff00, "not.b16", H(0xff));
    GIVES(r, 64, "popc.b64", L(-1));
    GIVES(r, 32, "clz.b32", R(0));
    GIVES(r, 31, "clz.b64", L(0x100000000));
    GIVES(r, 0xd0000000, "brev.b32", R(0xb));
    GIVES(r, -1, "bfind.s32", R(-1));
    GIVES(r, 3, "bfind.s64", L(-9));
    GIVES(r, 27, "bfind.shiftamt.u32", R(0x1f));
    GIVES(r, 5, "fns.b32", R(0xaaaaaaaa), R(3), R(2));
    GIVES(l, -1, "bfe.s64", L(INT64_MIN), R(70), R(3));
    GIVES(l, 0xf000000000000001, "bfi.b64", L(-1), L(1), R(60), R(9));
    LEAVES(r, 0x1a1a1a1a, "lop3.b32 %0, %1, %2, %3, (0xf0 & 0xcc | 0xaa) ^ 0xf0;", R(0xf0f0f0f0), R(0xcccccccc),
           R(0xaaaaaaaa));
    GIVES(r, 0xff0088ff, "prmt.b32", R(0x33221180), R(0x88776655), R(0xabcdf978));
    GIVES(r, 0x66554433, "prmt.b32.f4e", R(0x33221100), R(0x77665544), R(7));
    GIVES(r, 0x66770011, "prmt.b32.b4e", R(0x33221100), R(0x77665544), R(1));
    GIVES(r, 0x22222222, "prmt.b32.rc8", R(0x33221100), R(0x77665544), R(2));
    GIVES(r, 0x33221111, "prmt.b32.ecl", R(0x33221100), R(0x77665544), R(1));
    GIVES(r, 0x22221100, "prmt.b32.ecr", R(0x33221100), R(0x77665544), R(2));
    GIVES(r, 0x33223322, "prmt.b32.rc16", R(0x33221100), R(0x77665544), R(3));

    HOLDS(1, "setp.lt.s32 p, %1, %2;", R(-1), R(0));
    HOLDS(0, "setp.lo.u32 p, %1, %2;", R(-1), R(0));
    HOLDS(1, "setp.ne.b16 q, %1, 0; setp.gt.and.s16 _|p, %1, 7, q;", H(7));
    HOLDS(1, "setp.eq.u64 q, %1, 0; setp.eq.xor.u64 p, %1, 1, !q; not.pred p, p; or.pred p, p, q;", L(1));
    GIVES(r, -1, "set.ge.u32.s32", R(0), R(-1));
    GIVES(f, 1, "set.neu.f32.f32", F(NAN), F(NAN));
    GIVES(r, 1, "slct.b32.f32", R(1), R(2), F(-0.0f));
    GIVES(r, 2, "slct.b32.s32", R(1), R(2), R(-1));
}

/* Against the ISA's own loops over bits, at every start and length up to beyond a word. */
__global__ void bitFields(int *failed) {
    const uint32_t a = 0x9e3779b9 * (threadIdx.x + 64 * blockIdx.x + 1), b = a * a + 12345, start = threadIdx.x;
#pragma unroll 1
    for (uint32_t length = 0; length < 36; length++) {
        const uint32_t last = start + length - 1 < 31 ? start + length - 1 : 31, sign = length > 0 && a >> last & 1;
        uint32_t plain = 0, extended = 0, inserted = b, mask = 0;
#pragma unroll 1
        for (uint32_t i = 0; i < 32; i++) {
            if (i >= length || start + i > 31) {
                extended |= sign << i;
                continue;
            }
            plain |= (a >> (start + i) & 1) << i;
            mask |= 1u << (start + i);
            inserted = (inserted & ~(1u << (start + i))) | (a >> i & 1) << (start + i);
        }
        GIVES(r, plain, "bfe.u32", "r"(a), "r"(start), "r"(length));
        GIVES(r, plain | extended, "bfe.s32", "r"(a), "r"(start), "r"(length));
        GIVES(r, inserted, "bfi.b32", "r"(a), "r"(b), "r"(start), "r"(length));
        GIVES(r, mask, "bmsk.clamp.b32", "r"(start), "r"(length));
        if (start == 0) GIVES(r, plain | extended, "szext.clamp.s32", "r"(a), "r"(length));
    }
    const uint32_t n = start % 32;
    GIVES(r, n ? b << n | a >> (32 - n) : b, "shf.l.wrap.b32", "r"(a), "r"(b), "r"(start));
    GIVES(r, start >= 32 ? b : n ? b << (32 - n) | a >> n : a, "shf.r.clamp.b32", "r"(a), "r"(b), "r"(start));
}

static __device__ __forceinline__ uint32_t addSettingCarry(uint32_t a, uint32_t b) {
    asm volatile("add.cc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

static __device__ __forceinline__ uint32_t addTakingCarry(uint32_t a, uint32_t b) {
    asm volatile("addc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
    return a;
}

__global__ void carries(int *failed) {
    const uint64_t a = threadIdx.x % 2 ? ~0ULL : 0x9e3779b97f4a7c15 * threadIdx.x, b = a * a + threadIdx.x / 2;
    const uint32_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;

    /* The flag lasts from one function to the next, and each thread has its own. */
    const uint32_t low = addSettingCarry(a0, b0);
    __syncwarp();
    REQUIRE(((uint64_t)addTakingCarry(a1, b1) << 32 | low) == a + b);

    uint32_t r[4];
    asm("sub.cc.u32 %0, %3, %5; subc.cc.u32 %1, %4, %6; subc.u32 %2, 0, 0;"
        : "=r"(r[0]), "=r"(r[1]), "=r"(r[2])
        : "r"(a0), "r"(a1), "r"(b0), "r"(b1));
    REQUIRE(((uint64_t)r[1] << 32 | r[0]) == a - b && r[2] == (a < b ? ~0u : 0));
    LEAVES(l, a + b < a, "add.cc.u64 %0, %1, %2; addc.u64 %0, 0, 0;", "l"(a), "l"(b));
    /* The ISA does not mix the two. ptxas gives addc the same adder's carry after either. */
    LEAVES(r, a0 >= b0, "sub.cc.u32 %0, %1, %2; addc.u32 %0, 0, 0;", "r"(a0), "r"(b0));

    asm("mul.lo.u32 %0, %4, %6; mul.hi.u32 %1, %4, %6;"
        "mad.lo.cc.u32 %1, %5, %6, %1; madc.hi.u32 %2, %5, %6, 0;"
        "mad.lo.cc.u32 %1, %4, %7, %1; madc.hi.cc.u32 %2, %4, %7, %2; addc.u32 %3, 0, 0;"
        "mad.lo.cc.u32 %2, %5, %7, %2; madc.hi.u32 %3, %5, %7, %3;"
        : "=r"(r[0]), "=r"(r[1]), "=r"(r[2]), "=r"(r[3])
        : "r"(a0), "r"(a1), "r"(b0), "r"(b1));
    REQUIRE(((uint64_t)r[1] << 32 | r[0]) == a * b && ((uint64_t)r[3] << 32 | r[2]) == __umul64hi(a, b));
}

/* In half precision 0x3c00 is 1, and in bfloat16 0x3f80 is. */
__global__ void floats(int *failed) {
    constexpr float tiny = 0x1p-140f;
    GIVES(f, 0x1.000002p0f, "add.rp.f32", F(1), F(0x1p-60f));
    GIVES(f, -0.0f, "sub.rm.f32", F(1), F(1));
    GIVES(f, 0, "add.ftz.f32", F(tiny), F(tiny));
    GIVES(f, -0.0f, "mul.ftz.f32", F(-0x1p-100f), F(0x1p-40f));
    GIVES(f, 0, "add.sat.f32", F(NAN), F(1));
    GIVES(f, 1, "mul.sat.f32", F(2), F(3));
    GIVES(f, 0x1p-46f, "fma.rn.f32", F(0x1.000002p0f), F(0x1.000002p0f), F(-0x1.000004p0f));
    GIVES(d, 0x1.fffffffffffffp1023, "mul.rz.f64", D(0x1p1000), D(0x1p1000));
    GIVES(f, 0x1.555554p-2f, "div.rz.f32", F(1), F(3));
    GIVES(f, 0, "div.approx.f32", F(0x1p127f), F(0x1p127f));
    GIVES(d, 0.25, "rcp.rn.f64", D(4));
    GIVES(f, 0x1.6a09e8p0f, "sqrt.rp.f32", F(2));
    GIVES(f, -2, "copysign.f32", F(-0.0f), F(2));
    GIVES(f, -0.0f, "neg.f32", F(0));
    GIVES(d, 2, "abs.f64", D(-2));
    GIVES(f, -0.0f, "min.f32", F(0), F(-0.0f));
    GIVES(f, 0, "max.f32", F(0), F(-0.0f));
    GIVES(d, 3, "max.f64", D(NAN), D(3));
    LEAVES(f, -2.5f, "fma.rn.f32 %0, %1, 0f40000000, -4.5e+0;", F(1));
    LEAVES(d, 3.5, "fma.rn.f64 %0, %1, 0d4000000000000000, 1.5;", D(1));

    NEARS(8, "ex2.approx.ftz.f32", F(3));
    NEARS(10, "lg2.approx.f32", F(1024));
    NEARS(0.841471f, "sin.approx.f32", F(1));
    NEARS(0.540302f, "cos.approx.f32", F(1));
    NEARS(0.761594f, "tanh.approx.f32", F(1));
    NEARS(0.5f, "rsqrt.approx.f32", F(4));
    NEARS(1.5f, "div.full.f32", F(3), F(2));
    GIVES(f, INFINITY, "rcp.approx.ftz.f32", F(tiny));

    HOLDS(0, "setp.ne.f32 p, %1, %1;", F(NAN));
    HOLDS(1, "setp.ltu.f64 p, %1, 0.0;", D(NAN));
    HOLDS(1, "setp.eq.ftz.f32 p, %1, 0.0;", F(tiny));
    HOLDS(1, "setp.lt.f16 p, %1, %2;", H(0xbc00), H(0x0001));
    HOLDS(1, "testp.subnormal.f32 p, %1;", F(tiny));
    HOLDS(1, "testp.normal.f32 p, %1;", F(0));
    HOLDS(0, "testp.finite.f64 p, %1;", D(-INFINITY));

    GIVES(r, 0x40003c00, "add.f16x2", R(0x3c003c00), R(0x3c001000)); /* 1 + 2^-11 is a tie */
    GIVES(r, 0x00004500, "sub.f16x2", R(0x64006405), R(0x64006400));
    GIVES(h, 0x0010, "fma.rn.f16", H(0x3c01), H(0x3c01), H(0xbc02));
#if __CUDA_ARCH__ >= 800
    GIVES(r, 0x38800000, "fma.rn.relu.bf16x2", R(0x3f813f80), R(0x3f813f80), R(0xbf82c000));
    GIVES(r, 0x7fff3c00, "max.NaN.f16x2", R(0x7e003c00), R(0x3c00bc00));
#endif
#if __CUDA_ARCH__ >= 860
    GIVES(f, -3, "max.xorsign.abs.f32", F(-2), F(3));
#endif
}

__global__ void conversions(int *failed) {
    GIVES(r, -128, "cvt.s8.u32", R(0x180)); /* the register is wider, so the result is extended */
    GIVES(l, -1, "cvt.u64.s32", R(-1));
    GIVES(l, 0xffffffff, "cvt.s64.u32", R(-1));
    GIVES(h, 0, "cvt.sat.u8.s32", R(-5));
    GIVES(r, INT32_MAX, "cvt.sat.s32.u64", L(-1));
    GIVES(r, 0xabcd7f80, "cvt.pack.sat.s8.s32.b32", R(300), R(-300), R(0x1234abcd));
    GIVES(r, 2, "cvt.rni.s32.f32", F(2.5f));
    GIVES(r, -3, "cvt.rmi.s32.f32", F(-2.25f));
    GIVES(r, 0, "cvt.rzi.s32.f32", F(NAN));
    GIVES(l, INT64_MIN, "cvt.rzi.u64.f64", D(NAN));
    GIVES(r, 127, "cvt.rni.sat.s8.f32", F(1e9f));
    GIVES(r, 0, "cvt.rpi.ftz.u32.f32", F(0x1p-140f));
    GIVES(r, 2, "cvt.rpi.u32.f16", H(0x3c01));
    GIVES(f, -0.0f, "cvt.rpi.f32.f32", F(-0.5f));
    GIVES(f, 1, "cvt.sat.f32.f32", F(7));
    GIVES(f, 0x1.fffffep31f, "cvt.rz.f32.u32", R(-1));
    GIVES(f, 0x1.000002p0f, "cvt.rp.f32.f64", D(1 + 0x1p-50));
    GIVES(d, 0x1p-24, "cvt.f64.f16", H(1));
    GIVES(h, 0x7c00, "cvt.rn.f16.f32", F(65520));
    GIVES(h, 0x7bff, "cvt.rz.f16.f32", F(1e9f));
    GIVES(h, 0x8001, "cvt.rm.f16.f32", F(-1e-30f));
    GIVES(h, 0x3c01, "cvt.rn.f16.f64", D(1 + 0x1p-11 + 0x1p-40)); /* which two roundings would take for a tie */
    GIVES(h, 0x6801, "cvt.rp.f16.s32", R(2049));
    LEAVES(l, 0x0000000200000001, "mov.b64 %0, {%1, %2};", R(1), R(2));
    LEAVES(r, 0x11443322, "{ .reg .b8 b<4>; mov.b32 {b0, b1, b2, b3}, %1; mov.b32 %0, {b1, b2, b3, b0}; }",
           R(0x44332211));
    LEAVES(r, 0x3ff00000, "mov.b64 {_, %0}, %1;", D(1));
#if __CUDA_ARCH__ >= 800
    GIVES(r, 0x3f80c000, "cvt.rn.bf16x2.f32", F(0x1.01p0f), F(-2));
    GIVES(r, 0x00004000, "cvt.rn.relu.f16x2.f32", F(-1), F(2));
    GIVES(r, 0xbf802000, "cvt.rna.tf32.f32", F(-0x1.002p0f));
#endif
}

template <int shift> __device__ uint32_t shifted(uint32_t value) {
    asm("shl.b32 %0, %1, %2;" : "=r"(value) : "r"(value), "n"(shift));
    return value;
}

/* Nothing calls these, so what they hold is no error. */
__device__ void unused() { asm volatile("pmevent 1;"); }
__device__ void callsUnused() { unused(); }
template <class T> __device__ void neverInstantiated(T *x) { asm("frobnicate.b32 %0, [%1];" : "=r"(*x) : "l"(x)); }

/* The forms of a statement. */
__global__ void statements(int *failed) {
    const uint32_t rank = threadIdx.x;
    REQUIRE(shifted<3>(rank) == 8 * rank);
    LEAVES(r, rank + 8 + 5 + 16 - 1, "add.u32 %0, %1, 010 + 0b101 + (1 << 4U) + -1;", "r"(rank));

    uint32_t sum = 0;
    asm(R"({ // a loop, with the comments of both kinds
             .reg .pred done; .reg .u32 %%i;
             mov.u32 %%i, %1;
         again: setp.eq.u32 done, %%i, 0; /* ; } */
             @done bra.uni end;
             add.u32 %0, %0, %%i;
             sub.u32 %%i, %%i, 1;
             bra again;
         end: })"
        : "+r"(sum)
        : "r"(blockIdx.x + 9));
    REQUIRE(sum == (blockIdx.x ? 55 : 45));
    LEAVES(r, 1, "{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; mov.u32 t, 2; } mov.u32 %0, t; }", R(1));

    /* A register lasts from one statement to another. */
    uint32_t chosen = 5;
    asm volatile(".reg .pred isOdd;");
    asm volatile("setp.ne.u32 isOdd, %0, 0;" ::"r"(rank % 2));
    if (rank < 32) asm volatile("@!isOdd mov.u32 %0, 6;" : "+r"(chosen));
    else asm volatile("@isOdd mov.u32 %0, 7;" : "+r"(chosen));
    REQUIRE(chosen == (rank < 32 ? 6 - rank % 2 : 5 + rank % 2 * 2));

    /* An input is evaluated once, and an empty statement keeps each lane's own value. */
    uint32_t values[2] = {0, 0}, next = 0;
    float real = (float)rank;
    asm("add.u32 %0, %0, %1;" : "+r"(values[0]) : "r"(rank + next++));
    asm volatile("" : "+r"(values[0]));
    asm volatile("" : "+f"(real)::"memory");
    REQUIRE(next == 1 && values[0] == rank && real == (float)rank);

    asm volatile("{ .reg .pred p; setp.ge.u32 p, %0, 40; @p exit; }" ::"r"(rank));
    REQUIRE(rank < 40);
}
