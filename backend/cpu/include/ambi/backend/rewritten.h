/* What ambicc's rewriter makes of kernel source on the CPU.
 *
 *     __global__ void k(int n) { BODY }   void k(int n) { ambi::enterKernel<...>("k", [=](indices) { BODY }); }
 *     k<<<grid, block>>>(n)               (ambi::Launch(grid, block), k(n), ambiCpuConfirmLaunch())
 *     __shared__ T tile[8];               thread_local T (&tile)[8] = ambi::staticSharedAs<...>("tile");
 *                                         ambi::markShared<...>();
 *     extern __shared__ T rest[];         static thread_local T (&rest)[] = ambi::dynamicSharedAs<...>();
 *     __device__ T total;                 T total; static_assert(ambi::recordsVariable<total, ...>());
 *     total, in device code               ambi::onDevice(total)
 *     if (warps > 1) __syncthreads();     if (ambi::meetUnless<...>(warps > 1)) __syncthreads();
 *
 * So a launch is an ordinary call, with C++'s own deduction, conversions and default arguments, and each kernel's
 * body is inlined into its own loop over threads. */
#pragma once

/* CUDA source asks for more than 48 KiB of shared memory with cudaFuncSetAttribute. Other source need not. */
#ifndef AMBI_SHARED_NEEDS_OPT_IN
#define AMBI_SHARED_NEEDS_OPT_IN false
#endif

/* Marks the initialisers that make device code known to the runtime. They run before the program's own, and in a file
 * that has two passes, they are all that ambicc keeps of the device's. */
#define AMBI_MODULE_PRIORITY __attribute__((init_priority(139)))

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

/* The wave's lanes that come this way wait for each other. */
template <int position> AMBI_DEVICE void meet() { wait({0, ambiCpuWaveStep, position}); }

/* Takes the condition of a barrier. Where there is to be none, a GPU's wave is still in step. */
template <int position> AMBI_DEVICE bool meetUnless(bool hasBarrier) {
    if (!hasBarrier) meet<position>();
    return hasBarrier;
}

/* `Self` is a struct that ambicc declares in each kernel. */
template <class Self>
inline ambiCpuKernelFacts factsOf = {Self::maxThreads(), 0, 0, false, false, AMBI_SHARED_NEEDS_OPT_IN};

/* Only an object of a class can have a priority. */
struct Done {
    AMBI_DEVICE explicit Done(bool) {}
};

template <class Reference> AMBI_DEVICE Reference staticSharedAs(const char *name) {
    return *static_cast<Unreferenced<Reference> *>(ambiCpuSharedArray(name, sizeof(Reference), AMBI_CHECKING));
}

/* Code that uses a static shared array refers to its mark. An array in a function is told from others by a local type.
 * One outside functions has a number, and sharedSize gives its bytes. ambicc reads these from the symbols' names. */
template <unsigned number, size_t bytes, class Local> inline char sharedMark;
template <unsigned number, size_t bytes> __attribute__((used)) inline char sharedSize;

template <unsigned number, size_t bytes, class Local> AMBI_DEVICE void markShared() {
    asm volatile("" ::"r"(&sharedMark<number, bytes, Local>));
}

template <unsigned number, size_t bytes> constexpr bool recordsSharedSize() {
    (void)&sharedSize<number, bytes>;
    return true;
}

struct SharedSum {
    size_t bytes; /* ambicc writes it into the object: that of the marks which the loop can reach */
    void (*loop)(const void *);
};

template <class Self, auto loop> inline volatile SharedSum sharedSum = {0, loop};
template <class Self, auto loop>
inline Done isSummed AMBI_MODULE_PRIORITY{(factsOf<Self>.staticSharedBytes = sharedSum<Self, loop>.bytes) > 0};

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

template <class T>
inline constexpr bool isNumber = !__is_class(T) && !__is_union(T) && !__is_enum(T) && !isPointer<T> && !isVolatile<T>;
template <class T> inline constexpr bool isPlainParameter = isNumber<T>;
template <class T> inline constexpr bool isPlainParameter<const T> = isPlainParameter<T>;
template <class T> inline constexpr bool isPlainParameter<T *> = isNumber<T>;
template <class T> inline constexpr bool isPlainParameter<T *__restrict__> = isNumber<T>;

#if defined(__OPTIMIZE__) && !AMBI_CHECKING /* the checker must see each thread */
constexpr bool vectorisesRows = true;
#else
constexpr bool vectorisesRows = false;
#endif
/* At -O2, gcc neither splits a loop at `if (i < n)` nor tests pointers for overlap. */
#if __has_attribute(optimize)
#define AMBI_ROW_LOOP __attribute__((noinline, flatten, optimize("split-loops", "vect-cost-model=dynamic")))
#else
#define AMBI_ROW_LOOP __attribute__((noinline, flatten))
#endif

/* Runs a block of a kernel that cannot wait, with each row of threads as a loop that the compiler can vectorise. That
 * counts in `blockIdx.x * blockDim.x + threadIdx.x`, as an int, so the usual index is known not to wrap. */
template <class Call> AMBI_ROW_LOOP void runRows(const void *arguments) {
    const Indices block = {{0, 0, 0}, blockIdx, blockDim, gridDim};
    const unsigned first = block.blockIdx.x * block.blockDim.x, width = block.blockDim.x;
    if (first > __INT_MAX__ - AMBI_MAX_BLOCK_THREADS || ambiCpuThread.shunsRows) return runThreads<Call>(arguments);
    const Call call = *static_cast<const Call *>(arguments);
    ambiCpuThread.runsRows = true;
    asm volatile("" ::: "memory"); /* signal handlers read that */
    for (Indices own = block; own.threadIdx.z < block.blockDim.z; own.threadIdx.z++) {
        for (own.threadIdx.y = 0; own.threadIdx.y < block.blockDim.y; own.threadIdx.y++) {
            for (int index = (int)first, end = (int)(first + width); index < end; index++) {
                own.threadIdx.x = (unsigned)index - first;
                call(own);
            }
        }
    }
    asm volatile("" ::: "memory");
    ambiCpuThread.runsRows = false;
}

template <bool> struct CannotWait {};

template <bool cannotWait, class Call> constexpr auto loopFor() {
    if constexpr (cannotWait && vectorisesRows) return runRows<Call>;
    else return runThreads<Call>;
}

template <class T> inline constexpr bool isCopyable = __is_constructible(T, T &);

template <class T> AMBI_DEVICE Choose<isCopyable<T>, T &, T &&> copiedOrMoved(T &parameter) {
    return static_cast<Choose<isCopyable<T>, T &, T &&>>(parameter);
}

template <class Function, class... Taken> void callWith(Function kernel, void (*)(), void **, Taken &...taken) {
    kernel(taken...);
}
template <class Function, class Next, class... Rest, class... Taken>
void callWith(Function kernel, void (*)(Next, Rest...), void **arguments, Taken &...taken) {
    callWith(kernel, (void (*)(Rest...)) nullptr, arguments + 1, taken..., *static_cast<Next *>(*arguments));
}

struct Registrar {
    ambiCpuKernelFacts *facts;

    template <class... P> auto operator()(void (*kernel)(P...)) const -> decltype(kernel(*(P *)nullptr...), true) {
        static constexpr ambiCpuParameter parameters[] = {{sizeof(P), alignof(P)}..., {}};
        return ambiCpuRegisterKernel((const void *)kernel, facts, parameters, [](const void *entry, void **arguments) {
            const auto typed = (void (*)(P...))entry;
            callWith(typed, typed, arguments);
        });
    }
    template <class... P> auto overload(Same<void (*)(P...)> kernel) const -> decltype((*this)(kernel)) {
        return (*this)(kernel);
    }
};

/* Self::find() hands the kernel to a Registrar, unless a parameter is a reference or cannot be copied, or is an
 * overloaded kernel's and has no name. */
template <class Find> auto registerKernel(Find find, Registrar registrar, int) -> decltype(find(registrar)) {
    return find(registrar);
}
template <class Find> bool registerKernel(Find, Registrar, long) { return false; }
template <class Self>
inline Done isRegistered AMBI_MODULE_PRIORITY{registerKernel(Self::find(), Registrar{&factsOf<Self>}, 0)};

/* The body of a kernel in the host's pass, which runs only if the device's has no such kernel. No launch takes it. */
AMBI_DEVICE void missKernel() {
    if (ambiCpuThread.inKernel) ambiCpuTrap();
}

struct VariableRecord {
    const volatile void *address;

    VariableRecord(const volatile void *variable, size_t bytes, bool startsAsZero, bool isManaged) : address(variable) {
        ambiCpuRecordVariable(address, bytes, startsAsZero, isManaged);
    }
    VariableRecord(const VariableRecord &) = delete;
    ~VariableRecord() { ambiCpuForgetVariable(address); }
};

template <auto &variable, bool hasInitialiser, bool isManaged>
inline VariableRecord recordOf AMBI_MODULE_PRIORITY{
    __builtin_addressof(variable), sizeof variable,
    !hasInitialiser && __is_trivially_constructible(Unreferenced<decltype(variable)>), isManaged};

template <auto &variable, bool hasInitialiser, bool isManaged> constexpr bool recordsVariable() {
    (void)&recordOf<variable, hasInitialiser, isManaged>;
    return true;
}

/* Device 0 has the variable itself. The checker would watch a read of the device's number, which the call hides. */
template <class T> AMBI_DEVICE constexpr T &onDevice(T &variable) noexcept {
    if (__builtin_is_constant_evaluated() || (!AMBI_CHECKING && __builtin_expect(ambiCpuThread.device == 0, 1)))
        return variable;
    return *static_cast<T *>(ambiCpuOwnVariable(__builtin_addressof(variable)));
}
/* An enumerator or a template's parameter that has a variable's name, or a parameter that holds its address. */
template <class T> AMBI_DEVICE constexpr T onDevice(const T &&value) noexcept {
    if constexpr (isPointer<T>)
        if (!__builtin_is_constant_evaluated()) return (T)ambiCpuOwnVariable((const volatile void *)value);
    return value;
}

/* An instance of a variable template is recorded where it is used. */
template <auto &variable> AMBI_DEVICE constexpr auto &instanceOnDevice() noexcept {
    static_assert(recordsVariable<variable, true, false>());
    return onDevice(variable);
}

AMBI_BEGIN_WAVE_SIZED

template <class Self, bool sumsShared, class Body, bool cannotWait = false>
AMBI_DEVICE void enterKernel(const char *name, Body &&body, CannotWait<cannotWait> = {}) {
    (void)&isRegistered<Self>;
    constexpr auto loop = loopFor<cannotWait, BodyCall<Body>>();
    if constexpr (sumsShared) (void)&isSummed<Self, loop>;
    if (!ambiCpuThread.inKernel)
        return ambiCpuTakeLaunch(name, {loop, sizeof body, AMBI_CPU_WAVE_SIZE, 0, AMBI_CHECKING, AMBI_REWRITTEN},
                                 &factsOf<Self>, &body);
    /* ambiLaunch, or a launch from C, has made a loop already. This one takes over, so the body is compiled once. */
    loop(&body);
    ambiCpuEndLoop();
}

AMBI_END_WAVE_SIZED
} // namespace ambi
