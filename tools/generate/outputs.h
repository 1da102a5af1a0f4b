/* The generator's outputs, one function for each file of this folder that is named write_*.c. */
#pragma once

#include "module.h"

/* Each back end's generated/ folder: ambi's names in terms of the vendor's, or declared outright. */
void writeBackendHeaders(const Api *api);

/* The core's mapping headers: the vendors' names in terms of ambi's. */
void writeDialectHeaders(const Api *api);

/* Each module's forwarding and mapping headers. PREFIX rows need the two above to have been written. */
void writeModuleHeaders(const Modules *all, const char *compiler);

/* What CMake must know of the modules. */
void writeModuleBuild(const Modules *all);

/* The headers by which a file shows its dialect, for the tools and for CMake. */
void writeDialectSigns(const Modules *all);

/* The features that some back end lacks, for ambicc's errors and ambi-port's findings. */
void writeLacks(const Modules *all);

/* The lists of exported symbols and of public names. */
void writeExports(const Api *api);

/* docs/names.md. */
void writeReference(const Api *api, const Modules *all, const char *compiler);

/* For ambi-port, all that the headers offer to each dialect. It follows from code, so each build writes its own. */
void writeHeaderNames(const Modules *all, const char *compiler, const char *path);

typedef struct {
    const char *theirs, *ours;
} Mapping;

/* An array of Mapping: what a module's NAME and PREFIX rows give a dialect. */
GArray *listMappings(const Modules *all, const Module *module, Backend dialect, const char *compiler);
