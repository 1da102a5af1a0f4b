// It cannot tell the sides apart itself, but calls functions that can.
#include "elsewhere.h"

__global__ void fromFileThatCannotTell(int *out) {
    int (*volatile byAddress)() = externalSideInC;
    out[0] = externalSide(0.5, Built(), 0, 0, 0, 0, 0, 7);
    out[1] = byAddress();
    out[2] = deviceOnlySide();
    out[3] = externalVariable;
    out[4] = fromOnePass(1, 1.0f);
}
