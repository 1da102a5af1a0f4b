/* Launching on the CPU. A block's threads start as iterations of a plain loop, into which the compiler can
 * inline the kernel. The first thread that waits ends the loop, and each after it runs on a fiber. */
#pragma once

/* The loop's own accesses need no check. A kernel that was inlined into it would get none either. */
#if AMBI_CHECKING
#define AMBI_THREAD_LOOP __attribute__((noinline, no_sanitize("thread", "alignment")))
#define AMBI_THREAD_CALL __attribute__((noinline))
#else
#define AMBI_THREAD_LOOP __attribute__((noinline))
#define AMBI_THREAD_CALL AMBI_DEVICE
#endif

namespace ambi {

/* Copies of the index variables. A kernel's stores cannot alias them, so they stay in registers from thread to thread.
 */
struct Indices {
    uint3 threadIdx, blockIdx;
    dim3 blockDim, gridDim;
};

/* `x` comes apart, since a copy of a struct that has just been changed would stall the processor. */
template <class Call> AMBI_THREAD_CALL void runThread(const Call &call, Indices indices, unsigned x) {
    indices.threadIdx.x = x;
    call(indices);
}

AMBI_DEVICE bool startNextRow() {
    threadIdx.x = 0;
    if (++threadIdx.y < blockDim.y) return true;
    threadIdx.y = 0;
    return ++threadIdx.z < blockDim.z;
}

/* A fiber whose thread has returned waits here for one of the launch's next block, which spares a call and a return. */
template <class Call> AMBI_THREAD_LOOP void runThreads(const void *arguments) {
    const Call call = *static_cast<const Call *>(arguments); /* a local copy can stay in registers */
    for (;;) {
        const Indices row = {threadIdx, blockIdx, blockDim, gridDim};
        for (unsigned x = threadIdx.x, width = blockDim.x; x < width; x++) {
            threadIdx.x = x;
            asm volatile("" ::: "memory"); /* the checker and preemption read threadIdx, and the latter sets `lane` */
            runThread(call, row, x);
            asm volatile("" ::: "memory");
            if (__builtin_expect(ambiCpuThread.lane != nullptr, 0)) break;
        }
        ambiCpuLane *lane = ambiCpuThread.lane;
        if (lane ? !lane->next : !startNextRow()) return;
        if (lane) ambiCpuPassOn(lane, {0, ambiCpuReturned, 0});
    }
}

/* Has the layout of its one member, which is what a launch from C passes. */
template <class Arguments, void (*kernel)(Arguments)> struct DescribedCall {
    Arguments arguments;
    AMBI_DEVICE void operator()(const Indices &) const { kernel(arguments); }
};

AMBI_BEGIN_WAVE_SIZED

template <class Call>
ambiError_t launchCall(Call call, const char *name, const void *entry, dim3 grid, dim3 block, size_t sharedBytes,
                       ambiStream_t stream) {
    const ambiKernel described = {
        name,
        entry,
        AMBI_MAX_BLOCK_THREADS,
        {runThreads<Call>, sizeof call, AMBI_CPU_WAVE_SIZE, 0, AMBI_CHECKING, AMBI_REWRITTEN}};
    void *pointer = &call;
    return ambiLaunchDescribed(&described, grid, block, sharedBytes, stream, &pointer);
}

template <class... P>
ambiError_t launchByAddress(void (*kernel)(P...), dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream,
                            P &...arguments) {
    return launchCall([=](const Indices &) { kernel(arguments...); }, "kernel", (const void *)kernel, grid, block,
                      sharedBytes, stream);
}

template <auto kernel, class... P>
ambiError_t launchKnown(dim3 grid, dim3 block, size_t sharedBytes, ambiStream_t stream, P &...arguments) {
    static const char *name;
    if (!__atomic_load_n(&name, __ATOMIC_ACQUIRE))
        __atomic_store_n(&name, ambiCpuKernelName(__PRETTY_FUNCTION__), __ATOMIC_RELEASE);
    return launchCall([=](const Indices &) { kernel(arguments...); }, name, (const void *)kernel, grid, block,
                      sharedBytes, stream);
}

AMBI_END_WAVE_SIZED
} // namespace ambi

#define AMBI_BACKEND_KERNEL(Arguments, ...)                                                                            \
    {                                                                                                                  \
        ambi::runThreads<ambi::DescribedCall<Arguments, __VA_ARGS__>>, sizeof(Arguments), AMBI_CPU_WAVE_SIZE, 0,       \
            AMBI_CHECKING, AMBI_REWRITTEN                                                                              \
    }

#ifdef AMBI_REWRITING
#include <ambi/backend/rewritten.h>
#endif
