/* CUDA's vector types for the back ends that lack them: plain structs, with CUDA's sizes and alignments.
 * Valid as C and as C++. */
#pragma once

#ifdef __cplusplus
#define AMBI_VECTOR_MAKER static inline constexpr
#define AMBI_VECTOR_VALUE(Type) Type
#else
#define AMBI_VECTOR_MAKER static inline
#define AMBI_VECTOR_VALUE(Type) (Type)
#endif

/* Pairs are aligned to their size, and quadruples to their size or 16 bytes, whichever is less. */
#define AMBI_DEFINE_VECTORS(stem, T)                                                                                   \
    typedef struct stem##1 {                                                                                           \
        T x;                                                                                                           \
    }                                                                                                                  \
    stem##1;                                                                                                           \
    typedef struct __attribute__((aligned(2 * sizeof(T)))) stem##2 {                                                   \
        T x, y;                                                                                                        \
    }                                                                                                                  \
    stem##2;                                                                                                           \
    typedef struct stem##3 {                                                                                           \
        T x, y, z;                                                                                                     \
    }                                                                                                                  \
    stem##3;                                                                                                           \
    typedef struct __attribute__((aligned(sizeof(T) > 4 ? 16 : 4 * sizeof(T)))) stem##4 {                              \
        T x, y, z, w;                                                                                                  \
    }                                                                                                                  \
    stem##4;                                                                                                           \
    AMBI_VECTOR_MAKER stem##1 make_##stem##1(T x) { return AMBI_VECTOR_VALUE(stem##1){x}; }                            \
    AMBI_VECTOR_MAKER stem##2 make_##stem##2(T x, T y) { return AMBI_VECTOR_VALUE(stem##2){x, y}; }                    \
    AMBI_VECTOR_MAKER stem##3 make_##stem##3(T x, T y, T z) { return AMBI_VECTOR_VALUE(stem##3){x, y, z}; }            \
    AMBI_VECTOR_MAKER stem##4 make_##stem##4(T x, T y, T z, T w) { return AMBI_VECTOR_VALUE(stem##4){x, y, z, w}; }

AMBI_DEFINE_VECTORS(char, signed char)
AMBI_DEFINE_VECTORS(uchar, unsigned char)
AMBI_DEFINE_VECTORS(short, short)
AMBI_DEFINE_VECTORS(ushort, unsigned short)
AMBI_DEFINE_VECTORS(int, int)
AMBI_DEFINE_VECTORS(uint, unsigned)
AMBI_DEFINE_VECTORS(long, long)
AMBI_DEFINE_VECTORS(ulong, unsigned long)
AMBI_DEFINE_VECTORS(longlong, long long)
AMBI_DEFINE_VECTORS(ulonglong, unsigned long long)
AMBI_DEFINE_VECTORS(float, float)
AMBI_DEFINE_VECTORS(double, double)

#undef AMBI_DEFINE_VECTORS
#undef AMBI_VECTOR_MAKER
#undef AMBI_VECTOR_VALUE
