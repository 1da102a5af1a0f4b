/* What ambi's headers declare on the CPU back end, as a C++ preprocessor expands them, so that pasted names count too.
 */
#pragma once

#include "module.h"

typedef enum {
    MENTIONED, /* any other word, such as a member; a device property is also given as "struct.field" */
    DECLARED,  /* a name that a program can use unqualified */
    DEFINED,   /* a macro */
} Presence;

typedef struct {
    const char *name;
    Presence presence;
    const char *alias; /* the name, member or number that a macro or `using` makes of it, or NULL */
} Declaration;

/* An array of Declaration, sorted by name. `dialect` is CUDA or HIP, or CPU for native source. */
GArray *listDeclarations(const char *compiler, const Modules *all, Backend dialect, const GPtrArray *headers);
