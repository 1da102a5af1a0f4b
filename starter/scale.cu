#include "scale.h"

AMBI_KERNEL(scale, args) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < args.count) args.values[i] *= args.factor;
}
