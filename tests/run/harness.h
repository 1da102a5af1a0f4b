/* What the generated kernels use: their inputs, their results, and helpers that mean the same on every back end. */
#pragma once

#include <math.h>
#include <string.h>

#include <ambi/ambi.h>
#include <ambi/half.h>

using Byte = signed char;
using Word = unsigned short;
using Long = long long;
using Quad = unsigned long long;

/* A block ends in part of a wave at neither size, because a shuffle from a missing lane is unspecified. */
enum { THREADS = 64, BLOCKS = 48, INPUTS = 4096 };

/* Each row is one awkward or random value of every type. */
struct Input {
    Quad integer;
    double real;
    float single;
    Word halves[2];
};

AMBI_DEVICE __half toHalf(float value) { return __float2half(value); }
AMBI_DEVICE __half2 pair(float low, float high) { return __floats2half2_rn(low, high); }

struct Source {
    const Input *inputs;
    unsigned place;

    template <class T> AMBI_DEVICE T get(unsigned number) const {
        return from(inputs[(place * (2 * number + 1) + 61 * number) % INPUTS], T());
    }
    template <class T> static AMBI_DEVICE T from(const Input &input, T) { return (T)input.integer; }
    static AMBI_DEVICE float from(const Input &input, float) { return input.single; }
    static AMBI_DEVICE double from(const Input &input, double) { return input.real; }
    static AMBI_DEVICE __half from(const Input &input, __half) { return __ushort_as_half(input.halves[0]); }
    static AMBI_DEVICE __half2 from(const Input &input, __half2) {
        return __halves2half2(__ushort_as_half(input.halves[0]), __ushort_as_half(input.halves[1]));
    }
};

/* Which NaN an operation gives is not specified, so all count as one. */
template <class T> AMBI_DEVICE Quad printed(T value) { return (Quad)value; }
AMBI_DEVICE Quad printed(float value) { return value != value ? ~0u : __float_as_uint(value); }
AMBI_DEVICE Quad printed(double value) { return value != value ? ~0ULL : (Quad)__double_as_longlong(value); }
AMBI_DEVICE Quad printed(__half value) { return __hisnan(value) ? 0xffff : __half_as_ushort(value); }
AMBI_DEVICE Quad printed(__half2 value) { return printed(__high2half(value)) << 16 | printed(__low2half(value)); }

/* A thread's own inputs and results. Its last result counts the paths that it took. */
struct Thread : Source {
    Quad *results;
    unsigned paths;

    template <class T> AMBI_DEVICE void put(int number, T value) {
        results[number * THREADS * BLOCKS] = printed(value);
    }
    AMBI_DEVICE void count() { paths = 3 * paths + 1; }
    AMBI_DEVICE void finish() { put(VALUES_PER_KERNEL, paths); }
};

#define GENERATED_KERNEL(name) __global__ void name(const Input *__restrict__ inputs, Quad *__restrict__ results)
#define BEGIN_KERNEL                                                                                                   \
    const unsigned rank = blockIdx.x * THREADS + threadIdx.x;                                                          \
    [[maybe_unused]] const Source uniform = {inputs, blockIdx.x};                                                      \
    Thread own = {{inputs, rank}, results + rank, 0}

template <class T> AMBI_DEVICE T least(T a, T b) { return a < b ? a : b; }
template <class T> AMBI_DEVICE T most(T a, T b) { return a > b ? a : b; }
template <class T> AMBI_DEVICE T divisor(T value) { return value == 0 || value == -1 ? 3 : value; }
template <class T> AMBI_DEVICE T within(T value, T low, T high) { return value > low && value < high ? value : 1; }
AMBI_DEVICE unsigned choose(unsigned mask, unsigned a, unsigned b) { return (mask & a) | (~mask & b); }

template <class T> AMBI_DEVICE T saturated(Long value) {
    const Long range = 1LL << 8 * sizeof(T), low = (T)-1 < 0 ? -range / 2 : 0;
    return (T)most(least(value, low + range - 1), low);
}

template <class T> AMBI_DEVICE T addSaturated(T a, T b) {
    if constexpr ((T)-1 > 0) return (T)(a + b) < a ? (T)-1 : (T)(a + b);
    return saturated<T>((Long)a + b);
}

template <class T> AMBI_DEVICE T subtractSaturated(T a, T b) {
    if constexpr ((T)-1 > 0) return a > b ? (T)(a - b) : 0;
    return saturated<T>((Long)a - b);
}

using Words = Word __attribute__((vector_size(4)));
using Shorts = short __attribute__((vector_size(4)));
AMBI_DEVICE Words words(unsigned bits) { return ambi::bitCast<Words>(bits); }
AMBI_DEVICE Shorts shorts(unsigned bits) { return ambi::bitCast<Shorts>(bits); }
template <class T> AMBI_DEVICE unsigned bitsOf(T value) { return ambi::bitCast<unsigned>(value); }

template <class T> AMBI_DEVICE int relations(T a, T b) {
    return (a < b) | (a <= b) << 1 | (a == b) << 2 | (a != b) << 3 | (a >= b) << 4 | (a > b) << 5 | !(a < b) << 6 |
           !(a >= b) << 7 | (a < b || a > b) << 8;
}

template <class T> AMBI_DEVICE int classes(T value) {
    return !!__builtin_isnan(value) | !!__builtin_isinf(value) << 1 | !!__builtin_isnormal(value) << 2 |
           !!__builtin_isfinite(value) << 3;
}

AMBI_DEVICE float split(float value, int *power) { return frexpf(value, power); }
AMBI_DEVICE double split(double value, int *power) { return frexp(value, power); }

template <class T> AMBI_DEVICE T mantissa(T value) {
    int power = 0;
    return split(value, &power);
}

template <class T> AMBI_DEVICE int exponent(T value) {
    int power = 0;
    split(value, &power);
    return __builtin_isfinite(value) ? power : 0;
}

static __device__ __attribute__((noinline)) unsigned called(unsigned a, Quad b, short c) {
    return a & 1 ? (unsigned)(b >> 20) + c : a ^ c;
}

static __device__ __attribute__((noinline)) unsigned recursive(unsigned depth, unsigned value) {
    return depth < 2 ? value : recursive(depth - 1, value * 3) ^ recursive(depth - 2, value + 1) << 1;
}

static __device__ unsigned doubled(unsigned value) { return 2 * value; }
static __device__ unsigned squared(unsigned value) { return value * value; }
static __device__ unsigned (*functions[])(unsigned) = {doubled, squared, doubled};
AMBI_DEVICE unsigned throughPointer(unsigned choice, unsigned value) { return functions[choice % 3](value); }

template <int length, class T> AMBI_DEVICE T indexed(T value, unsigned written, unsigned read) {
    T array[length];
    for (int i = 0; i < length; i++) array[i] = (T)(value / 4 + i);
    array[written % length] = value;
    return array[read % length];
}

/* A shuffle among the lanes that take a branch. */
AMBI_DEVICE unsigned amongSome(bool joins, unsigned value) {
    const ambiLaneMask mask = ambiBallotSync(AMBI_ALL_LANES, joins);
    return joins ? ambiShflSync(mask, value, 63 - __clzll((Long)mask)) + __popcll(mask & ambiLaneMaskLt()) : value;
}

template <class T> AMBI_DEVICE T throughShared(T value, unsigned from) {
    __shared__ T values[3 * THREADS];
    for (int i = 0; i < 3; i++) values[threadIdx.x + i * THREADS] = (T)(value ^ i);
    __syncthreads();
    const T *chosen = &values[from % THREADS];
    const T result = (T)(chosen[0] / 4 + chosen[1] / 4 + chosen[2 * THREADS] / 4);
    __syncthreads();
    return result;
}

struct Generated {
    void (*kernel)(const Input *, Quad *);
    const char *name, *expressions[VALUES_PER_KERNEL + 1];
};

static Quad randomBits() { return (Quad)mrand48() << 32 | (unsigned)mrand48(); }

/* Near a power of two, or all ones up to one, in either sign. */
static Quad awkwardInteger() {
    static const int edges[] = {0, 1, 5, 7, 8, 15, 16, 23, 24, 31, 32, 53, 63};
    const Quad near = (1ULL << edges[randomBits() % (sizeof edges / sizeof *edges)]) + randomBits() % 3 - 1;
    return randomBits() % 3 == 0 ? randomBits() : randomBits() % 2 ? near : -near;
}

/* Zeros, subnormals, the largest values, infinities, quiet NaNs, ties and values near 1. */
static Quad awkwardReal(int exponentBits, int fractionBits) {
    const Quad top = (1ULL << exponentBits) - 1, full = (1ULL << fractionBits) - 1;
    const Quad exponents[] = {0,
                              1,
                              top - 1,
                              top,
                              top / 2,
                              top / 2 - 1,
                              top / 2 + randomBits() % 8,
                              top / 2 + randomBits() % (top < 128 ? top / 2 : 64),
                              randomBits() % top,
                              randomBits() % top};
    const Quad fractions[] = {
        0, 1, full, full / 2 + 1, randomBits() << randomBits() % fractionBits, randomBits(), randomBits()};
    const Quad exponent = exponents[randomBits() % (sizeof exponents / sizeof *exponents)];
    Quad fraction = fractions[randomBits() % (sizeof fractions / sizeof *fractions)] & full;
    if (exponent == top && fraction) fraction |= full / 2 + 1;
    return ((randomBits() & 1) << exponentBits | exponent) << fractionBits | fraction;
}

static void fillInputs(Input *inputs) {
    for (Input *input = inputs; input < inputs + INPUTS; input++) {
        const Quad real = awkwardReal(11, 52);
        const unsigned single = (unsigned)awkwardReal(8, 23);
        memcpy(&input->real, &real, sizeof real);
        memcpy(&input->single, &single, sizeof single);
        input->integer = awkwardInteger();
        for (Word &half : input->halves) half = (Word)awkwardReal(5, 10);
    }
}

/* A line for each value, with a hash of all its threads' results. SHOW_RESULTS=1 prints each thread's instead. */
template <int count> void runAll(const Generated (&kernels)[count], long seed) {
    constexpr int threads = THREADS * BLOCKS;
    Input *inputs = nullptr;
    Quad *results = nullptr;
    AMBI_CHECK(ambiMallocManaged(&inputs, INPUTS * sizeof *inputs));
    AMBI_CHECK(ambiMallocManaged(&results, (VALUES_PER_KERNEL + 1) * threads * sizeof *results));
    AMBI_CHECK(ambiDeviceSetLimit(ambiLimitStackSize, 8192) == ambiErrorUnsupportedLimit ? ambiSuccess
                                                                                         : ambiGetLastError());
    srand48(seed);
    fillInputs(inputs);
    const bool showsAll = getenv("SHOW_RESULTS");
    for (const Generated &generated : kernels) {
        AMBI_CHECK(ambiLaunch(generated.kernel, BLOCKS, THREADS, 0, nullptr, inputs, results));
        AMBI_CHECK(ambiDeviceSynchronize());
        for (int value = 0; value <= VALUES_PER_KERNEL; value++) {
            const char *expression = value < VALUES_PER_KERNEL ? generated.expressions[value] : "the paths taken";
            Quad hash = 0;
            for (int thread = 0; expression && thread < threads; thread++) {
                const Quad result = results[value * threads + thread];
                hash = ((hash ^ hash >> 29) + result) * 0x9e3779b97f4a7c15;
                if (showsAll) printf("%s v%d, thread %d: %llx\n", generated.name, value, thread, result);
            }
            if (expression) printf("%s v%d = %s: %016llx\n", generated.name, value, expression, hash);
        }
    }
}
