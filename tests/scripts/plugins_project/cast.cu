// Without ambicc, the cast gives a GPU's result, or the run says that it does not.
#include <ambi/ambi.h>
#include <stdio.h>

__global__ void cast(float value) { printf("the cast gives %d\n", (int)value); }

int main() { return ambiLaunch<cast>(1, 1, 0, nullptr, 1e30f) || ambiDeviceSynchronize(); }
