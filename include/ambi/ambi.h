/* The one header that most programs need. C gets the host API; a kernel file gets the device side too.
 * <ambi/gemm.h>, <ambi/half.h> and <ambi/vector_ops.h> are included by name. */
#pragma once

#include <ambi/launch.h>
#include <ambi/runtime.h>

#if AMBI_COMPILING_KERNELS
#include <ambi/collective.h>
#include <ambi/kernel.h>
#include <ambi/wave.h>
#endif
