/* What one file of the program defines for the others. Nothing here can tell the sides apart. */
#pragma once

struct Built {
    int side;
    __host__ __device__ Built();
};

__host__ __device__ int externalSide(double, Built, int, int, int, int, int, int last);
extern "C" __host__ __device__ int externalSideInC();
__host__ __device__ int fromOnePass(int a, float b);
__device__ int deviceOnlySide();
extern __device__ int externalVariable;

__global__ void fromFileThatCannotTell(int *out);
void launchInOtherFile(int *out);
