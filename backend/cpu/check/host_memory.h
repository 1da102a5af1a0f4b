/* Memory outside the arena: what the program has registered, and the images of the program and its libraries, where
 * __device__ variables lie among the host's. */
#pragma once

#include "allocations.h"

void ambiWatchRegistered(void *start, size_t bytes);
void ambiForgetRegistered(void *start);
/* It covers all that has ever been registered. */
extern Range ambiRegisteredSpan;
/* Or NULL. */
Allocation *ambiRegisteredAt(const void *address);

typedef enum {
    IN_NO_IMAGE,     /* on the host's heap or stack */
    CONSTANT_DATA,   /* or thread-local: free to use, and not watched */
    DEVICE_VARIABLE, /* or any variable, in an image that has no symbols */
    HOST_VARIABLE,
    BETWEEN_VARIABLES,
    VIRTUAL_TABLE,
} ImageUse;

typedef struct {
    ImageUse use;
    Range range;           /* for which that holds */
    Allocation *variables; /* the image's writable part, if the address is there */
} ImagePart;

ImagePart ambiImagePartAt(const void *address);

/* A constructor has pointed an object to its table of virtual functions. */
void ambiNoteVirtualTable(const void *table, bool inKernel);
/* Whether only the host has made objects with a table in that range. */
bool ambiIsHostsVirtualTable(Range range);
