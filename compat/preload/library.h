/* Stands in front of NVIDIA's functions, and finds the real ones.
 *
 * A process may hold cuBLAS 12 and 13 at once, and a handle belongs to one of them. A caller's reference names its
 * version, so each function is exported once for each, and once more for references that name none. A caller of any
 * other version never reaches the preload. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>

#include "abi.h"

typedef enum { UNVERSIONED, VERSION_12, VERSION_13, VERSIONS } Version;

typedef struct {
    const char *library, *name;
    _Atomic(void *) found[VERSIONS];
} RealFunction;

/* NULL if no loaded library has it. One that has it stays loaded from then on. */
void *findReal(RealFunction *function, Version version);

bool isCublasLoaded(void);
bool isInCublas(const void *address);

#define UNWRAP(...) __VA_ARGS__

/* Defines real_NAME(version, ...), which calls cuBLAS's function. */
#define DEFINE_REAL(library, name, parameters, arguments)                                                              \
    static Status real_##name(Version version, UNWRAP parameters) {                                                    \
        static RealFunction function = {#library, #name, {NULL}};                                                      \
        Status (*const real)(UNWRAP parameters) = (Status(*)(UNWRAP parameters))findReal(&function, version);          \
        return real ? real(UNWRAP arguments) : ABI_CUBLAS_STATUS_NOT_INITIALIZED;                                      \
    }

/* Who made a call. */
typedef struct {
    Version version;
    const void *address;
} Caller;

#define DEFINE_ENTRY(name, parameters, arguments, version, tag)                                                        \
    Status entry_##version##_##name parameters {                                                                       \
        return own_##name((Caller){version, __builtin_return_address(0)}, UNWRAP arguments);                           \
    }                                                                                                                  \
    __asm__(".symver entry_" #version "_" #name ", " #name tag);

/* These export `name`, with the block that follows as its body, in which `caller` is a Caller. The first leaves alone
 * the references that name no version. The tags are exports.map's. */
#define INTERPOSE_VERSIONED(library, name, parameters, arguments)                                                      \
    DEFINE_REAL(library, name, parameters, arguments)                                                                  \
    static Status own_##name(Caller caller, UNWRAP parameters);                                                        \
    DEFINE_ENTRY(name, parameters, arguments, VERSION_12, "@" #library ".so.12")                                       \
    DEFINE_ENTRY(name, parameters, arguments, VERSION_13, "@" #library ".so.13")                                       \
    static Status own_##name(Caller caller, UNWRAP parameters)

#define INTERPOSE(library, name, parameters, arguments)                                                                \
    static Status own_##name(Caller caller, UNWRAP parameters);                                                        \
    DEFINE_ENTRY(name, parameters, arguments, UNVERSIONED, "@@ambi_preload")                                           \
    INTERPOSE_VERSIONED(library, name, parameters, arguments)
