/* What ambicc's rewriter makes of kernel source on the CPU.
 *
 *     __global__ void k(int n) { BODY }      void k(int n) { ambi::enterKernel<...>("k", [=](indices) mutable { BODY
 * }); } k<<<grid, block>>>(n)                  (ambi::Launch(grid, block), k(n), ambiCpuConfirmLaunch())
 *     __shared__ T tile[8];                  thread_local T (&tile)[8] = ambi::staticSharedAs<...>("tile");
 *     extern __shared__ T rest[];            static thread_local T (&rest)[] = ambi::dynamicSharedAs<...>();
 *
 * So a launch is an ordinary call, with C++'s own deduction, conversions and default arguments, and each kernel's
 * body is inlined into its own loop over threads. */
#pragma once

/* CUDA source asks for more than 48 KiB of shared memory with cudaFuncSetAttribute. Other source need not. */
#ifndef AMBI_SHARED_NEEDS_OPT_IN
#define AMBI_SHARED_NEEDS_OPT_IN false
#endif

namespace ambi {

/* Waits for the next kernel that this thread calls. */
struct AMBI_DEPENDS_ON_DEFAULT_STREAM Launch {
    ambiCpuLaunch pending;

    AMBI_DEVICE Launch(dim3 grid, dim3 block, size_t sharedBytes = 0, ambiStream_t stream = nullptr)
        : pending{grid,        block, sharedBytes, AMBI_CHOSEN_STREAM(stream), false, AMBI_SHARED_NEEDS_OPT_IN,
                  ambiSuccess, false, nullptr} {
        ambiCpuBeginLaunch(&pending);
    }
    Launch(const Launch &) = delete;
    ~Launch() { ambiCpuEndLaunch(&pending); }
};

template <class Reference> AMBI_DEVICE Reference dynamicSharedAs() {
    return *static_cast<Unreferenced<Reference> *>(dynamicShared());
}

/* `Self` is a struct that ambicc declares in each kernel. */
template <class Self> inline ambiCpuKernelFacts factsOf = {Self::maxThreads(), 0, 0, false, false};

/* Adds an array to its kernel's sum as the program starts. `position` tells it from others of its size. */
template <class Self, int position, size_t bytes>
inline const size_t sharedSum = factsOf<Self>.staticSharedBytes += bytes;

template <class Reference, class Self = void, int position = 0> AMBI_DEVICE Reference staticSharedAs(const char *name) {
    if constexpr (!isSame<Self, void>) (void)&sharedSum<Self, position, sizeof(Reference)>;
    return *static_cast<Unreferenced<Reference> *>(ambiCpuSharedArray(name, sizeof(Reference), AMBI_CHECKING));
}

/* Takes the arguments of __launch_bounds__. */
template <class Threads = int, class... Rest> constexpr unsigned threadBound(Threads threads = 0, Rest...) {
    const long long bound = threads;
    return bound > 0 && bound < AMBI_MAX_BLOCK_THREADS ? (unsigned)bound : (unsigned)AMBI_MAX_BLOCK_THREADS;
}

/* As on a GPU, each thread gets the parameters' bytes, and no constructor or destructor runs for it. */
template <class Body> struct BodyCall {
    Storage<Body> bytes;
    AMBI_DEVICE void operator()(Indices indices) const {
        Storage<Body> own = bytes;
        reinterpret_cast<Body &>(own)(indices);
    }
};

template <class Function, class... Taken> void callWith(Function kernel, void (*)(), void **, Taken &...taken) {
    kernel(taken...);
}
template <class Function, class Next, class... Rest, class... Taken>
void callWith(Function kernel, void (*)(Next, Rest...), void **arguments, Taken &...taken) {
    callWith(kernel, (void (*)(Rest...)) nullptr, arguments + 1, taken..., *static_cast<Next *>(*arguments));
}

struct Registrar {
    ambiCpuKernelFacts *facts;

    template <class... P> auto operator()(void (*kernel)(P...)) const -> decltype(((P *)nullptr, ..., true)) {
        return ambiCpuRegisterKernel((const void *)kernel, facts, sizeof...(P),
                                     [](const void *entry, void **arguments) {
                                         const auto typed = (void (*)(P...))entry;
                                         callWith(typed, typed, arguments);
                                     });
    }
};

/* Self::find() hands the kernel to a Registrar, unless its name is overloaded or a parameter is a reference. */
template <class Find> auto registerKernel(Find find, Registrar registrar, int) -> decltype(find(registrar)) {
    return find(registrar);
}
template <class Find> bool registerKernel(Find, Registrar, long) { return false; }
template <class Self> inline const bool isRegistered = registerKernel(Self::find(), Registrar{&factsOf<Self>}, 0);

AMBI_BEGIN_WAVE_SIZED

template <class Self, class Body> AMBI_DEVICE void enterKernel(const char *name, Body &&body) {
    (void)&isRegistered<Self>;
    if (!ambiCpuThread.inKernel)
        return ambiCpuTakeLaunch(
            name, {runThreads<BodyCall<Body>>, sizeof body, AMBI_CPU_WAVE_SIZE, 0, AMBI_CHECKING, AMBI_REWRITTEN},
            &factsOf<Self>, &body);
    /* ambiLaunch, or a launch from C, has made a loop already. This one takes over, so the body is compiled once. */
    runThreads<BodyCall<Body>>(&body);
    ambiCpuEndLoop();
}

AMBI_END_WAVE_SIZED
} // namespace ambi
