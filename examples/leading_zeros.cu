/* __clz and __clzll, and AMD's "first bit" form of them, on 32- and 64-bit values over a 2-D grid. */
#include "example.h"

constexpr int width = 20, height = 13, count = width * height; /* no multiple of the block */

template <class T> struct Case {
    T value;
    int leadingZeros, firstBit;
};

template <class T> static __global__ void countLeadingZeros(Case<T> *cases) {
    const unsigned x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= width || y >= height) return;
    Case<T> &mine = cases[y * width + x];
    mine.leadingZeros = sizeof(T) == 4 ? __clz((int)mine.value) : __clzll((long long)mine.value);
    mine.firstBit = ambiFirstBitHigh(mine.value);
}

/* How many bits from the top equal `bit`. */
template <class T> static int leadingRun(T value, bool bit) {
    int run = 0;
    for (int i = 8 * sizeof(T) - 1; i >= 0 && (value >> i & 1) == bit; i--) run++;
    return run;
}

/* Each power of two, one less, and the complements of both. They include 0, -1 and the extremes. */
template <class T> static T testValue(int i) {
    const unsigned long long power = 1ULL << (i / 4 % (8 * sizeof(T))), bits = i % 2 ? power - 1 : power;
    return (T)(i % 4 < 2 ? bits : ~bits);
}

template <class T> static long check(const char *name) {
    constexpr int bits = 8 * sizeof(T);
    constexpr bool isSigned = (T)-1 < (T)1;
    auto *cases = static_cast<Case<T> *>(allocateShared(count * sizeof(Case<T>)));
    for (int i = 0; i < count; i++) cases[i] = {testValue<T>(i), -2, -2};
    const dim3 block(8, 8), grid((width + 7) / 8, (height + 7) / 8);
    AMBI_CHECK(ambiLaunch(countLeadingZeros<T>, grid, block, 0, nullptr, cases));
    AMBI_CHECK(ambiDeviceSynchronize());

    long wrong = 0;
    for (int i = 0; i < count; i++) {
        const T value = testValue<T>(i);
        const int signRun = leadingRun(value, isSigned && value >> (bits - 1));
        wrong +=
            cases[i].leadingZeros != leadingRun(value, false) || cases[i].firstBit != (signRun == bits ? -1 : signRun);
    }
    printf("%-18s for 0: clz %d, first bit %d; for all ones: clz %d, first bit %2d; %ld of %d wrong\n", name,
           cases[1].leadingZeros, cases[1].firstBit, cases[3].leadingZeros, cases[3].firstBit, wrong, count);
    AMBI_CHECK(ambiFree(cases));
    return wrong;
}

int main() {
    openDevice();
    long wrong = check<int>("int");
    wrong += check<unsigned>("unsigned");
    wrong += check<long long>("long long");
    wrong += check<unsigned long long>("unsigned long long");
    return verdict(wrong);
}
