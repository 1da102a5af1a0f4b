/* nvcc accepts things that clang or gcc refuses:
 *
 *   a __shared__ variable whose type has a constructor, which it does not run
 *   a template that uses a member of a type that is completed later
 *   an unknown name in a template that is never used
 *   device code that would call host code, were it given the host's side of #ifdef __CUDA_ARCH__
 *
 * The compiler's errors say where they are, so that source which has none is compiled as it stands. */
#pragma once

#include "words.h"

/* A command that compiles corrected copies under the files' own names, or NULL if the errors are of other kinds. */
Words *mendCommand(const Words *command, const char *errors);

/* Under nvcc the host's compiler never sees device code, so its -Werror does not hold there. Gives the command that
 * only warns of these errors, or NULL if one is in host code. */
bool hasOnlyFatalWarnings(const char *errors);
Words *commandForDeviceWarnings(const Words *command, const char *errors, const char *preprocessed);

/* HIP lets a kernel declare 64 KiB of shared memory, and nvcc 48, but for Hopper and later as exact targets such as
 * sm_90a. Gives the command for those, or NULL if the errors are of other kinds or it has no such architecture. */
Words *commandForLargeSharedArrays(const Words *command, const char *errors);
