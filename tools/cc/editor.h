/* The options with which clangd, or any tool that is built on clang, reads a file as ambicc would. */
#pragma once

#include "survey.h"

/* One on each line, to the standard output as compile_flags.txt has them, or quoted to what -o names, as an @file. */
void showEditorFlags(const Options *options, const Source *source);
