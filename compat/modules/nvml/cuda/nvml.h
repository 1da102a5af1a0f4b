/* The queries of NVML that programs make in passing. */
#pragma once
#pragma GCC system_header

#include <ambi/dialect/nvml.h>
