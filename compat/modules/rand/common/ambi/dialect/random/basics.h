/* What the generators share. They are C, so that kernels and the host API run the same code. */
#pragma once

#include <math.h>
#include <stdint.h>

#include <ambi/runtime.h>

#if AMBI_COMPILING_KERNELS
#define AMBI_RANDOM_INLINE __host__ __device__ static inline
#else
#define AMBI_RANDOM_INLINE static inline
#endif

/* Normal values come in pairs, so a state keeps the second for the next call. The states have cuRAND's fields and
 * layouts, since programs read them and save them. */
#define AMBI_RANDOM_SPARES                                                                                             \
    int boxmuller_flag, boxmuller_flag_double;                                                                         \
    float boxmuller_extra;                                                                                             \
    double boxmuller_extra_double
