/* The CPU has a model of every matrix instruction of its wave size. */
#pragma once

#include <ambi/portable/matrix_models.h>

namespace ambi {

inline thread_local ModelScratch modelScratch[1024 / 32];

/* A copy spoils its target at once and lands only at its wait, so that a misplaced wait or barrier shows. */
template <int capacity> struct AsyncCopies {
    struct Copy {
        void *to;
        const void *from;
        int group, bytes;
    } pending[capacity] = {};
    unsigned started = 0, landed = 0;
    int group = 0;

    template <int bytes = 16> void start(void *to, const void *from) {
        if (started - landed == capacity) __trap();
        __builtin_memset(to, 0xFF, bytes);
        pending[started++ % capacity] = {to, from, group, bytes};
    }
    void endGroup() { group++; }
    template <int groupsLeft> void wait() {
        for (; landed != started && pending[landed % capacity].group < group - groupsLeft; landed++)
            __builtin_memcpy(pending[landed % capacity].to, pending[landed % capacity].from,
                             (size_t)pending[landed % capacity].bytes);
    }
};

template <class T> T *inGlobalMemory(T *pointer) { return pointer; }
inline void storeInOneAccess(double *to, double first, double second) {
    *reinterpret_cast<double2 *>(to) = make_double2(first, second);
}
inline void prefetchToCache(const void *address) { __builtin_prefetch(address); }

constexpr bool flushesHalfSubnormals = false;
constexpr size_t sharedBytesOfTarget = 64 << 10;
template <int level> AMBI_DEVICE void setWavePriority() {}
template <InstructionKind, int count> AMBI_DEVICE void scheduleNext() {}

AMBI_BEGIN_WAVE_SIZED

constexpr MatrixInstruction nativeMatrixInstruction =
    waveSize == 32 ? MatrixInstruction::MmaSync : MatrixInstruction::Mfma;

template <MatrixInstruction instruction, class T>
constexpr bool hasMatrixInstruction = instruction != MatrixInstruction::None &&instruction !=
                                          MatrixInstruction::MfmaCdna4 &&takesType<instruction, T> &&
                                      (instruction == MatrixInstruction::Mfma) == (waveSize == 64);

template <MatrixInstruction instruction, class T>
__attribute__((noinline)) void matrixInstruction(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    modelInstruction<instruction, T>(modelScratch[ambiWaveId()], laneId(), sums, a, b);
}

template <class Row> void loadMatrices(unsigned *words, const Row *row) {
    modelLoadMatrices(modelScratch[ambiWaveId()], laneId(), words, row);
}

AMBI_END_WAVE_SIZED
} // namespace ambi
