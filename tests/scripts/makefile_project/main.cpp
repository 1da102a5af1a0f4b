#include <cuda_runtime.h>

#include "twice.h"

void fill(int *value);
extern "C" void report(int value);

int main() {
    int *value = nullptr;
    if (cudaMallocManaged(&value, sizeof *value) != cudaSuccess) return 1;
    fill(value);
    doubleOnDevice(value, nullptr);
    if (cudaDeviceSynchronize() != cudaSuccess) return 1;
    report(*value);
    return cudaFree(value);
}
