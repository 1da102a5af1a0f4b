/* The table of element types, by their public names. */
#include "types.h"

#define AMBI_AT(precision) (1u << ambiPrecision##precision)
#define AMBI_TO(type) (1u << ambi##type)
#define AMBI_TO_FLOATS (AMBI_TO(F32) | AMBI_TO(F16) | AMBI_TO(BF16))
#define AMBI_TYPE(name, Element, ...) [name] = {#name, __VA_ARGS__},

const ambiTypeInfo ambiTypes[AMBI_TYPE_COUNT] = {
#include "types.def"
};
