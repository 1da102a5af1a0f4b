/* CUDA's DPX intrinsics, for the host too: a minimum or maximum of a word or of its two halves, fused with a sum, a
 * third operand or a comparison. With _relu the result is at least 0. */
#pragma once

#include <ambi/dialect/fields.h>

#define AMBI_DPX_RESULT(Word, Field, result, ...)                                                                      \
    (Word) ambi::mapFields<Field>([](Field a, Field b, Field c) { return result; }, __VA_ARGS__)

/* `extreme` is min or max. */
#define AMBI_DPX(extreme, suffix, Word, Field)                                                                         \
    AMBI_HOST_DEVICE Word __vi##extreme##3_##suffix(Word x, Word y, Word z) {                                          \
        return AMBI_DPX_RESULT(Word, Field, extreme(extreme(+a, +b), +c), x, y, z);                                    \
    }                                                                                                                  \
    AMBI_HOST_DEVICE Word __viadd##extreme##_##suffix(Word x, Word y, Word z) {                                        \
        return AMBI_DPX_RESULT(Word, Field, extreme(+(Field)((unsigned)a + (unsigned)b), +c), x, y, z);                \
    }

#define AMBI_DPX_RELU(extreme, suffix, Word)                                                                           \
    AMBI_HOST_DEVICE Word __vi##extreme##3_##suffix##_relu(Word x, Word y, Word z) {                                   \
        return __vimax3_##suffix(__vi##extreme##3_##suffix(x, y, z), 0, 0);                                            \
    }                                                                                                                  \
    AMBI_HOST_DEVICE Word __viadd##extreme##_##suffix##_relu(Word x, Word y, Word z) {                                 \
        return __vimax3_##suffix(__viadd##extreme##_##suffix(x, y, z), 0, 0);                                          \
    }                                                                                                                  \
    AMBI_HOST_DEVICE Word __vi##extreme##_##suffix##_relu(Word x, Word y) {                                            \
        return __vi##extreme##3_##suffix##_relu(x, y, y);                                                              \
    }

/* These also tell whether x was the extreme. */
#define AMBI_DPX_CHOICES(extreme, sign, Word, Half)                                                                    \
    AMBI_HOST_DEVICE Word __vib##extreme##_##sign##32(Word x, Word y, bool *isFirst) {                                 \
        *isFirst = extreme(x, y) == x;                                                                                 \
        return extreme(x, y);                                                                                          \
    }                                                                                                                  \
    AMBI_HOST_DEVICE unsigned __vib##extreme##_##sign##16x2(unsigned x, unsigned y, bool *isFirstHigh,                 \
                                                            bool *isFirstLow) {                                        \
        const unsigned result = __vi##extreme##3_##sign##16x2(x, y, y);                                                \
        *isFirstLow = ambi::fieldAt<Half>(result, 0) == ambi::fieldAt<Half>(x, 0);                                     \
        *isFirstHigh = ambi::fieldAt<Half>(result, 1) == ambi::fieldAt<Half>(x, 1);                                    \
        return result;                                                                                                 \
    }

#define AMBI_DPX_FAMILY(extreme)                                                                                       \
    AMBI_DPX(extreme, s32, int, int)                                                                                   \
    AMBI_DPX(extreme, u32, unsigned, unsigned)                                                                         \
    AMBI_DPX(extreme, s16x2, unsigned, short)                                                                          \
    AMBI_DPX(extreme, u16x2, unsigned, unsigned short)                                                                 \
    AMBI_DPX_RELU(extreme, s32, int)                                                                                   \
    AMBI_DPX_RELU(extreme, s16x2, unsigned)                                                                            \
    AMBI_DPX_CHOICES(extreme, s, int, short)                                                                           \
    AMBI_DPX_CHOICES(extreme, u, unsigned, unsigned short)

AMBI_DPX_FAMILY(max)
AMBI_DPX_FAMILY(min)

#undef AMBI_DPX_FAMILY
#undef AMBI_DPX_CHOICES
#undef AMBI_DPX_RELU
#undef AMBI_DPX
#undef AMBI_DPX_RESULT
