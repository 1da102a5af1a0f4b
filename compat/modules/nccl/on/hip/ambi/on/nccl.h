/* AMD's own. It includes HIP's header of halves and uses nothing of it, and ambi's halves would clash with those. */
#pragma once

#define HIP_INCLUDE_HIP_HIP_FP16_H
#include <rccl/rccl.h>
