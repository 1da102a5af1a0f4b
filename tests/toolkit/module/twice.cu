/* A module keeps no host code, so this needs no definition. */
void elsewhere();
void onHost() { elsewhere(); }

extern "C" __global__ void twice(int *value) {
#ifndef RACE
    if (blockIdx.x > 0) return;
#endif
    *value *= 2;
}
