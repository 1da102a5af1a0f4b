/* A kernel's static shared memory is that of every function that it can call. Only the compiler knows which overloads
 * and instances those are, so the sum is taken from the relocations of its object. */
#pragma once

/* Writes each kernel's sum into the object, which must have a section for each function and variable. */
void sumSharedArrays(const char *path);
