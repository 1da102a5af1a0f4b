/* PTX's types and registers. Every register is 64 bits, whatever it was declared as. An instruction reads as many of
 * the low bits as its type has, so those above may hold anything; a predicate is 0 or 1. */
#pragma once

#include <ambi/on/ptx.h>

namespace ambi::ptx {

using Register = unsigned long long;

/* A vector operand, or the two results of `d|p`. */
template <int count> struct Registers { Register at[count]; };

using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned;
using u64 = unsigned long long;
using s8 = signed char;
using s16 = short;
using s32 = int;
using s64 = long long;
using b8 = u8;
using b16 = u16;
using b32 = u32;
using b64 = u64;
using f32 = float;
using f64 = double;
using pred = bool;

template <class Format> struct Float16 { u16 bits; };
template <class T> struct Pair { T low, high; };

using f16 = Float16<Binary16>;
using bf16 = Float16<SoftwareBfloat16>;
using f16x2 = Pair<f16>;
using bf16x2 = Pair<bf16>;

template <class T> inline constexpr int widthOf = 8 * sizeof(T);

/* A signed value is extended, as a load or a conversion into a wider register must be. */
template <class T> AMBI_HOST_DEVICE Register bitsOf(T value) {
    if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) return (Register)value;
    else return bitCast<Unsigned<sizeof(T)>>(value);
}

template <class T> AMBI_HOST_DEVICE T as(Register bits) {
    if constexpr (std::is_integral_v<T>) return (T)bits;
    else return bitCast<T>((Unsigned<sizeof(T)>)bits);
}

/* A floating-point literal takes the precision of the instruction. */
template <class T> AMBI_DEVICE T as(float literal) {
    if constexpr (isSame<T, f64>) return literal;
    else return as<T>(bitsOf(literal));
}
template <class T> AMBI_DEVICE T as(double literal) {
    return sizeof(T) == sizeof literal ? as<T>(bitsOf(literal)) : as<T>((float)literal);
}

template <class T> AMBI_HOST_DEVICE void writeOperand(T &operand, Register bits) {
    operand = as<std::remove_cv_t<T>>(bits);
}

template <class T> AMBI_DEVICE Register lowBitsOf(T value) { return (Unsigned<sizeof(T)>)bitsOf(value); }

/* For mov, between a T and its equal parts. The first part is the lowest. */
template <class T, int count> AMBI_DEVICE Register pack(Registers<count> parts) {
    constexpr int width = widthOf<T> / count;
    Register whole = 0;
    for (int i = 0; i < count; i++) whole |= as<Unsigned<width / 8>>(parts.at[i]) * (1ULL << i * width);
    return whole;
}

template <int count, class T> AMBI_DEVICE Registers<count> unpack(T whole) {
    Registers<count> parts;
    for (int i = 0; i < count; i++) parts.at[i] = bitsOf(whole) >> i * (widthOf<T> / count);
    return parts;
}

enum class Logic { And, Or, Xor };

template <Logic logic> AMBI_DEVICE bool combine(bool a, bool b) {
    return logic == Logic::And ? a && b : logic == Logic::Or ? a || b : a != b;
}

} // namespace ambi::ptx
