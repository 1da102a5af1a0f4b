/* A program that is compiled at run time, between rtc.c, which keeps it, and rtc_compiler.c, which runs ambicc. */
#pragma once

#include <stdbool.h>

#include <ambi/dialect/rtc.h>

/* A header's name and text, or an expression and its lowered name. */
typedef struct {
    char *key, *value;
} ambiRtcPair;

typedef struct {
    ambiRtcPair *items;
    size_t count;
} ambiRtcPairs;

struct ambiRtcProgram {
    char *source, *name;
    ambiRtcPairs headers, names;
    char *log, *code; /* NULL before a compilation, and the second after one that failed */
};

/* The module has a pointer of this name for each expression, by its number. */
#define NAME_POINTER "ambiNameExpression%zu"

/* Sets the log and the code. */
ambiRtcResult ambiRtcRunCompiler(ambiRtcProgram_t program, const char *compiler, bool isHip, int optionCount,
                                 const char *const *options);
