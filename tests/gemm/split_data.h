/* Kinds of data that try to break ambiPrecisionSplit's promise. Each fills a trial's A or B along k. */
#pragma once

#include "trial.h"

typedef enum {
    /* Ordinary data: beside a NORMAL operand, FP16 pieces must hold these. */
    NORMAL,
    POSITIVE,
    SCALED_ROWS,
    GELU,
    PEAKED_SOFTMAX,
    LOG_NORMAL,
    OUTLIER,
    GRADIENT,
    ORDINARY_KINDS,
    /* Hard data. */
    WIDE_EXPONENTS = ORDINARY_KINDS,
    GAUSSIAN_KERNEL, /* down through the subnormals */
    SELECTING,
    SPARSE,
    TRIANGULAR,
    GRADED,
    GRADED_BACKWARDS,
    CANCELLING,
    SUBNORMAL,
    HUGE_AND_WIDE,
    NOT_FINITE,
    KINDS
} Kind;

void fillOperands(Trial *trial, Kind ofA, Kind ofB);
