/* Each kernel here is one that ambi-run must stop or describe. The argument names the one to launch, and a comment of
 * that name marks the line that the report must give. */
#undef NDEBUG
#include <assert.h>

#include "check.h"

#ifdef __GFX9__
#define LOAD "global_load_dword %0, %1, off\n"
#else
#define LOAD "global_load_b32 %0, %1, off\n"
#endif
#ifdef __GFX12__
#define WAIT_FOR_ALL_BUT(count) "s_wait_loadcnt " #count "\n"
#else
#define WAIT_FOR_ALL_BUT(count) "s_waitcnt vmcnt(" #count ")\n"
#endif

__global__ void overrun(int *values) { values[threadIdx.x + 1] = 1; /* overrun */ }

__global__ void overrunLds(int *values) {
    extern __shared__ int shared[];
    values[threadIdx.x] = shared[threadIdx.x + 1]; /* overrunLds */
}

__global__ void overrunStack(int *values) {
    volatile int own[8] = {};
    values[0] = own[values[1] + 100000]; /* overrunStack */
}

__global__ void useAfterFree(int *values) {
    volatile int *block = (int *)malloc(8000);
    block[0] = 1;
    free((void *)block);
    values[0] = block[0]; /* useAfterFree */
}

__global__ void trap(int *) { __builtin_trap(); /* trap */ }
__global__ void insist(int *values) { assert(values[0] == 1); }
__global__ void unknown(int *) { asm volatile("v_cubeid_f32 v1, v1, v1, v1" ::: "v1"); /* unknown */ }
__global__ void undecodable(int *) { asm volatile(".long 0xffffffff"); /* undecodable */ }
__global__ void modified(int *) { asm volatile("v_mad_u32_u24 v1, v1, v1, v1 clamp" ::: "v1"); /* modified */ }

/* Loads answer in order, so a wait that leaves one outstanding is enough for the first of two and not for the second.
 */
__global__ void waitEnough(int *values) {
    int first, second;
    asm volatile(LOAD : "=v"(first) : "v"(values));
    asm volatile(LOAD WAIT_FOR_ALL_BUT(1) : "=v"(second) : "v"(values));
    asm volatile("v_mov_b32 %0, %0\n" WAIT_FOR_ALL_BUT(0) : "+v"(first) : "v"(second));
}

__global__ void readEarly(int *values) {
    int first, second;
    asm volatile(LOAD : "=v"(first) : "v"(values));
    asm volatile(LOAD WAIT_FOR_ALL_BUT(1) : "=v"(second) : "v"(values));
    asm volatile("v_mov_b32 %0, %0" : "+v"(second) : "v"(first)); /* readEarly */
}

/* The lane that takes the lock cannot release it until the others of its wave have left the loop. */
__global__ void deadlock(int *lock) {
    while (atomicCAS(lock, 0, 1) != 0) continue;
    __syncthreads();
    atomicExch(lock, 0);
}

/* Each lane reads 4 bytes, `stride` words after its neighbour's. */
template <int stride> __global__ void strided(int *values) {
    __shared__ int shared[64 * stride];
    shared[threadIdx.x] = 1;
    __syncthreads();
    values[threadIdx.x] = shared[threadIdx.x * stride]; /* strided */
}

int main(int argc, char **argv) {
    const struct {
        const char *name;
        void (*kernel)(int *);
    } kernels[] = {{"overrun", overrun},
                   {"overrunLds", overrunLds},
                   {"overrunStack", overrunStack},
                   {"trap", trap},
                   {"insist", insist},
                   {"unknown", unknown},
                   {"undecodable", undecodable},
                   {"modified", modified},
                   {"waitEnough", waitEnough},
                   {"readEarly", readEarly},
                   {"deadlock", deadlock},
                   {"spread", strided<1>},
                   {"strided", strided<4>},
                   {"useAfterFree", useAfterFree},
                   {"freed", overrun}};
    int *values = managed<int>(64);
    for (const auto &entry : kernels) {
        if (argc < 2 || strcmp(argv[1], entry.name) != 0) continue;
        if (strcmp(entry.name, "freed") == 0) CHECK(hipFree(values));
        hipLaunchKernelGGL(entry.kernel, 2, 64, 64 * sizeof(int), nullptr, values);
    }
    if (argc == 3) { /* "load", and a code object's file */
        hipModule_t module;
        hipFunction_t function;
        void *arguments[] = {&values};
        CHECK(hipModuleLoad(&module, argv[2]));
        CHECK(hipModuleGetFunction(&function, module, "_Z7stridedILi1EEvPi"));
        CHECK(hipModuleLaunchKernel(function, 1, 1, 1, 64, 1, 1, 0, nullptr, arguments, nullptr));
        CHECK(hipModuleUnload(module));
        EXPECT(values[63], 1);
    }
    if (argc == 2 && strcmp(argv[1], "unsupported") == 0) CHECK(hipFreeArray(nullptr));
    finish();
    puts("ok");
}
