/* The transforms behind cuFFT's and hipFFT's names where the back end has another library. Arrays are row-major, and
 * neither direction is scaled. A real transform's complex side holds n / 2 + 1 values of the last dimension. */
#pragma once

#include <ambi/runtime.h>

#include <ambi/dialect/library_types.h>

AMBI_BEGIN_C

/* 0 is no plan. */
typedef int ambiFftHandle;

/* Programs print these as numbers, so they have the vendors' values. */
typedef enum ambiFftResult_t {
    AMBI_FFT_SUCCESS,
    AMBI_FFT_INVALID_PLAN,
    AMBI_FFT_ALLOC_FAILED,
    AMBI_FFT_INVALID_TYPE,
    AMBI_FFT_INVALID_VALUE,
    AMBI_FFT_INTERNAL_ERROR,
    AMBI_FFT_EXEC_FAILED,
    AMBI_FFT_SETUP_FAILED,
    AMBI_FFT_INVALID_SIZE,
    AMBI_FFT_UNALIGNED_DATA,
    AMBI_FFT_INCOMPLETE_PARAMETER_LIST,
    AMBI_FFT_INVALID_DEVICE,
    AMBI_FFT_PARSE_ERROR,
    AMBI_FFT_NO_WORKSPACE,
    AMBI_FFT_NOT_IMPLEMENTED,
    AMBI_FFT_LICENSE_ERROR,
    AMBI_FFT_NOT_SUPPORTED,
    AMBI_FFT_MISSING_DEPENDENCY,
    AMBI_FFT_NVRTC_FAILURE,
    AMBI_FFT_NVJITLINK_FAILURE,
    AMBI_FFT_NVSHMEM_FAILURE,
} ambiFftResult;

typedef enum ambiFftType_t {
    AMBI_FFT_C2C = 0x29,
    AMBI_FFT_R2C = 0x2a,
    AMBI_FFT_C2R = 0x2c,
    AMBI_FFT_Z2Z = 0x69,
    AMBI_FFT_D2Z = 0x6a,
    AMBI_FFT_Z2D = 0x6c,
} ambiFftType;

/* The sign of the exponent. */
enum { ambiForwardTransform = -1, ambiInverseTransform = 1 };

ambiFftResult ambiFftCreate(ambiFftHandle *plan);
ambiFftResult ambiFftDestroy(ambiFftHandle plan);

#define AMBI_MAKES_PLAN(name, arguments, ...) ambiFftResult ambiFft##name(ambiFftHandle *plan, __VA_ARGS__);
#define AMBI_USES_PLAN(name, arguments, ...) ambiFftResult ambiFft##name(ambiFftHandle plan, __VA_ARGS__);
#include <ambi/dialect/fft.def>

ambiFftResult ambiFftEstimate1d(int nx, ambiFftType type, int batch, size_t *bytes);
ambiFftResult ambiFftEstimate2d(int nx, int ny, ambiFftType type, size_t *bytes);
ambiFftResult ambiFftEstimate3d(int nx, int ny, int nz, ambiFftType type, size_t *bytes);
ambiFftResult ambiFftEstimateMany(AMBI_MANY_PARAMETERS(int), size_t *bytes);

AMBI_END_C
