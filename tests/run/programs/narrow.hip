/* Native 16-bit and packed arithmetic, and builtins that portable source does not reach. The host works out each
 * expression too: the same one, or for a builtin its meaning in plain C. */
#include "check.h"

#if __clang_major__ >= 20 /* for the elementwise builtins */

template <class T> using Two = T __attribute__((ext_vector_type(2)));
using Half = _Float16;

#ifdef __HIP_DEVICE_COMPILE__
#define BUILTIN(onDevice, meaning) SAME(onDevice)
#else
#define BUILTIN(onDevice, meaning) SAME(meaning)
#endif
#define SAME(...) results[count++] = {bitsOf(__VA_ARGS__), __LINE__}
#define AMD(name) __builtin_amdgcn_##name
#define EACH(name) __builtin_elementwise_##name
#define BOTH __host__ __device__ inline

struct Inputs {
    unsigned a, b, c;
    Two<Half> p, q, r;
    Two<float> s, t;
};

struct Result {
    unsigned long long bits;
    int line;
};

/* Every NaN counts as one. */
BOTH unsigned long long bitsOf(long long value) { return value; }
BOTH unsigned long long bitsOf(int value) { return (unsigned)value; }
BOTH unsigned long long bitsOf(unsigned value) { return value; }
BOTH unsigned long long bitsOf(float value) { return value != value ? 1 : __builtin_bit_cast(unsigned, value); }
BOTH unsigned long long bitsOf(Half value) { return value != value ? 1 : __builtin_bit_cast(unsigned short, value); }
template <class T> BOTH unsigned long long bitsOf(Two<T> value) { return bitsOf(value[1]) << 32 | bitsOf(value[0]); }

BOTH long long field(unsigned word, int index, int bits, bool isSigned) {
    const long long value = word >> index * bits & ((1 << bits) - 1);
    return isSigned && value >> (bits - 1) ? value - (1 << bits) : value;
}

BOTH long long dot(unsigned a, unsigned b, int bits, bool signedA, bool signedB) {
    long long sum = 0;
    for (int i = 0; i < 32 / bits; i++) sum += field(a, i, bits, signedA) * field(b, i, bits, signedB);
    return sum;
}

BOTH unsigned distances(unsigned a, unsigned b, int bits, bool skipsZero = false) {
    unsigned sum = 0;
    for (int i = 0; i < 32 / bits; i++) {
        const long long left = field(a, i, bits, false), right = field(b, i, bits, false);
        if (right != 0 || !skipsZero) sum += (unsigned)(left > right ? left - right : right - left);
    }
    return sum;
}

BOTH long long clamped(long long value, long long low, long long high) {
    return value < low ? low : value > high ? high : value;
}
BOTH int asInt(long long value) { return (int)clamped(value, -0x80000000LL, 0x7fffffff); }
BOTH unsigned asUnsigned(long long value) { return (unsigned)clamped(value, 0, 0xffffffff); }

/* For a value in the range of a half. */
BOTH float withEightBits(float value) {
    if (value == 0 || !__builtin_isfinite(value)) return value;
    const int shift = 7 - ilogb((double)value);
    return (float)ldexp(rint(ldexp((double)value, shift)), -shift);
}

BOTH Half fused(Half x, Half y, Half z) { return (Half)((double)x * y + z); }
template <class T> BOTH Two<T> pairOf(long long low, long long high) { return Two<T>{(T)low, (T)high}; }

BOTH int evaluate(Inputs in, Result *results) {
    const unsigned a = in.a, b = in.b, c = in.c;
    const Two<Half> p = in.p, q = in.q, r = in.r, zeros = {0, 0};
    const Two<float> s = in.s, t = in.t;
    const Half x = p[0], y = q[1], z = r[0], zero = 0, modest = x > 0 && x < 30000 ? x : (Half)2.5f;
    const auto shortsA = __builtin_bit_cast(Two<short>, a), shortsB = __builtin_bit_cast(Two<short>, b);
    const auto wordsA = __builtin_bit_cast(Two<unsigned short>, a), wordsB = __builtin_bit_cast(Two<unsigned short>, b);
    int count = 0;

    SAME(x + y);
    SAME(x - y);
    SAME(x * y);
    SAME(x / y);
    SAME(p + q);
    SAME(p - q.yx);
    SAME(p.xx * -q);
    BUILTIN(EACH(fma)(x, y, z), fused(x, y, z));
    BUILTIN(EACH(fma)(p, q, r), (Two<Half>{fused(p[0], q[0], r[0]), fused(p[1], q[1], r[1])}));
    SAME(EACH(sqrt)(x));
    SAME(EACH(floor)(x));
    SAME(EACH(ceil)(y));
    SAME(EACH(trunc)(z));
    SAME(EACH(roundeven)(x));
    SAME(EACH(min)(EACH(min)(x, y), z) + zero);
    SAME(EACH(max)(EACH(max)(x, y), z) + zero);
    SAME(EACH(max)(EACH(min)(y, z), r[1]) + zero);
    SAME(EACH(min)(EACH(max)(p[1], z), q[0]) + zero);
    SAME(EACH(min)(p[1], q[0]) + EACH(max)(r[1], y) + zero);
    SAME(EACH(min)(p, q) + EACH(max)(q, r) + zeros);
    SAME(EACH(minimum)(p, q) + EACH(maximum)(q, r));
    SAME(EACH(minimum)(x, y) + EACH(maximum)(y, z));
    SAME(EACH(minimum)(EACH(minimum)(s[0], t[1]), t[0]));
    SAME(EACH(maximum)(EACH(maximum)(s[0], t[1]), s[1]));
    SAME(EACH(maximum)(EACH(minimum)(s[1], t[0]), s[0]));
    SAME(EACH(minimum)(s[1], t[1]) + EACH(maximum)(t[0], t[1]));
    SAME((short)modest);
    SAME((unsigned short)(modest + modest));
    SAME((Half)(unsigned short)a);
    SAME(__builtin_convertvector(s, Two<Half>));
    BUILTIN((float)(__bf16)s[0], withEightBits(s[0]));
    SAME(Two<Half>{(Half)__builtin_fmaf(x, y, s[0]), (Half)__builtin_fmaf(z, s[1], y)});
    SAME(EACH(fma)(s, t.yx, -s));
    BUILTIN((Half)AMD(fracth)(modest), modest - EACH(floor)(modest));
    BUILTIN(AMD(fractf)((float)modest / 4), (float)modest / 4 - __builtin_floorf((float)modest / 4));
    BUILTIN((Half)__builtin_ldexpf16(x, (short)b % 40), (Half)ldexp((double)x, (short)b % 40));
    BUILTIN((Half)AMD(frexp_manth)(modest), (Half)ldexp((double)modest, -1 - ilogb((double)modest)));
    BUILTIN(AMD(frexp_exph)(modest), 1 + ilogb((double)modest));
    BUILTIN(AMD(classh)(x, 0x90), x != 0 && x > -0x1p-14 && x < 0x1p-14);

    SAME(EACH(add_sat)(shortsA, shortsB));
    SAME(EACH(sub_sat)(shortsA, shortsB));
    SAME(EACH(add_sat)(wordsA, wordsB));
    SAME(EACH(sub_sat)(wordsA, wordsB));
    BUILTIN(AMD(cvt_pk_i16)(a, b), pairOf<short>(clamped((int)a, -32768, 32767), clamped((int)b, -32768, 32767)));
    BUILTIN(AMD(cvt_pk_u16)(a, b), pairOf<unsigned short>(clamped(a, 0, 65535), clamped(b, 0, 65535)));
    BUILTIN(AMD(alignbyte)(a, b, c & 3), (unsigned)(((unsigned long long)a << 32 | b) >> 8 * (c & 3)));
    BUILTIN(AMD(sad_u8)(a, b, c), distances(a, b, 8) + c);
    BUILTIN(AMD(sad_hi_u8)(a, b, c), (distances(a, b, 8) << 16) + c);
    BUILTIN(AMD(msad_u8)(a, b, c), distances(a, b, 8, true) + c);
    BUILTIN(AMD(sad_u16)(a, b, c), distances(a, b, 16) + c);
    BUILTIN(AMD(lerp)(a, b, 0), (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f));
    BUILTIN(AMD(udot4)(a, b, c, true), asUnsigned(dot(a, b, 8, false, false) + c));
    BUILTIN(AMD(udot8)(a, b, c, false), (unsigned)dot(a, b, 4, false, false) + c);
#if defined(__GFX11__) || defined(__GFX12__)
    SAME(AMD(sudot4)(true, a, true, b, c, true));
    SAME(AMD(sudot8)(true, a, true, b, c, false));
    SAME(asInt(dot(a, b, 16, true, true) + (int)c));
    SAME((unsigned)dot(a, b, 16, false, false) + c);
#else
    BUILTIN(AMD(sdot4)(a, b, c, true), asInt(dot(a, b, 8, true, true) + (int)c));
    BUILTIN(AMD(sdot8)(a, b, c, false), (unsigned)dot(a, b, 4, true, true) + c);
    BUILTIN(AMD(sdot2)(shortsA, shortsB, c, true), asInt(dot(a, b, 16, true, true) + (int)c));
    BUILTIN(AMD(udot2)(wordsA, wordsB, c, false), (unsigned)dot(a, b, 16, false, false) + c);
#endif
    return count;
}

enum { CASES = 4096, MOST_RESULTS = 80 };

__global__ void evaluateAll(const Inputs *inputs, Result *results) {
    const int rank = blockIdx.x * blockDim.x + threadIdx.x;
    evaluate(inputs[rank], results + rank * MOST_RESULTS);
}

/* Any bits but a signaling NaN's, and often an end of the exponent's range. */
static Half randomHalf() {
    const unsigned short edges[] = {0x8000, 0x83ff, 0xffff, 0xffff, 0xffff, 0xfc00},
                         bits = lrand48() & edges[lrand48() % 6];
    return __builtin_bit_cast(Half, (unsigned short)((bits & 0x7fff) > 0x7c00 ? bits | 0x200 : bits));
}

static unsigned randomWord() { return lrand48() % 2 ? mrand48() : (unsigned)(mrand48() >> lrand48() % 32); }
static Two<Half> randomHalves() { return Two<Half>{randomHalf(), randomHalf()}; }
static Two<float> randomFloats() { return Two<float>{(float)(randomHalf() * (1 + drand48())), (float)randomHalf()}; }

static void compare() {
    Inputs *inputs = managed<Inputs>(CASES);
    Result *results = managed<Result>(CASES * MOST_RESULTS), wanted[MOST_RESULTS];
    for (int i = 0; i < CASES; i++)
        inputs[i] = {randomWord(),   randomWord(),   randomWord(),   randomHalves(),
                     randomHalves(), randomHalves(), randomFloats(), randomFloats()};
    evaluateAll<<<CASES / 64, 64>>>(inputs, results);
    finish();
    for (int i = 0; i < CASES; i++) {
        for (int row = evaluate(inputs[i], wanted) - 1; row >= 0; row--) {
            const unsigned long long got = results[i * MOST_RESULTS + row].bits;
            if (got == wanted[row].bits) continue;
            printf("line %d, case %d: got %llx, not %llx\n", wanted[row].line, i, got, wanted[row].bits);
            fail();
        }
    }
}

int main() {
    compare();
    puts("ok");
}
#else
int main() {
    puts("skipped: needs clang 20");
    return 77;
}
#endif
