/* nvcc cannot be given preprocessed source. To change some, ambicc poses as nvcc's host compiler: it runs the real one,
 * and rewrites what that has preprocessed. Only a file with ext_vector_type takes this way. */
#pragma once

#include "words.h"

/* The path of a script that is for nvcc's -ccbin. `compiler` is the user's own -ccbin, or NULL. */
const char *writeHostCompiler(const char *compiler);

/* Does not return if that script has started this ambicc. */
void poseAsHostCompiler(int count, char **arguments);
