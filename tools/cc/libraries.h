/* The vendors' compiled libraries that optional modules stand in for, by the names that builds give them. */
#pragma once

#include "options.h"

typedef struct {
    const char *cudaNames; /* as -l takes them, with spaces between */
    const char *hipName;   /* or NULL. It is also the name of ROCm's CMake package */
    bool isInHipNamespace; /* that package's target is hip::NAME, and not roc::NAME */
    const char *sign;      /* matches one of ambi's link items if this build has the module */
} VendorLibrary;

/* The last has no names. */
extern const VendorLibrary vendorLibraries[];

bool hasModuleOf(const VendorLibrary *library);

/* Whether the name is one of those, and not of this back end's vendor. ambi links what takes its place. */
bool isReplacedLibrary(const char *name);

/* Whether the linker is to get a library that -l names. ambi links some itself, and stands in for others. */
bool isForLinker(const Options *options, const char *name);
