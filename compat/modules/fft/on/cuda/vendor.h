/* cuFFT, for ../../vendor.c. */
#pragma once

#include <cufft.h>

#define VENDOR(name) cufft##name
#define CONSTANT(name) CUFFT_##name
