/* What one file of the program defines for the others. Nothing here can tell the sides apart. */
#pragma once

struct Built {
    int side;
    __host__ __device__ Built();
};

/* Their constructors are inline, and their virtual functions are not. */
struct Base {
    __host__ __device__ Base() {}
    __host__ __device__ virtual ~Base();
    __host__ __device__ virtual int side() const;
};
struct Mixin {
    virtual int onlyForHost() const;
    __host__ __device__ virtual int mixedSide() const = 0;
};
struct Derived : Base, Mixin {
    __host__ __device__ int side() const;
    __host__ __device__ int mixedSide() const;
};

__host__ __device__ int externalSide(double, Built, int, int, int, int, int, int last);
extern "C" __host__ __device__ int externalSideInC();
__host__ __device__ int fromOnePass(int a, float b);
__device__ int deviceOnlySide();
__device__ int lanesPresent();
extern __device__ int externalVariable;

__global__ void fromFileThatCannotTell(int *out);
__global__ void countInBranches(int *out);
void launchInOtherFile(int *out);
