// It cannot tell the sides apart itself, but calls functions that can.
#include "elsewhere.h"

__global__ void fromFileThatCannotTell(int *out) {
    int (*volatile byAddress)() = externalSideInC;
    out[0] = externalSide(0.5, Built(), 0, 0, 0, 0, 0, 7);
    out[1] = byAddress();
    out[2] = deviceOnlySide();
    out[3] = externalVariable;
    out[4] = fromOnePass(1, 1.0f);
    const Base base;
    const Derived derived;
    const Base *volatile bases[] = {&base, &derived};
    const Mixin *volatile mixin = &derived;
    out[5] = bases[0]->side();
    out[6] = bases[1]->side();
    out[7] = mixin->mixedSide();
}

__global__ void countInBranches(int *out) {
    const int few = threadIdx.x < 8 ? lanesPresent() : 0;
    const int all = lanesPresent();
    if (threadIdx.x == 0) *out = 100 * few + all;
}
