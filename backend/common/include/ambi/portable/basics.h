/* The few type tools that device code needs in place of the standard library, and the words in which the
 * public headers speak to a back end. The back end has defined __device__ and its kin. */
#pragma once

#define AMBI_DEVICE __device__ __forceinline__
#define AMBI_HOST_DEVICE __host__ __device__ __forceinline__
#define AMBI_INSTRUCTION(...) asm volatile(__VA_ARGS__)

namespace ambi {

/* Same<T> is T, but takes no part in deduction, so the argument converts. */
template <class T> struct Identity { using Type = T; };
template <class T> using Same = typename Identity<T>::Type;

/* As a parameter it takes whatever converts to a T, yet matches worse than any arithmetic type. A function that one
 * vendor lacks has these, so that a program's own function of that name wins, whatever its parameters. */
template <class T> struct Yielding {
    T value;
    template <class From, class = decltype(T(*(From *)nullptr))>
    AMBI_HOST_DEVICE constexpr Yielding(From from) : value(T(from)) {}
};

template <bool condition, class Yes, class No> struct Choice { using Type = Yes; };
template <class Yes, class No> struct Choice<false, Yes, No> { using Type = No; };
template <bool condition, class Yes, class No> using Choose = typename Choice<condition, Yes, No>::Type;

template <class A, class B> inline constexpr bool isSame = false;
template <class A> inline constexpr bool isSame<A, A> = true;
template <class T, class... List> inline constexpr bool isOneOf = (isSame<T, List> || ...);

template <class T> inline constexpr bool isFloating = isOneOf<T, float, double>;
template <class T> inline constexpr bool isSigned = isOneOf<T, signed char, short, int, long, long long>;
template <class T>
inline constexpr bool isInteger =
    isSigned<T> || isOneOf<T, char, unsigned char, unsigned short, unsigned, unsigned long, unsigned long long>;

template <size_t bytes>
using Unsigned = Choose<bytes == 1, unsigned char,
                        Choose<bytes == 2, unsigned short, Choose<bytes == 4, unsigned, unsigned long long>>>;

/* The bytes of a T, with no constructor, as __shared__ requires. */
template <class T> struct alignas(T) Storage { unsigned char bytes[sizeof(T)]; };

template <class To, class From> AMBI_HOST_DEVICE To bitCast(const From &from) {
    static_assert(sizeof(To) == sizeof(From), "bitCast needs types of one size");
    To to;
    __builtin_memcpy((void *)&to, (const void *)&from, sizeof to);
    return to;
}

/* A T as the widest pieces that its alignment allows, up to `Widest`. */
template <class T, class Widest> struct Pieces {
    using Piece = Choose<(alignof(T) >= sizeof(Widest)), Widest, Unsigned<alignof(T)>>;
    static constexpr int count = sizeof(T) / sizeof(Piece);
    Piece piece[count];
};

enum class Scope { Block, Device, System };
enum class AtomicOp { Add, Exch, Min, Max, And, Or, Xor };
enum class CacheHint { ReadOnly, AllLevels, Global, Streaming, LastUse, Volatile, WriteBack, WriteThrough };
enum class Shuffle { Index, Up, Down, Xor };

} // namespace ambi
