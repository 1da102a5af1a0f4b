/* The CPU has a model of every matrix instruction of its wave size. */
#pragma once

#include <ambi/portable/matrix_models.h>

namespace ambi {

inline thread_local ModelScratch modelScratch[1024 / 32];

AMBI_BEGIN_WAVE_SIZED

constexpr MatrixInstruction nativeMatrixInstruction = waveSize == 32 ? MatrixInstruction::MmaSync : MatrixInstruction::Mfma;

template <MatrixInstruction instruction, class T>
constexpr bool hasMatrixInstruction = instruction != MatrixInstruction::None && takesType<instruction, T> &&
                                      (instruction == MatrixInstruction::Mfma) == (waveSize == 64);

template <MatrixInstruction instruction, class T>
__attribute__((noinline)) void matrixInstruction(SumOf<T> *sums, const unsigned *a, const unsigned *b) {
    modelInstruction<instruction, T>(modelScratch[ambiWaveId()], laneId(), sums, a, b);
}

AMBI_END_WAVE_SIZED
} // namespace ambi
