/* Files in memory, which another process of the same user opens through /proc while this one keeps them open. */
#pragma once

#include <ambi/runtime.h>

typedef enum { AMBI_SHARES_MEMORY = 0x6d656d69, AMBI_SHARES_EVENT = 0x65766569 } ambiSharedKind; /* no chance bytes */

/* What a handle between processes holds. */
typedef struct {
    ambiSharedKind kind;
    int process, file, device;
    uint64_t inode;       /* which tells the file from a later one of the same number */
    size_t offset, bytes; /* of what is shared, within the file */
} ambiSharedFile;

_Static_assert(sizeof(ambiSharedFile) <= sizeof(ambiIpcMemHandle_t), "it must fit a handle");

/* `shared` comes with its kind, its offset and its bytes. The caller closes the file. */
ambiError_t ambiCreateSharedFile(const char *call, ambiSharedFile *shared);
/* Maps all of another process's file. `handle` is the bytes of one, which are copied to `shared`. */
ambiError_t ambiMapSharedFile(const char *call, char **pages, ambiSharedFile *shared, const void *handle,
                              ambiSharedKind kind);
