/* include/ambi/api.def, which says what its columns mean, and the back ends and dialects that they stand for. */
#pragma once

#include "table.h"

#define API_TABLE "include/ambi/api.def"

/* In the order of api.def's columns. A dialect is that of a vendor's back end, and has its number. A back end that
 * follows the CPU shares its column, in which ambi supplies every name. */
typedef enum { CUDA, HIP, CPU, BACKEND_COUNT, DIALECT_COUNT = CPU } Backend;

typedef struct {
    const char *name;  /* of its folder, and in the tables */
    const char *title; /* in the docs */
} BackendInfo;

extern const BackendInfo backends[BACKEND_COUNT];

/* The first `count` names, with spaces between. */
const char *listBackends(int count);
/* The back ends that a field of a row names, where `all` stands for each. */
const char *backendsIn(const Row *row, int field);

typedef struct {
    const char *kind, *ours, *heading;
    const char *theirs[DIALECT_COUNT];  /* with the keyword that C needs, as in "enum cudaLimit" */
    const char *support[BACKEND_COUNT]; /* VENDOR, AMBI or NONE */
    const char *detail;                 /* without its parentheses */
} ApiName;

typedef struct {
    const ApiName *names, *end;
} Api;

Api readApi(void);

#define EACH_NAME(name, api) for (const ApiName *name = (api)->names; name < (api)->end; name++)

static inline bool isOfKind(const ApiName *name, const char *kinds) { return hasWord(kinds, name->kind); }
static inline bool isVendorsOn(const ApiName *name, Backend backend) {
    return isSame(name->support[backend], "VENDOR");
}
static inline bool isAmbisOn(const ApiName *name, Backend backend) { return isSame(name->support[backend], "AMBI"); }

/* The vendor's name, without its keyword. */
const char *nameIn(const ApiName *name, Backend dialect);
