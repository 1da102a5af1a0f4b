#include "scale.h"

AMBI_KERNEL(scale, args) {
    const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    args.values[i] *= args.factor;
}
