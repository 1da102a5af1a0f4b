/* The routines of cublas.h, made from the same tables as those with a handle. */
#pragma once

static inline int ambiChoiceOfLetter(char letter, const char *letters) {
    enum { REFUSED = 3 }; /* by every routine */
    const char *found = letter ? strchr(letters, letter | ('a' - 'A')) : NULL;
    return found ? (int)(found - letters) : REFUSED;
}

static inline void ambiNoteImplicitStatus(ambiBlasStatus_t status) {
    if (status != AMBI_BLAS_STATUS_SUCCESS) (void)ambiSwapImplicitStatus(status);
}

// clang-format off
/* In the order of each enumeration. */
#define AMBI_LETTERS_Operation "ntc"
#define AMBI_LETTERS_FillMode "lu"
#define AMBI_LETTERS_DiagType "nu"
#define AMBI_LETTERS_SideMode "lr"

#define AMBI_OLD_KIND_S float
#define AMBI_OLD_KIND_D double
#define AMBI_OLD_KIND_C cuComplex
#define AMBI_OLD_KIND_Z cuDoubleComplex

/* AMBI_OLD_FORM(TABLE, key, usual) is what the row TABLE_key names, or else `usual`. */
#define AMBI_OLD_SECOND(first, second, ...) second
#define AMBI_OLD_PICK(...) AMBI_OLD_SECOND(__VA_ARGS__)
#define AMBI_OLD_FORM(table, key, usual) AMBI_OLD_PICK(table##_##key, usual, )
#define AMBI_OLD_REST(first, ...) __VA_ARGS__
#define AMBI_OLD_LIST(...) AMBI_OLD_REST(__VA_ARGS__)
#define AMBI_OLD_NOTHING(...)

/* How a parameter is declared and passed on. */
#define AMBI_OLD_BY_VALUE(type, name) , __typeof__(*(type)NULL) name
#define AMBI_OLD_DECLARED_alpha , AMBI_OLD_BY_VALUE
#define AMBI_OLD_DECLARED_beta , AMBI_OLD_BY_VALUE
#define AMBI_OLD_PARAMETER(type, name) AMBI_OLD_FORM(AMBI_OLD_DECLARED, name, AMBI_BLAS_PARAMETER)(type, name)
#define AMBI_OLD_INPUT_result , AMBI_OLD_NOTHING
#define AMBI_OLD_INPUT(type, name) AMBI_OLD_FORM(AMBI_OLD_INPUT, name, AMBI_BLAS_PARAMETER)(type, name)
#define AMBI_OLD_LETTER(kind, name) , char name
#define AMBI_OLD_PASSED_alpha , &
#define AMBI_OLD_PASSED_beta , &
#define AMBI_OLD_ARGUMENT(type, name) , AMBI_OLD_FORM(AMBI_OLD_PASSED, name, ) name
#define AMBI_OLD_CHOICE(kind, name) , (AMBI_BLAS_CHOICE_##kind)ambiChoiceOfLetter(name, AMBI_LETTERS_##kind)

#define AMBI_OLD_PASS_ON(name, family, T, S) \
    ambiNoteImplicitStatus(ambiBlas##name(ambiImplicitBlas() AMBI_BLAS_##family(AMBI_OLD_ARGUMENT, AMBI_OLD_CHOICE, T, S)))
#define AMBI_OLD_PROCEDURE(name, family, T, S) \
    static inline void cublas##name(AMBI_OLD_LIST(AMBI_BLAS_##family(AMBI_OLD_PARAMETER, AMBI_OLD_LETTER, T, S))) { \
        AMBI_OLD_PASS_ON(name, family, T, S); \
    }
#define AMBI_OLD_FUNCTION(name, family, T, S) \
    static inline S cublas##name(AMBI_OLD_LIST(AMBI_BLAS_##family(AMBI_OLD_INPUT, AMBI_OLD_LETTER, T, S))) { \
        S result[1]; \
        memset(result, 0, sizeof result); \
        AMBI_OLD_PASS_ON(name, family, T, S); \
        return *result; \
    }
#define AMBI_OLD_INDEX(name, family, T, S) AMBI_OLD_FUNCTION(name, family, T, int)
#define AMBI_OLD_IN_PLACE(name, family, T, S) \
    static inline void cublas##name(AMBI_OLD_LIST(AMBI_BLAS_TRSM(AMBI_OLD_PARAMETER, AMBI_OLD_LETTER, T, S))) { \
        T *const c = b; \
        const int ldc = ldb; \
        AMBI_OLD_PASS_ON(name, family, T, S); \
    }

/* The families that are no plain procedures, and those that came later. */
#define AMBI_OLD_FAMILY_DOT , AMBI_OLD_FUNCTION
#define AMBI_OLD_FAMILY_COMPLEX_DOT , AMBI_OLD_FUNCTION
#define AMBI_OLD_FAMILY_NORM , AMBI_OLD_FUNCTION
#define AMBI_OLD_FAMILY_ABSOLUTE_SUM , AMBI_OLD_FUNCTION
#define AMBI_OLD_FAMILY_LARGEST , AMBI_OLD_INDEX
#define AMBI_OLD_FAMILY_SMALLEST , AMBI_OLD_INDEX
#define AMBI_OLD_FAMILY_TRMM , AMBI_OLD_IN_PLACE
#define AMBI_OLD_FAMILY_GEMM , AMBI_OLD_NOTHING /* whose rows include one of halves */
#define AMBI_OLD_FAMILY_GEMM_BATCHED , AMBI_OLD_NOTHING
#define AMBI_OLD_FAMILY_GEMM_STRIDED , AMBI_OLD_NOTHING
#define AMBI_OLD_FAMILY_GEMV_BATCHED , AMBI_OLD_NOTHING
#define AMBI_OLD_FAMILY_GEMV_STRIDED , AMBI_OLD_NOTHING
#define AMBI_OLD_FAMILY_TRSM_BATCHED , AMBI_OLD_NOTHING

#define AMBI_BLAS_CALL(name, family, element, scalar, cblas) \
    AMBI_OLD_FORM(AMBI_OLD_FAMILY, family, AMBI_OLD_PROCEDURE)(name, family, AMBI_OLD_KIND_##element, AMBI_OLD_KIND_##scalar)
#include <ambi/dialect/blas.def>
#include <ambi/dialect/blas_matrices.def>
#undef AMBI_BLAS_CALL

AMBI_OLD_PROCEDURE(Sgemm, GEMM, float, float)
AMBI_OLD_PROCEDURE(Dgemm, GEMM, double, double)
AMBI_OLD_PROCEDURE(Cgemm, GEMM, cuComplex, cuComplex)
AMBI_OLD_PROCEDURE(Zgemm, GEMM, cuDoubleComplex, cuDoubleComplex)
// clang-format on
