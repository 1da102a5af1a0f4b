/* hipFFT, for ../../vendor.c. */
#pragma once

#include <hipfft/hipfft.h>

#define VENDOR(name) hipfft##name
#define CONSTANT(name) HIPFFT_##name
