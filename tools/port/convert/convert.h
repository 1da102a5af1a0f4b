/* Converts a tree to ambi's names without changing what it means.
 *
 * Files that share a header form a program. If all that a program uses has a native form, it becomes native source.
 * Otherwise it keeps the vendor's headers, under which ambi's host names work too, and only those change. */
#pragma once

#include "port/read/tree.h"

typedef struct {
    const File *file;
    GString *text;    /* NULL if it stays as it is */
    const char *note; /* why this file keeps its program from becoming native, or NULL */
} Conversion;

/* One for each file. */
GArray *convertTree(Tree *tree);
