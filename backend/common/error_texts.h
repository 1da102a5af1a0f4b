/* Makes each ERROR row of api.def an ErrorText, and its other rows nothing. First define ERROR_NAME(ours, hip) to
 * choose which of a code's names it gets, and then include <ambi/api.def> inside an array's braces. */
#pragma once

#include <ambi/runtime.h>

typedef struct {
    ambiError_t status;
    const char *name, *message;
} ErrorText;

#define MESSAGE(value, message) message
#define ROW_ERROR(status, name, detail) {status, name, MESSAGE detail},
#define ROW_TYPE(...)
#define ROW_ENUM(...)
#define ROW_ENUMERATOR(...)
#define ROW_CONSTANT(...)
#define ROW_FUNCTION(...)
#define ROW_WRITTEN(...)
#define ROW_VECTOR(...)
#define ROW_INTRINSIC(...)
#define ROW_HALF_TYPE(...)
#define ROW_HALF(...)
#define AMBI_NAME(kind, ours, cuda, hip, onCuda, onHip, onCpu, detail) ROW_##kind(ours, ERROR_NAME(#ours, #hip), detail)
