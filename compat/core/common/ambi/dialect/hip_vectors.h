/* HIP's vector types, which have constructors and element-wise operators, derived from the back end's plain ones.
 * One scalar in parentheses fills every element, as before ROCm 7; braces fill the rest with zeros, as since. */
#pragma once

#include <initializer_list>
#include <type_traits>

#define AMBI_VECTOR_INLINE __host__ __device__ inline constexpr

template <class T, unsigned count> struct ambiPlainVector;

template <class T, unsigned count> struct HIP_vector_type : ambiPlainVector<T, count>::Type {
    using Plain = typename ambiPlainVector<T, count>::Type;
    using value_type = T;
    template <class... U> using IfScalars = std::enable_if_t<(std::is_convertible_v<U, T> && ...), int>;

    struct Element { /* converts without the braces' check for narrowing */
        T value;
        template <class U, IfScalars<U> = 0> AMBI_VECTOR_INLINE Element(U given) : value((T)given) {}
    };

    HIP_vector_type() = default;
    AMBI_VECTOR_INLINE HIP_vector_type(const Plain &plain) : Plain(plain) {}
    template <class U, IfScalars<U> = 0> AMBI_VECTOR_INLINE explicit HIP_vector_type(U scalar) : Plain{} {
        for (unsigned i = 0; i < count; i++) (*this)[i] = (T)scalar;
    }
    template <class... U, IfScalars<U...> = 0, std::enable_if_t<sizeof...(U) == count && count != 1, int> = 0>
    AMBI_VECTOR_INLINE HIP_vector_type(U... values) : Plain{(T)values...} {}
    AMBI_VECTOR_INLINE HIP_vector_type(std::initializer_list<Element> values) : Plain{} {
        for (unsigned i = 0; i < count && i < values.size(); i++) (*this)[i] = values.begin()[i].value;
    }
    template <class U> AMBI_VECTOR_INLINE explicit HIP_vector_type(const HIP_vector_type<U, count> &other) : Plain{} {
        for (unsigned i = 0; i < count; i++) (*this)[i] = (T)other[i];
    }

    AMBI_VECTOR_INLINE T &operator[](unsigned i) {
        if constexpr (count > 3)
            if (i == 3) return this->w;
        if constexpr (count > 2)
            if (i == 2) return this->z;
        if constexpr (count > 1)
            if (i == 1) return this->y;
        return this->x;
    }
    AMBI_VECTOR_INLINE const T &operator[](unsigned i) const { return const_cast<HIP_vector_type &>(*this)[i]; }
};

namespace ambi {

/* The HIP type of a vector, plain or not. The back end's functions return plain ones. */
template <class V> struct AsHip {};
template <class T, unsigned count> struct AsHip<HIP_vector_type<T, count>> { using Type = HIP_vector_type<T, count>; };

template <class A, class B>
auto commonVector(int)
    -> std::enable_if_t<std::is_constructible_v<typename AsHip<A>::Type, B> && !std::is_same_v<B, dim3>,
                        typename AsHip<A>::Type>;
template <class A, class B>
auto commonVector(long) -> std::enable_if_t<std::is_arithmetic_v<A>, typename AsHip<B>::Type>;
template <class A, class B = A> using CommonVector = decltype(commonVector<A, B>(0));

template <class V> constexpr unsigned lengthOf = sizeof(V) / sizeof(typename V::value_type);

} // namespace ambi

/* The operators are templates, so that a program's own win. */
#define AMBI_HIP_BINARY(op)                                                                                            \
    template <class A, class B, class V = ambi::CommonVector<A, B>>                                                    \
    AMBI_VECTOR_INLINE V operator op(const A &a, const B &b) {                                                         \
        V left(a), right(b);                                                                                           \
        for (unsigned i = 0; i < ambi::lengthOf<V>; i++) left[i] = (typename V::value_type)(left[i] op right[i]);      \
        return left;                                                                                                   \
    }                                                                                                                  \
    template <class A, class B, class = ambi::CommonVector<A>, class = ambi::CommonVector<A, B>>                       \
    AMBI_VECTOR_INLINE A &operator op##=(A &a, const B &b) {                                                           \
        return a = ::operator op<A, B>(a, b);                                                                          \
    }

AMBI_HIP_BINARY(+)
AMBI_HIP_BINARY(-)
AMBI_HIP_BINARY(*)
AMBI_HIP_BINARY(/)
AMBI_HIP_BINARY(%)
AMBI_HIP_BINARY(&)
AMBI_HIP_BINARY(|)
AMBI_HIP_BINARY(^)
AMBI_HIP_BINARY(<<)
AMBI_HIP_BINARY(>>)
#undef AMBI_HIP_BINARY

template <class A, class B, class V = ambi::CommonVector<A, B>>
AMBI_VECTOR_INLINE bool operator==(const A &a, const B &b) {
    const V left(a), right(b);
    for (unsigned i = 0; i < ambi::lengthOf<V>; i++)
        if (left[i] != right[i]) return false;
    return true;
}
template <class A, class B, class = ambi::CommonVector<A, B>>
AMBI_VECTOR_INLINE bool operator!=(const A &a, const B &b) {
    return !(a == b);
}

template <class A, class V = ambi::CommonVector<A>> AMBI_VECTOR_INLINE V operator-(const A &a) { return a * -1; }
template <class A, class V = ambi::CommonVector<A>> AMBI_VECTOR_INLINE V operator~(const A &a) { return a ^ -1; }
template <class A, class = ambi::CommonVector<A>> AMBI_VECTOR_INLINE A &operator++(A &a) { return a += 1; }
template <class A, class = ambi::CommonVector<A>> AMBI_VECTOR_INLINE A &operator--(A &a) { return a -= 1; }
template <class A, class = ambi::CommonVector<A>> AMBI_VECTOR_INLINE A operator++(A &a, int) {
    const A before = a;
    ++a;
    return before;
}
template <class A, class = ambi::CommonVector<A>> AMBI_VECTOR_INLINE A operator--(A &a, int) {
    const A before = a;
    --a;
    return before;
}

#define AMBI_HIP_VECTOR(name)                                                                                          \
    template <> struct ambiPlainVector<decltype(name::x), sizeof(name) / sizeof(name::x)> { using Type = name; };      \
    using ambi_hip_##name = HIP_vector_type<decltype(name::x), sizeof(name) / sizeof(name::x)>;                        \
    template <> struct ambi::AsHip<name> { using Type = ambi_hip_##name; };                                            \
    template <class... U> AMBI_VECTOR_INLINE ambi_hip_##name make_ambi_hip_##name(U... values) {                       \
        return ambi_hip_##name(values...);                                                                             \
    }

/* enter_vendor.h changes these two for a while, so that a header sees the plain types. */
#define AMBI_VECTOR_NAME(name) ambi_hip_##name
#define AMBI_VECTOR_MAKER(name) make_ambi_hip_##name

#include <ambi/dialect/generated/hip_vectors.h>
