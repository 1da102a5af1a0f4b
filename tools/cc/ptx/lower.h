/* Replaces the inline PTX in preprocessed CUDA source with C++ over <ambi/dialect/ptx.h>. Every other token keeps its
 * line, and the lowered instructions have that of their `asm`.
 *
 *     asm("add.u32 %0, %1, 4;"        { auto &&out0 = (sum); Register r0 = 0;
 *         : "=r"(sum) : "r"(a));        Register r1 = bitsOf((a)); r0 = r1 + 4; writeOperand(out0, r0); }
 *
 * A statement that cannot be lowered becomes a call that the compiler refuses only if it generates code for it. */
#pragma once

#include "source/unit.h"

typedef struct {
    const char *backend;  /* its name, for messages */
    bool marksDeviceCode; /* the compiler knows __attribute__((device)) */
    bool isAmdDevicePass; /* in which the constraint r would mean a scalar register */
    bool isRelocatable;   /* kernels in other files may call this file's functions */
    bool isForSystemHeadersOnly;
} PtxOptions;

/* The caller frees the result. It is NULL if there is no PTX, or if *error is set, which the caller frees too. */
GString *lowerPtx(const char *text, size_t bytes, PtxOptions options, char **error);

typedef enum { PTX_UNREAD, PTX_LOWERED, PTX_LACKED } PtxVerdict;

/* For the asm at that token, in source as it was written. It is unread if macros make part of it, or if it is no PTX.
 * The caller frees *lack, which is set only for the last verdict. */
PtxVerdict judgePtx(const Unit *unit, int keyword, char **lack);
