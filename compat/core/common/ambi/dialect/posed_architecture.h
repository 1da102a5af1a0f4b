/* The architecture that HIP source is told it has, if it insists on AMD's platform. Such source chooses its paths by
 * gcnArchName on the host and by macros in kernels, so the two must agree. Both of these have the dot products and no
 * matrix unit: gfx1030 with 32 lanes, and gfx906 with 64. */
#pragma once

#define AMBI_POSED_SHARED_BYTES (64 << 10) /* for a block, on both */

#if defined(AMBI_CPU_WAVE_SIZE) && AMBI_CPU_WAVE_SIZE == 64
#define AMBI_POSED_ARCH "gfx906"
#define AMBI_POSED_MAJOR 9
#define AMBI_POSED_MINOR 0
#else
#define AMBI_POSED_ARCH "gfx1030"
#define AMBI_POSED_MAJOR 10
#define AMBI_POSED_MINOR 3
#endif
