#pragma once
#pragma GCC system_header

#include <hip/hip_runtime.h>

#include AMBI_GROUPS_HEADER
