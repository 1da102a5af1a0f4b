/* What the libraries' tests share. Each is built as CUDA source and as HIP source, so that on a card one of the two
 * meets the vendor's library with nothing of ambi's between. Arrays are managed memory, in a precision chosen at run
 * time. */
#pragma once

#ifdef AMBI_DIALECT_HIP
#include <hip/hip_runtime.h>
#define LOWER(name) hip##name
#define UPPER(name) HIP##name
#define DATA(name) HIP_##name
typedef hipDataType DataType;
#else
#include <cuda_runtime_api.h>
#include <library_types.h>
#define LOWER(name) cu##name
#define UPPER(name) CU##name
#define DATA(name) CUDA_##name
typedef cudaDataType DataType;
#endif

#include <complex.h>

#include "elements.h"
#include "support/support.h"

typedef double complex Number;

#define EXPECT_RESULT(wanted, ...)                                                                                     \
    do {                                                                                                               \
        const int got = (int)(__VA_ARGS__);                                                                            \
        cr_expect(got == (int)(wanted), "%s gave %d, not %s", #__VA_ARGS__, got, #wanted);                             \
    } while (0)

/* Success is 0 in every library. */
#define DO(...)                                                                                                        \
    do {                                                                                                               \
        const int got = (int)(__VA_ARGS__);                                                                            \
        cr_assert(got == 0, "%s gave %d", #__VA_ARGS__, got);                                                          \
    } while (0)

#define DO_AND_WAIT(...)                                                                                               \
    do {                                                                                                               \
        DO(__VA_ARGS__);                                                                                               \
        ASSERT_OK(ambiDeviceSynchronize());                                                                            \
    } while (0)

#define EACH_PRECISION(type)                                                                                           \
    for (ambiLibraryType type = AMBI_R_32F; type <= AMBI_C_64F; type = type == AMBI_R_64F ? AMBI_C_32F : type + 1)

static inline bool isSingle(ambiLibraryType type) { return type == AMBI_R_32F || type == AMBI_C_32F; }
static inline ambiLibraryType realTypeOf(ambiLibraryType type) { return isSingle(type) ? AMBI_R_32F : AMBI_R_64F; }

/* Column-major. */
typedef struct {
    void *values;
    int rows, columns, pitch;
    ambiLibraryType type;
} Matrix;

static inline Number at(Matrix m, int i, int j) { return loadElement(m.values, (size_t)j * m.pitch + i, m.type); }
static inline void put(Matrix m, int i, int j, Number value) {
    storeElement(m.values, (size_t)j * m.pitch + i, m.type, value);
}

#define EACH_CELL(matrix)                                                                                              \
    for (int j = 0; j < (matrix).columns; j++)                                                                         \
        for (int i = 0; i < (matrix).rows; i++)

/* These have room to spare below each column. */
Matrix zeroMatrix(ambiLibraryType type, int rows, int columns);
Matrix randomMatrix(ambiLibraryType type, int rows, int columns);
Matrix copyOf(Matrix matrix);
Matrix adjointOf(Matrix matrix);
Matrix productOf(Matrix a, Matrix b);
Matrix identityOf(ambiLibraryType type, int n);

/* Within the rounding of `got`'s precision, relative to the largest of `wanted`. */
void expectNear(Matrix got, Matrix wanted, const char *what);

/* A stream that stays busy for a while, and then fills `target` from `source`. Work that ignores the stream's order
 * finds `target` as it was. */
ambiStream_t lateCopy(void *target, const void *source, size_t bytes);
