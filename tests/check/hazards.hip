/* Faults that would hang or stop a card, one for each argument. Each line that is to be reported names its kind and
 * its argument. */
#include <hip/hip_runtime.h>

#include "../dialect/programs/check.h"

__device__ int tally;

__global__ void twoBarriers(int *) {
    if (threadIdx.x % 2) __syncthreads(); // divergent-barrier: barriers
    else __syncthreads();
}

__global__ void narrowMask(int *v) { v[threadIdx.x] = __shfl_sync(0xffffull, 1, 0); } // bad-mask: mask

__global__ void absentLane(int *) {
    if (threadIdx.x > 0) __syncwarp(~0ULL); // deadlock: absent
    __syncthreads();
}

__global__ void lockEachLane(int *v) {
    while (atomicCAS(v, 0, 1) != 0) {} // lane-spin: lock
    v[1]++;
    __threadfence();
    atomicExch(v, 0);
}

__global__ void awaitNeighbour(int *v) {
    if (threadIdx.x == 0)
        while (!*(volatile int *)v) {} // lane-spin: neighbour
    else if (threadIdx.x == 1) *(volatile int *)v = 1;
}

__global__ void awaitNobody(int *v) {
    while (threadIdx.x == 0 && !atomicAdd(v, 0)) {} // deadlock: nobody
}

__global__ void lockstep(int *v) {
    __shared__ volatile int partial[64];
    partial[threadIdx.x] = 1;
    __syncthreads();
    if (threadIdx.x < 8) partial[threadIdx.x] = partial[threadIdx.x + 1] + 1; // race: lockstep
    if (threadIdx.x == 0) *v = partial[0];
}

__global__ void plainVariable(int *) { tally += 1; }        // race: variable
__global__ void hostPointer(int *v) { v[threadIdx.x] = 1; } // host-pointer-in-kernel: host
__global__ void peerPointer(int *v) { v[threadIdx.x] = 2; } // peer-pointer: peer

/* An early return, one value written by all, an intended race and the kernel's own heap are no faults. */
__global__ void harmless(int *v) {
    if (threadIdx.x >= 40) return;
    __syncthreads();
    v[0] = 1;
    v[1] = (int)threadIdx.x; // ambi-check: ignore
    int *own = new int[2]{1, 2};
    ((char *)(v + 2))[threadIdx.x] = (char)own[threadIdx.x % 2];
    delete[] own;
}

int main(int, char **arguments) {
    const struct {
        const char *name;
        void (*kernel)(int *);
    } cases[] = {{"barriers", twoBarriers}, {"mask", narrowMask},          {"absent", absentLane},
                 {"lock", lockEachLane},    {"neighbour", awaitNeighbour}, {"nobody", awaitNobody},
                 {"lockstep", lockstep},    {"variable", plainVariable},   {"host", hostPointer},
                 {"peer", peerPointer},     {"harmless", harmless}};
    int *values = nullptr, plain[64];
    CHECK(hipMalloc(&values, sizeof plain));
    CHECK(hipMemset(values, 0, sizeof plain));
    CHECK(hipDeviceSynchronize());
    for (const auto &one : cases) {
        if (strcmp(one.name, arguments[1]) != 0) continue;
        if (one.kernel == peerPointer) CHECK(hipSetDevice(1));
        one.kernel<<<1, 64>>>(one.kernel == hostPointer ? plain : values);
    }
    (void)hipDeviceSynchronize();
    puts("ok");
}
