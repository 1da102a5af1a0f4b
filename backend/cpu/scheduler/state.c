/* The running GPU thread, as kernels and the scheduler both see it. */
#include <ambi/backend/scheduler.h>

__thread uint3 threadIdx, blockIdx;
__thread dim3 blockDim, gridDim;
__thread ambiCpuThreadState ambiCpuThread;
