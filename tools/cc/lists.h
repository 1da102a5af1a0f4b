/* Values that hold several words: nvcc's lists, and files of options. */
#pragma once

#include "words.h"

/* -Ia,b names two folders, unless one is called "a,b". */
Words *splitPaths(const char *list);
/* -DA=1,B names two macros. A comma that is quoted, in brackets, after a backslash or before anything but a macro's
 * name belongs to the value. */
Words *splitMacros(const char *list);
/* The options of an -Xcompiler. */
Words *splitHostOptions(const char *list);

/* The words of an @file, as a shell would part them. */
Words *readWords(const char *path);
