/* An AMD code object, laid out in memory and relocated, as LLVM's "User Guide for AMDGPU Backend" describes it. Its
 * bytes are not trusted: every offset and size here has been checked. */
#pragma once

#include <libelf.h>
#include <stdint.h>

#include "bundle.h"

enum { MAX_KERNARG_BYTES = 64 << 10, MAX_BLOCK_THREADS = 1024 };

typedef struct {
    uint32_t ldsBytes, scratchBytes, kernargBytes, reserved0;
    int64_t entryOffset; /* from the descriptor */
    uint32_t reserved1[5];
    uint32_t resources3, resources1, resources2; /* COMPUTE_PGM_RSRC3, 1 and 2 */
    uint16_t properties, preload;
    uint32_t reserved2;
} KernelDescriptor;

typedef struct {
    char *kind; /* such as "by_value" or "hidden_block_count_x" */
    uint32_t offset, bytes;
} Argument;

typedef struct {
    struct CodeObject *object;
    char *name, *descriptorName;
    KernelDescriptor descriptor;
    uint64_t entry; /* from the image's start */
    GArray *arguments;
    uint32_t kernargBytes, maxThreads, vectorRegisters;
} Kernel;

typedef struct {
    uint64_t offset, bytes;
    bool isFunction;
} Symbol;

typedef struct CodeObject {
    GBytes *file;
    Elf *elf;
    char *image;
    size_t imageBytes;
    uint64_t textStart, textEnd; /* the executable part of the image */
    GHashTable *symbols;         /* of Symbol, by name */
    GPtrArray *kernels;
} CodeObject;

CodeObject *loadCodeObject(GBytes *file, const Target *target, GError **error);
void freeCodeObject(CodeObject *object);

/* Each gives NULL if there is none. */
const Kernel *findKernel(const CodeObject *object, const char *name);
const Symbol *findSymbol(const CodeObject *object, const char *name);
const char *functionAt(const CodeObject *object, uint64_t offset);
