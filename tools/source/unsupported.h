/* The features that some back end lacks, and the names and headers by which source asks for them. */
#pragma once

#include "lexer.h"

typedef enum { VENDOR_NONE, VENDOR_NVIDIA, VENDOR_AMD } Vendor;

typedef struct {
    const char *name, *remedy;
    Vendor vendor;               /* whose back end has it */
    const char *headers, *names; /* regular expressions, or NULL */
} Feature;

/* The headers of CUB, Thrust, libcu++ and hipCUB, which are installed apart from ambi. */
#define CCCL_HEADERS "(cub|hipcub|thrust|cuda/std)/.*|cuda/\\w+|nv/target"

/* NULL if the back end of `vendor` has it, or it is no feature's. */
const Feature *featureOfHeader(const char *header, Vendor vendor);
const Feature *featureOfName(const char *name, Vendor vendor);
/* The module that supplies this header in a build that has what it needs, or NULL. */
const Feature *optionalModuleOfHeader(const char *header);
/* `statement` is all that stands between the parentheses of an asm. */
const Feature *featureOfAssembly(const char *statement, Vendor vendor);

/* `pattern` is a regular expression in a string literal, compiled at its first use. NULL matches nothing. */
bool matchesWhole(const char *pattern, const char *text);
