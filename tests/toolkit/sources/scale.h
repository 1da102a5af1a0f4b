#pragma once

#ifdef __cplusplus
extern "C" {
#endif

/* Doubles each value on the device, and returns the device's __CUDA_ARCH__, or in HIP its wave size. */
int scale(float *values, int count);

#ifdef __cplusplus
}
#endif
