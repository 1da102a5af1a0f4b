#define QUALIFIERS static __forceinline__ __host__ __device__ /* so that cuRAND's own functions serve the host too */
#include <curand_kernel.h>

#include "random.h"

int main(int argc, char **argv) { return checkRandomNumbers(argc, argv); }
