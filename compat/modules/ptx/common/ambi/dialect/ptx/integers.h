/* PTX's integer and bit instructions, with the results that its ISA defines where C++ defines none. */
#pragma once

#include <ambi/dialect/ptx/registers.h>

namespace ambi::ptx {

template <class T> inline constexpr T greatest = (T)~lowest<T>;

template <class To, class From> AMBI_DEVICE To saturated(From value) {
    if (value > 0) return (u64)value > (u64)greatest<To> ? greatest<To> : (To)value;
    return (s64)value < (s64)lowest<To> ? lowest<To> : (To)value;
}

template <class To, bool saturates, class From> AMBI_DEVICE To resized(From value) {
    return saturates ? saturated<To>(value) : (To)value;
}

template <class T> AMBI_DEVICE T lesser(T a, T b) { return b < a ? b : a; }
template <class T> AMBI_DEVICE T greater(T a, T b) { return a < b ? b : a; }
template <class T> AMBI_DEVICE Register distance(T a, T b) { return bitsOf(greater(a, b)) - bitsOf(lesser(a, b)); }

enum class Part { Low, High, Wide };

template <Part part, class T> AMBI_DEVICE Register product(T a, T b) {
    using Widest = Choose<isSigned<T>, __int128_t, __uint128_t>;
    if constexpr (part != Part::High) return bitsOf(a) * bitsOf(b);
    else if constexpr (sizeof(T) < sizeof(Register)) return (Register)as<T>(bitsOf(a) * bitsOf(b) >> widthOf<T>);
    else return (Register)((Widest)a * b >> widthOf<T>);
}

/* A zero divisor gives an unspecified value and no fault. */
template <class T> AMBI_DEVICE Register quotient(T a, T b) {
    return b == 0 ? ~0ULL : isSigned<T> && b == (T)-1 ? 0 - bitsOf(a) : bitsOf(a / b);
}
template <class T> AMBI_DEVICE Register residue(T a, T b) {
    return b == 0 ? ~0ULL : bitsOf(a) - quotient(a, b) * bitsOf(b);
}

/* The carry flag is as the hardware's adder leaves it: a subtraction adds the complement, and so sets the flag where it
 * does not borrow. That shows only where a chain mixes additions and subtractions. */
template <bool setsCarry, class T> AMBI_DEVICE Register addWithCarry(Register a, Register b, bool in, bool &carry) {
    using Word = Unsigned<sizeof(T)>;
    const Word partial = (Word)(a + b), sum = partial + in;
    if (setsCarry) carry = partial < (Word)a || sum < partial;
    return sum;
}

/* Where a chain of carries spans several asm statements, each thread keeps its flag here between them. */
AMBI_DEVICE bool &keptCarryFlag() {
    __shared__ bool carryFlags[AMBI_MAX_BLOCK_THREADS];
    return carryFlags[ambiThreadRank()];
}

AMBI_DEVICE Register lowOnes(u32 count) { return count >= widthOf<Register> ? ~0ULL : (1ULL << count) - 1; }

/* A shift by the width or more leaves only zeros, or copies of the sign. */
template <class T> AMBI_DEVICE T shiftLeft(T a, u32 count) { return count >= widthOf<T> ? 0 : (T)(a << count); }
template <class T> AMBI_DEVICE T shiftRight(T a, u32 count) {
    if (count < widthOf<T>) return (T)(a >> count);
    return isSigned<T> ? (T)(a >> (widthOf<T> - 1)) : 0;
}

template <bool clamps> AMBI_DEVICE u32 countWithinWord(u32 count) { return clamps ? lesser(count, 32u) : count % 32; }

template <bool isLeft, bool clamps> AMBI_DEVICE Register funnelShift(u32 low, u32 high, u32 count) {
    const Register both = (Register)high << 32 | low;
    return isLeft ? both << countWithinWord<clamps>(count) >> 32 : both >> countWithinWord<clamps>(count);
}

template <class T> AMBI_DEVICE T extractField(T a, u32 start, u32 length) {
    if (length == 0) return 0;
    const u32 spare = widthOf<T> - lesser(length, (u32)widthOf<T>);
    return (T)((T)(bitsOf(shiftRight(a, start)) << spare) >> spare);
}

AMBI_DEVICE Register insertField(Register field, Register into, u32 start, u32 length) {
    const Register mask = shiftLeft(lowOnes(length), start);
    return (into & ~mask) | (shiftLeft(field, start) & mask);
}

template <Part part, class T> AMBI_DEVICE Register product24(T a, T b) {
    constexpr int width = 24, highStart = 16;
    const Register whole = bitsOf(extractField(a, 0, width)) * bitsOf(extractField(b, 0, width));
    return part == Part::High ? whole >> highStart : whole;
}

AMBI_DEVICE int countOnes(Register a) { return __builtin_popcountll(a); }
template <class T> AMBI_DEVICE int leadingZeros(T a) {
    return a == 0 ? widthOf<T> : __builtin_clzll(lowBitsOf(a)) - (widthOf<Register> - widthOf<T>);
}
template <class T> AMBI_DEVICE T reversed(T a) { return sizeof(T) == sizeof(u32) ? __brev((u32)a) : (T)__brevll(a); }

template <bool asShift, class T> AMBI_DEVICE int highestNonSignBit(T a) {
    const T bits = a > 0 || a == 0 ? a : ~a;
    if (bits == 0) return -1;
    return asShift ? leadingZeros(bits) : widthOf<T> - 1 - leadingZeros(bits);
}

AMBI_DEVICE u32 nthSetBit(u32 mask, u32 base, s32 offset) { return __fns(mask, base, offset); }

/* Bit 4a + 2b + c of the table is the result for the bits a, b and c. */
AMBI_DEVICE u32 lookUpBits(u32 a, u32 b, u32 c, u32 table) {
    u32 result = 0;
    for (int row = 0; row < 8; row++)
        if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

/* Each nibble of the selector names a byte, and its high bit asks for that byte's sign in all eight bits. */
AMBI_DEVICE u32 permuteBytes(u32 low, u32 high, u32 selector) {
    const u32 bytes = __byte_perm(low, high, selector & 0x7777);
    u32 wantsSign = 0;
    for (int i = 0; i < 4; i++) wantsSign |= (selector >> (4 * i + 3) & 1) * 0xffu << 8 * i;
    return (bytes & ~wantsSign) | ((bytes >> 7 & 0x01010101u) * 0xff & wantsSign);
}

/* A mode of prmt is four selectors of 16 bits, of which the low two bits of `choice` pick one. */
AMBI_DEVICE u32 selectorOf(u64 mode, u32 choice) { return (u16)(mode >> 16 * (choice % 4)); }

/* Field `index` of a word's equal fields, with T's signedness. */
template <int width, class T> AMBI_DEVICE s32 fieldOf(T word, int index) {
    return (s32)extractField(word, width * index, width);
}

/* The fields of `a` times as many bytes of `b`, from `firstByte`. */
template <int width, class A, class B> AMBI_DEVICE u32 dotProduct(A a, B b, int firstByte) {
    u32 sum = 0;
    for (int i = 0; i < 32 / width; i++) sum += (u32)(fieldOf<width>(a, i) * fieldOf<8>(b, firstByte + i));
    return sum;
}

enum class Video { Add, Subtract, Average, Distance, Minimum, Maximum };

template <Video op> AMBI_DEVICE s32 applyVideo(s32 a, s32 b) {
    if constexpr (op == Video::Add) return a + b;
    else if constexpr (op == Video::Subtract) return a - b;
    else if constexpr (op == Video::Average) return (a + b + (a + b >= 0)) >> 1;
    else if constexpr (op == Video::Distance) return (s32)distance(a, b);
    else return op == Video::Minimum ? lesser(a, b) : greater(a, b);
}

/* The SIMD video instructions. Their results are packed, or if `accumulates` are added to `sum`. */
template <Video op, int width, bool saturates, bool accumulates, class D, class A, class B>
AMBI_DEVICE u32 mapFields(A a, B b, u32 sum) {
    using Field = Choose<isSigned<D>, Choose<width == 8, s8, s16>, Unsigned<width / 8>>;
    u32 packed = 0;
    for (int i = 0; i < 32 / width; i++) {
        const s32 result = applyVideo<op>(fieldOf<width>(a, i), fieldOf<width>(b, i));
        sum += (u32)result;
        packed |= (u32)lowBitsOf(resized<Field, saturates>(result)) << width * i;
    }
    return accumulates ? sum : packed;
}

/* For cvt.pack: `low` goes lowest, then `high`, and then what fits of `rest`. */
template <class To> AMBI_DEVICE Register packSaturated(s32 high, s32 low, Register rest) {
    return (rest << widthOf<To> | lowBitsOf(saturated<To>(high))) << widthOf<To> | lowBitsOf(saturated<To>(low));
}

} // namespace ambi::ptx
