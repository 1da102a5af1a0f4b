/* Conversions in each rounding mode, with the results of NVIDIA's cvt instruction: a value out of range
 * saturates, where a C cast would be undefined. */
#pragma once

#include <ambi/portable/rounding.h>

namespace ambi {

template <class Integer>
constexpr Integer topBit = (Integer)((Unsigned<sizeof(Integer)>)1 << (8 * sizeof(Integer) - 1));
template <class Integer> constexpr Integer lowest = isSigned<Integer> ? topBit<Integer> : 0;

/* The first value above an integer type's range: a power of two, so every floating type holds it. */
template <class T, class Integer>
constexpr T aboveRange = (T)(Unsigned<sizeof(Integer)>)topBit<Integer> *(isSigned<Integer> ? 1 : 2);

template <Rounding mode> AMBI_DEVICE float roundToWhole(float x) {
    return mode == Rounding::Nearest ? rintf(x)
           : mode == Rounding::Down  ? floorf(x)
           : mode == Rounding::Up    ? ceilf(x)
                                     : truncf(x);
}
template <Rounding mode> AMBI_DEVICE double roundToWhole(double x) {
    return mode == Rounding::Nearest ? rint(x)
           : mode == Rounding::Down  ? floor(x)
           : mode == Rounding::Up    ? ceil(x)
                                     : trunc(x);
}

template <Rounding mode, class To, class From> AMBI_DEVICE To convert(From x) {
    if constexpr (isInteger<To>) {
        if (x != x) return sizeof(From) == 4 && sizeof(To) <= 4 ? 0 : topBit<To>;
        x = roundToWhole<mode>(x);
        return x >= aboveRange<From, To> ? (To)~lowest<To> : x <= (From)lowest<To> ? lowest<To> : (To)x;
    } else if constexpr (isInteger<From>) {
        const To nearest = (To)x;
        if (nearest >= aboveRange<To, From>) return redirect<mode>(nearest, -1);
        return redirect<mode>(nearest, (x > (From)nearest) - (x < (From)nearest));
    } else {
        const To nearest = (To)x;
        return redirect<mode>(nearest, x - (From)nearest);
    }
}

} // namespace ambi

#define AMBI_CONVERSION(suffix, mode, name, To, From)                                                                  \
    AMBI_DEVICE To name##_##suffix(From x) { return ambi::convert<mode, To>(x); }

AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __float2int, int, float)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __float2uint, unsigned, float)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __float2ll, long long, float)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __float2ull, unsigned long long, float)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __double2int, int, double)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __double2uint, unsigned, double)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __double2ll, long long, double)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __double2ull, unsigned long long, double)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __int2float, float, int)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __uint2float, float, unsigned)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __ll2float, float, long long)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __ull2float, float, unsigned long long)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __ll2double, double, long long)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __ull2double, double, unsigned long long)
AMBI_FOR_EACH_ROUNDING(AMBI_CONVERSION, __double2float, float, double)
#undef AMBI_CONVERSION
