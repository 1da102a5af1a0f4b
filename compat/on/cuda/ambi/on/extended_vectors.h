/* clang's ext_vector_type, which nvcc would ignore. ambicc turns a typedef or an alias that has it into this class,
 * with clang's size, arithmetic, subscripts and single components. Swizzles such as v.xy, and comparisons, are errors.
 */
#pragma once

#include <initializer_list>

#ifdef AMBI_REWRITES_VECTORS
#define ext_vector_type(count) __ambi_vector_of(count)
#else
// clang-format off
#define ext_vector_type(count) _Pragma("GCC error \"ambi: for nvcc, ext_vector_type must be in a file that ambicc can read, not in a system header or an option.\"")
// clang-format on
#endif
#define __ext_vector_type__(count) ext_vector_type(count)

namespace ambi {

/* The room of three elements is that of four. */
constexpr int roomFor(int count) { return count <= 1 ? 1 : 2 * roomFor((count + 1) / 2); }

template <class T, int room> struct Components {
    union {
        T all[room];
        struct {
            T x, y, z, w;
        };
    };
};
template <class T> struct Components<T, 2> {
    union {
        T all[2];
        struct {
            T x, y;
        };
    };
};
template <class T> struct Components<T, 1> {
    union {
        T all[1], x;
    };
};

template <class T, int count>
struct alignas(roomFor(count) * sizeof(T)) ExtendedVector : Components<T, roomFor(count)> {
    ExtendedVector() = default;
    /* A scalar fills the vector, but braces leave zeros after their last element. */
    AMBI_HOST_DEVICE ExtendedVector(T value) {
        for (T &element : this->all) element = value;
    }
    AMBI_HOST_DEVICE ExtendedVector(std::initializer_list<T> values) {
        for (int i = 0; i < roomFor(count); i++) this->all[i] = i < (int)values.size() ? values.begin()[i] : T();
    }

    AMBI_HOST_DEVICE T &operator[](int index) { return this->all[index]; }
    AMBI_HOST_DEVICE const T &operator[](int index) const { return this->all[index]; }

#define AMBI_BINARY(op, assignment)                                                                                    \
    friend AMBI_HOST_DEVICE ExtendedVector &operator assignment(ExtendedVector &a, const ExtendedVector &b) {          \
        for (int i = 0; i < count; i++) a[i] assignment b[i];                                                          \
        return a;                                                                                                      \
    }                                                                                                                  \
    friend AMBI_HOST_DEVICE ExtendedVector operator op(const ExtendedVector &a, const ExtendedVector &b) {             \
        ExtendedVector result = a;                                                                                     \
        return result assignment b;                                                                                    \
    }
    AMBI_BINARY(+, +=)
    AMBI_BINARY(-, -=)
    AMBI_BINARY(*, *=)
    AMBI_BINARY(/, /=)
    AMBI_BINARY(%, %=)
    AMBI_BINARY(&, &=)
    AMBI_BINARY(|, |=)
    AMBI_BINARY(^, ^=)
    AMBI_BINARY(<<, <<=)
    AMBI_BINARY(>>, >>=)
#undef AMBI_BINARY

    friend AMBI_HOST_DEVICE ExtendedVector operator+(const ExtendedVector &a) { return a; }
    friend AMBI_HOST_DEVICE ExtendedVector operator-(const ExtendedVector &a) { return a * T(-1); }
    friend AMBI_HOST_DEVICE ExtendedVector operator~(const ExtendedVector &a) { return a ^ T(-1); }
};

} // namespace ambi
