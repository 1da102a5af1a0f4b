/* Lanes meet where a GPU's would, in each form of statement that ambicc's rewriter must follow. */
#include <hip/hip_runtime.h>

#include <algorithm>
#include <functional>

#include "../dialect/programs/check.h"
#include "installed.h"

static __device__ int present() { return __popcll(__ballot(1)); }

template <class Visit> static __device__ void forEachOwn(int lane, Visit visit) {
    for (int i = 0; i < 4; i++)
        if (lane % 4 == i) visit(i);
}

struct Counter {
    int seen;
    __device__ explicit Counter(int start) : seen{start} { seen += present(); }
    __device__ int operator()(int) const { return present(); }
};

static __device__ int firstAbove(int lane, int bound) {
    for (int i = 0;; i++) {
        if (lane + i > bound) return present();
    }
}

__global__ void branches(int *failed) {
    const int lane = (int)threadIdx.x % warpSize, all = warpSize;
    if (lane < 8) REQUIRE(present() == 8);
    else if (lane < 12) REQUIRE(present() == 4);
    else REQUIRE(present() == all - 12);
    REQUIRE(present() == all);

    switch (lane % 4) {
    case 0: REQUIRE(present() == all / 4); break;
    case 1:
    case 2: {
        const int count = present();
        REQUIRE(count == all / 2);
    }
    default: break;
    }
    const int sum = (lane % 2 ? present() : 0) + present();
    REQUIRE(sum == all + lane % 2 * all / 2);
    REQUIRE(__shfl(lane < 4 ? present() : 0, 0) == 4);
    if (lane % 2) REQUIRE(Counter(1).seen == 1 + all / 2);
    REQUIRE(firstAbove(lane % 2, 2) == all / 2);
}

__global__ void loops(int *failed) {
    const int lane = (int)threadIdx.x % warpSize, all = warpSize;
#pragma unroll
    for (int i = 0; i < 4; i++)
        if (lane % 4 == i) REQUIRE(__popcll(__ballot(1)) == all / 4);

    int left = lane % 4;
    while (__any(left > 0)) {
        if (left-- <= 0) continue;
        REQUIRE(present() == all / 4 * (3 - (lane % 4 - left - 1)));
    }
    int turn = 0;
    do
        if (lane % 2 == turn) REQUIRE(present() == all / 2);
    while (++turn < 2);

    const int bounds[] = {1, 5};
    for (int bound : bounds)
        for (int i = 0; i < 3; i++) {
            if (lane >= bound + i) continue;
            REQUIRE(present() == bound + i);
            if (i == 2 && bound == 5) goto done;
        }
done:
    REQUIRE(present() == all);
    forEachOwn(lane, [=](int) { REQUIRE(present() == all / 4); });
}

typedef volatile int Word;

struct Ring {
    __device__ void rotate(int lane) { slots[lane] = slots[(lane + 1) % warpSize]; }
    volatile int slots[64];
};

/* Each lane reads a lower one's slot, so that running the lanes in turn would be wrong. */
template <class T> static __device__ T scan(volatile T *values, int lane) {
    for (int step = 1; step < warpSize; step *= 2)
        if (lane >= step) values[lane] += values[lane - step];
    return values[lane];
}

__global__ void lockstep(int *failed) {
    __shared__ int plain[64];
    __shared__ Ring ring;
    __shared__ Word leader;
    const int lane = (int)threadIdx.x;
    ((volatile int *)plain)[lane] = 1;
    REQUIRE(scan(plain, lane) == lane + 1);

    auto *alias = reinterpret_cast<volatile int *>(plain);
    alias[lane] = *(alias + (lane ^ 1));
    REQUIRE(*(Word *)&plain[lane ^ 1] == lane + 1);

    ring.slots[lane] = lane;
    ring.rotate(lane);
    REQUIRE(ring.slots[warpSize - 1] == 0);

    if (lane == 5) leader = 55;
    REQUIRE(leader == 55);
    if (lane == 9) leader = 99;
    REQUIRE(leader == 99);
#ifdef LOCKSTEP
    int *row = plain, own[2] = {lane, 0};
    row[lane] = own[0];
    plain[lane] = row[(lane + 1) % warpSize];
    REQUIRE(*plain == 1 && plain[warpSize - 1] == 0);

    void *untyped = plain;
    const int next = (lane + 1) % warpSize;
    ((int *)untyped)[lane] = lane + 10;
    REQUIRE(reinterpret_cast<int *>(untyped)[next] == next + 10);
    *(row + lane) = lane + 20;
    REQUIRE(*(int *)(row + next) == next + 20);
    ((int1 *)untyped + lane)->x = lane + 30;
    REQUIRE(*reinterpret_cast<int *>(row + next) == next + 30);
#endif
}

struct Asker {
    __device__ int operator()() const { return present(); }
};
__device__ int (*const askers[])() = {present};

__global__ void throughObjects(int *failed) {
    const int lane = (int)threadIdx.x % warpSize;
    int (*volatile pointer)() = present;
    if (lane < 8) REQUIRE(pointer() == 8);
    if (lane < 4) REQUIRE((*pointer)() == 4);
    if (lane < 6) REQUIRE(askers[0]() == 6);
    REQUIRE(askers[0]() == warpSize);
}

__global__ void throughFunctor(int *failed) {
    Asker ask;
    if (threadIdx.x % warpSize < 8) REQUIRE(ask() == 8);
    REQUIRE(ask() == warpSize);
}

__global__ void throughLibraries(int *failed) {
    const int lane = (int)threadIdx.x % warpSize;
    const Asker ask;
    if (lane < 8) REQUIRE(std::invoke(ask) == 8);
    else REQUIRE(std::invoke(ask) == warpSize - 8);
    REQUIRE(countByHalves(lane < 8) == (lane < 8 ? 8 : warpSize - 8));
}

/* A lane that skips the call in one iteration must not meet those that make it in the next. */
__global__ void inLibrarysLoop(int *failed) {
    const int lane = (int)threadIdx.x % warpSize;
    const int turns[] = {0, 1, 2, 3};
    int seen = 0;
    std::for_each(turns, turns + 4, [&](int turn) {
        if (lane % 4 == turn) seen = present();
    });
    REQUIRE(seen == warpSize / 4);
}

template <class T> __device__ void addNeighbour(T *sums, int step) {
    if ((int)threadIdx.x < step) sums[threadIdx.x] += sums[threadIdx.x + step];
}
template <class Pointer> __device__ void sumWave(Pointer sums) {
    for (int step = warpSize / 2; step > 0; step /= 2) addNeighbour(sums, step);
}

__global__ void volatileByTemplate(int *failed) {
    __shared__ int sums[64];
    sums[threadIdx.x] = 1;
    __syncthreads();
    sumWave((volatile int *)sums);
    if (threadIdx.x == 0) REQUIRE(sums[0] == warpSize);
}

template <class Slot> struct Window {
    Slot *cells;
    __device__ void takeLower(int lane) { cells[lane] = cells[(lane + warpSize - 1) % warpSize]; }
};
template <int turns, class Element> struct Rotor {
    Window<Element> window;
    __device__ void turn(int lane) {
        for (int i = 0; i < turns; i++) window.takeLower(lane);
    }
};

__global__ void volatileByClass(int *failed) {
    __shared__ int slots[64];
    const int lane = (int)threadIdx.x;
    slots[lane] = lane;
    __syncthreads();
    Rotor<3, volatile int> rotor = {{slots}};
    rotor.turn(lane);
    __syncthreads();
    REQUIRE(slots[lane] == (lane + warpSize - 3) % warpSize);
}

/* A block of one wave skips its barriers. */
template <int waves> __global__ void skippedBarriers(int *failed) {
    __shared__ int marks[64];
    const int lane = (int)threadIdx.x, next = (lane + 1) % warpSize;
    marks[lane] = lane;
    if ((int)blockDim.x > warpSize) __syncthreads();
    const int seen = marks[next];
    if constexpr (waves > 1) {
        __syncthreads();
    }
    marks[lane] = seen;
    if (waves > 1) __syncthreads();
    REQUIRE(marks[next] == (lane + 2) % warpSize);
}

/* One lane overwrites what a later lane has stored, on one side of a branch. */
__global__ void overwritten(int *failed) {
    __shared__ int marks[64];
    const int mine = __shfl((int)threadIdx.x, (int)threadIdx.x);
    if (mine < 16) {
        const int mark = mine;
        marks[threadIdx.x] = mark;
        if (threadIdx.x == 0) marks[15] = -1;
    }
    const int present = __popcll(__ballot(1));
    __syncthreads();
    REQUIRE(marks[14] == 14 && marks[15] == -1 && present == warpSize);
}

/* Names that are volatile in one place and are something else in another, which must still compile. */
struct State {
    volatile int count, flag : 4;
};

__global__ void lookalikes(int *failed) {
    int unused = 0, count = 2, *slots = &count, (*leader)[1] = nullptr;
    const auto add = [count, &slots](int flag, int *values) { return count * slots[0] + flag + *values; };
    decltype(count) copy = count;
    State state = {3, 1};
    __shared__ union { int *__restrict__ whole; } room;
    __shared__ int *__restrict__ pointer;
    pointer = room.whole = slots;
    copy += *pointer - count;
    for (int i = 0, flag = 1; i < 1; i++) copy += flag * state.count + state.flag;
    REQUIRE(add(1, slots) == 7 && copy == 6 && !leader && !unused && sizeof(state.count) == offsetof(State, count) + 4);
}

int main() {
    hipDeviceProp_t properties;
    CHECK(hipGetDeviceProperties(&properties, 0));
    runRequirements(branches, 128);
    runRequirements(loops, 128);
    runRequirements(lockstep, properties.warpSize);
    runRequirements(throughObjects, 128);
    runRequirements(throughFunctor, 128);
    runRequirements(throughLibraries, 128);
    runRequirements(inLibrarysLoop, 128);
    runRequirements(volatileByTemplate, properties.warpSize);
    runRequirements(volatileByClass, properties.warpSize);
    runRequirements(skippedBarriers<1>, properties.warpSize);
    runRequirements(overwritten, properties.warpSize);
    runRequirements(lookalikes, 1);
    puts("ok");
}
