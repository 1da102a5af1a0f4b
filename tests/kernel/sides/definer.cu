// A second file with two passes, whose functions the others call.
#include "elsewhere.h"
#include "shared.h"

__device__ int externalVariable = THIS_SIDE;

__host__ __device__ Built::Built() : side(THIS_SIDE) {}
__host__ __device__ int externalSide(double half, Built built, int, int, int, int, int, int last) {
    return half == 0.5 && built.side == THIS_SIDE && last == 7 ? THIS_SIDE : 0;
}
__host__ __device__ Base::~Base() {}
__host__ __device__ int Base::side() const { return THIS_SIDE; }
int Mixin::onlyForHost() const { return ON_HOST; }
__host__ __device__ int Derived::side() const { return THIS_SIDE; }
__host__ __device__ int Derived::mixedSide() const { return THIS_SIDE; }
extern "C" __host__ __device__ int externalSideInC() { return THIS_SIDE; }
__device__ int lanesPresent() { return __popc(__activemask()); }
__device__ int deviceOnlySide() { return inlineSide(); }

void launchInOtherFile(int *out) { inBothFiles<64><<<1, 1>>>(out); }
