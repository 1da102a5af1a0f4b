/* The __device__ and __constant__ variables that ambicc has recorded. Device 0 has each variable itself, and every
 * other device a copy, from its first launch or symbol call. A __managed__ variable has no copies. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

typedef struct {
    char *start;
    size_t bytes;  /* to the variable's end */
    size_t offset; /* from the variable's own start */
    bool isManaged;
} ambiVariablePart;

/* Makes the copies that the device lacks. */
ambiError_t ambiLoadVariables(const char *call, int device);
/* Where a device that has its copies keeps that byte of a variable. `start` is NULL if it is no recorded variable's. */
ambiVariablePart ambiFindVariable(const void *address, int device);
/* Whether the address is in a read-only part of the program or of a library. */
bool ambiIsConstant(const void *address);
/* Whether it is in any device's copy of a recorded variable. */
bool ambiIsRecorded(const void *address);
/* True for those, and for a constant, which ambicc does not record. Where a file has
 * variables that nothing records, it is true for every static. */
bool ambiMayBeVariable(const void *address);
/* Gives the device's variables their first values. It must be idle. */
void ambiResetVariables(int device);
