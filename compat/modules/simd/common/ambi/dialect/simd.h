/* CUDA's intrinsics on the four bytes or two halfwords of a word. <ambi/kernel.h> has eight of those on bytes. */
#pragma once

#include <ambi/dialect/fields.h>

namespace ambi {

template <class Field> AMBI_DEVICE int saturated(int value) {
    constexpr int highest = (1 << (fieldBits<Field> - isSigned<Field>)) - 1,
                  lowest = isSigned<Field> ? -highest - 1 : 0;
    return value < lowest ? lowest : value > highest ? highest : value;
}

AMBI_DEVICE int distance(int a, int b) { return a < b ? b - a : a - b; }

/* Halves go away from zero. */
AMBI_DEVICE int roundedAverage(int a, int b) { return (a + b + (a + b >= 0)) >> 1; }

template <class Field> AMBI_DEVICE unsigned sumOfDistances(unsigned a, unsigned b) {
    int sum = 0;
    for (int i = 0; i < 32 / fieldBits<Field>; i++) sum += distance(fieldAt<Field>(a, i), fieldAt<Field>(b, i));
    return (unsigned)sum;
}

/* a's two halfwords times two of b's bytes, from `firstByte`. */
template <class Half, class Byte> AMBI_DEVICE unsigned dotHalvesAndBytes(unsigned a, unsigned b, int firstByte) {
    return (unsigned)(fieldAt<Half>(a, 0) * fieldAt<Byte>(b, firstByte) +
                      fieldAt<Half>(a, 1) * fieldAt<Byte>(b, firstByte + 1));
}

} // namespace ambi

/* `result` is in terms of the fields a and b, as ints. */
#define AMBI_UNARY(name, Field, result)                                                                                \
    AMBI_DEVICE unsigned __v##name(unsigned x) {                                                                       \
        return ambi::mapFields<Field>([](int a) { return result; }, x);                                                \
    }
#define AMBI_BINARY(name, Field, result)                                                                               \
    AMBI_DEVICE unsigned __v##name(unsigned x, unsigned y) {                                                           \
        return ambi::mapFields<Field>([](int a, int b) { return result; }, x, y);                                      \
    }

/* cmp gives a field of ones where it holds, and set gives 1. */
#define AMBI_COMPARISON(name, Field, op)                                                                               \
    AMBI_BINARY(cmp##name, Field, -(a op b))                                                                           \
    AMBI_BINARY(set##name, Field, a op b)

/* `suffix` is s or u, and then the number of fields. */
#define AMBI_WITH_EITHER_SIGN(suffix, Field)                                                                           \
    AMBI_BINARY(absdiff##suffix, Field, ambi::distance(a, b))                                                          \
    AMBI_BINARY(avg##suffix, Field, ambi::roundedAverage(a, b))                                                        \
    AMBI_BINARY(max##suffix, Field, a < b ? b : a)                                                                     \
    AMBI_BINARY(min##suffix, Field, b < a ? b : a)                                                                     \
    AMBI_COMPARISON(ge##suffix, Field, >=)                                                                             \
    AMBI_COMPARISON(gt##suffix, Field, >)                                                                              \
    AMBI_COMPARISON(le##suffix, Field, <=)                                                                             \
    AMBI_COMPARISON(lt##suffix, Field, <)                                                                              \
    AMBI_DEVICE unsigned __vsad##suffix(unsigned x, unsigned y) { return ambi::sumOfDistances<Field>(x, y); }

#define AMBI_WITH_FIELDS(count, Signed, Unsigned)                                                                      \
    AMBI_WITH_EITHER_SIGN(s##count, Signed)                                                                            \
    AMBI_WITH_EITHER_SIGN(u##count, Unsigned)                                                                          \
    AMBI_UNARY(abs##count, Signed, ambi::distance(a, 0))                                                               \
    AMBI_UNARY(absss##count, Signed, ambi::saturated<Signed>(ambi::distance(a, 0)))                                    \
    AMBI_UNARY(neg##count, Signed, -a)                                                                                 \
    AMBI_UNARY(negss##count, Signed, ambi::saturated<Signed>(-a))                                                      \
    AMBI_BINARY(haddu##count, Unsigned, (a + b) / 2)                                                                   \
    AMBI_BINARY(seteq##count, Unsigned, a == b)                                                                        \
    AMBI_BINARY(setne##count, Unsigned, a != b)

AMBI_WITH_FIELDS(4, signed char, unsigned char)
AMBI_WITH_FIELDS(2, short, unsigned short)
AMBI_BINARY(add2, unsigned short, a + b)
AMBI_BINARY(sub2, unsigned short, a - b)
AMBI_BINARY(addss2, short, ambi::saturated<short>(a + b))
AMBI_BINARY(subss2, short, ambi::saturated<short>(a - b))
AMBI_BINARY(addus2, unsigned short, ambi::saturated<unsigned short>(a + b))
AMBI_BINARY(subus2, unsigned short, ambi::saturated<unsigned short>(a - b))
AMBI_BINARY(cmpeq2, unsigned short, -(a == b))
AMBI_BINARY(cmpne2, unsigned short, -(a != b))

#define AMBI_DOT(part, firstByte, Sum, Half, Byte, Halves, Bytes)                                                      \
    AMBI_DEVICE Sum __dp2a_##part(Sum a, Sum b, Sum sum) {                                                             \
        return (Sum)(ambi::dotHalvesAndBytes<Half, Byte>(a, b, firstByte) + (unsigned)sum);                            \
    }                                                                                                                  \
    AMBI_DEVICE Sum __dp2a_##part(Halves a, Bytes b, Sum sum) {                                                        \
        return __dp2a_##part(ambi::bitCast<Sum>(a), ambi::bitCast<Sum>(b), sum);                                       \
    }

AMBI_DOT(lo, 0, int, short, signed char, short2, char4)
AMBI_DOT(hi, 2, int, short, signed char, short2, char4)
AMBI_DOT(lo, 0, unsigned, unsigned short, unsigned char, ushort2, uchar4)
AMBI_DOT(hi, 2, unsigned, unsigned short, unsigned char, ushort2, uchar4)

AMBI_DEVICE int __dp4a(char4 a, char4 b, int sum) { return __dp4a(ambi::bitCast<int>(a), ambi::bitCast<int>(b), sum); }
AMBI_DEVICE unsigned __dp4a(uchar4 a, uchar4 b, unsigned sum) {
    return __dp4a(ambi::bitCast<unsigned>(a), ambi::bitCast<unsigned>(b), sum);
}

#undef AMBI_DOT
#undef AMBI_WITH_FIELDS
#undef AMBI_WITH_EITHER_SIGN
#undef AMBI_COMPARISON
#undef AMBI_BINARY
#undef AMBI_UNARY
