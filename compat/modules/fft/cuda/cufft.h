/* cuFFT in terms of the back end's transforms. */
#pragma once
#pragma GCC system_header

#include <cuComplex.h>

#include <ambi/dialect/fft.h>
#include <ambi/dialect/generated/fft_cuda.h>

#define _CUFFT_H_

typedef float cufftReal;
typedef double cufftDoubleReal;
typedef cuFloatComplex cufftComplex;
typedef cuDoubleComplex cufftDoubleComplex;
