/* nvcc cannot be given preprocessed source. To change some, ambicc poses as nvcc's host compiler: it runs the real one,
 * and rewrites what that has preprocessed. Only HIP source takes this way, if it has ext_vector_type or AMD's dot
 * products, or names an intrinsic that is CUDA's alone. */
#pragma once

#include "source/lexer.h"
#include "words.h"

/* One of the families that HIP lacks, and that HIP source therefore defines for itself. */
bool isCudasOwnIntrinsic(Token token);

/* The path of a script that is for nvcc's -ccbin. `compiler` is the user's own -ccbin, or NULL. */
const char *writeHostCompiler(const char *compiler);

/* Does not return if that script has started this ambicc. */
void poseAsHostCompiler(int count, char **arguments);
