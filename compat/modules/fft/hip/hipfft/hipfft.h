/* hipFFT in terms of the back end's transforms. Its plan is a pointer, which here holds the number of ambi's. */
#pragma once
#pragma GCC system_header

#include <hip/hip_complex.h>
#include <stdint.h>

#include <ambi/dialect/fft.h>
#include <ambi/dialect/generated/fft_hip.h>

typedef float hipfftReal;
typedef double hipfftDoubleReal;
typedef hipFloatComplex hipfftComplex;
typedef hipDoubleComplex hipfftDoubleComplex;
typedef struct hipfftHandle_t *hipfftHandle;

#define AMBI_UNPACK(...) __VA_ARGS__
#define AMBI_PLAN_MAKER(signature, call)                                                                               \
    static inline hipfftResult signature {                                                                             \
        ambiFftHandle number = 0, *made = plan ? &number : NULL;                                                       \
        const hipfftResult result = call;                                                                              \
        if (plan) *plan = (hipfftHandle)(intptr_t)number;                                                              \
        return result;                                                                                                 \
    }

AMBI_PLAN_MAKER(hipfftCreate(hipfftHandle *plan), ambiFftCreate(made))

static inline hipfftResult hipfftDestroy(hipfftHandle plan) { return ambiFftDestroy((ambiFftHandle)(intptr_t)plan); }

#define AMBI_MAKES_PLAN(name, arguments, ...)                                                                          \
    AMBI_PLAN_MAKER(hipfft##name(hipfftHandle *plan, __VA_ARGS__), ambiFft##name(made, AMBI_UNPACK arguments))
#define AMBI_USES_PLAN(name, arguments, ...)                                                                           \
    static inline hipfftResult hipfft##name(hipfftHandle plan, __VA_ARGS__) {                                          \
        return ambiFft##name((ambiFftHandle)(intptr_t)plan, AMBI_UNPACK arguments);                                    \
    }
#include <ambi/dialect/fft.def>
#undef AMBI_PLAN_MAKER
#undef AMBI_UNPACK
