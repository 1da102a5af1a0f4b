/* nvcc accepts two things that clang refuses: a __shared__ variable whose type has a constructor, which it does not
 * run, and a template that uses a member of a type that is completed later. clang's errors say where they are, so that
 * source which has neither is compiled as it stands. */
#pragma once

#include "words.h"

/* A command that compiles corrected copies under the files' own names, or NULL if the errors are of other kinds. */
Words *mendCommand(const Words *command, const char *errors);
