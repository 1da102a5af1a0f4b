/* Run-time compilation, for C and C++. It runs ambicc, and gives the text that `ambicc -ptx` writes for the current
 * device. A program has one such result, whichever form is asked for. */
#pragma once

#include <ambi/dialect/modules.h>

/* ambicc and its toolkits define this as its path. */
#ifndef AMBI_RTC_COMPILER
#define AMBI_RTC_COMPILER "ambicc"
#endif

AMBI_BEGIN_C

typedef struct ambiRtcProgram *ambiRtcProgram_t;

/* Both vendors number these alike. */
typedef enum ambiRtcResult {
    ambiRtcSuccess,
    ambiRtcOutOfMemory,
    ambiRtcCreationFailure,
    ambiRtcInvalidInput,
    ambiRtcInvalidProgram,
    ambiRtcInvalidOption,
    ambiRtcCompilation,
    ambiRtcBuiltinFailure,
    ambiRtcAlreadyCompiled,
    ambiRtcNotYetCompiled,
    ambiRtcUnknownExpression,
    ambiRtcInternalError
} ambiRtcResult;

/* The name that the dialect gives to the result. */
const char *ambiRtcNameOfResult(ambiRtcResult result, int isHip);

ambiRtcResult ambiRtcCreateProgram(ambiRtcProgram_t *handle, const char *source, const char *name, int headerCount,
                                   const char *const *headers, const char *const *headerNames);
ambiRtcResult ambiRtcDestroyProgram(ambiRtcProgram_t *handle);
ambiRtcResult ambiRtcAddNameExpression(ambiRtcProgram_t program, const char *expression);
ambiRtcResult ambiRtcCompile(ambiRtcProgram_t program, const char *compiler, int isHip, int optionCount,
                             const char *const *options);
ambiRtcResult ambiRtcGetLoweredName(ambiRtcProgram_t program, const char *expression, const char **name);
/* The sizes count a final zero. */
ambiRtcResult ambiRtcGetLogSize(ambiRtcProgram_t program, size_t *bytes);
ambiRtcResult ambiRtcGetLog(ambiRtcProgram_t program, char *log);
ambiRtcResult ambiRtcGetCodeSize(ambiRtcProgram_t program, size_t *bytes);
ambiRtcResult ambiRtcGetCode(ambiRtcProgram_t program, char *code);

static inline ambiRtcResult ambiRtcGivePair(int *first, int *second, int firstValue, int secondValue) {
    if (!first || !second) return ambiRtcInvalidInput;
    *first = firstValue;
    *second = secondValue;
    return ambiRtcSuccess;
}

AMBI_END_C
