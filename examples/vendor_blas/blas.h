/* The one call that differs by vendor. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* Enqueues y = A x for a row-major A of n by n. False if the library refuses. */
bool vendorGemv(int n, const float *a, const float *x, float *y, ambiStream_t stream);
