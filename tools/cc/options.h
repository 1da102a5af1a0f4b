/* A command line written for nvcc, hipcc or gcc, sorted by what each part is for. No option vanishes: each is
 * translated, passed to the compilers, refused, or listed in known_options.c as one that changes nothing here. */
#pragma once

#include "process.h"

typedef enum { DIALECT_NONE, DIALECT_AMBI, DIALECT_CUDA, DIALECT_HIP } Dialect;
typedef enum { LANGUAGE_LINKED, LANGUAGE_C, LANGUAGE_CXX, LANGUAGE_CUDA, LANGUAGE_HIP } Language;
typedef enum {
    GOAL_PROGRAM,
    GOAL_OBJECT,
    GOAL_MODULE,
    GOAL_SYNTAX,
    GOAL_EDITOR_FLAGS,
    GOAL_PREPROCESSED,
    GOAL_DEVICE_LINK,
    GOAL_ARCHIVE
} Goal;
typedef enum { MODULE_PTX, MODULE_CUBIN, MODULE_FATBIN, MODULE_BUNDLE } ModuleForm;
typedef enum { ASKS_NOTHING, ASKS_VERSION, ASKS_GPU_CODE, ASKS_GPU_ARCH, ASKS_TARGETS } Question;
typedef enum { UNSAID, OFF, ON } Setting;

/* A file, or an option whose place among the files matters to the linker. */
typedef struct {
    const char *text;
    Language language;
} Input;

/* The options that change what a kernel computes. Fast math decides those that are unsaid. */
typedef struct {
    bool fastMath;
    Setting contracts;                /* a product and a sum may become one FMA */
    Setting flushes;                  /* single precision takes subnormal values for zero */
    Setting exactDivision, exactRoot; /* in single precision */
} Arithmetic;

typedef struct {
    Goal goal;
    ModuleForm moduleForm;
    Question question;
    Dialect pose; /* whose compiler a toolkit's script stands for, or DIALECT_NONE */
    const char *output, *outputFolder, *dependencyFile, *hostCompiler;
    const char *cStandard, *cxxStandard, *optimisation;
    Dialect dialect; /* DIALECT_NONE to find each file's own */
    int waveSize;    /* 0 for the build's */
    Arithmetic arithmetic;
    bool check, lockstep, deviceLambdas, nativeWave, relocatable, debugDevice, perThreadStream;
    bool isStrictInKernels; /* -Werror was given as to gcc, and not through -Xcompiler */
    bool runs;              /* the program, with `runArguments` */
    Words *runArguments;
    bool keepsCommas; /* -DA=1,B is one macro, as for gcc and hipcc */
    GArray *inputs;
    Words *filesNamed; /* the inputs, the files of options, and those of -include */
    Words *includeFolders;
    Words *preprocessor;   /* as gcc takes them, in pairs of an option and its value */
    Words *dependencies;   /* -M and its kin, but for -MF */
    Words *host;           /* for the host's compiler, and its linker */
    Words *hostArithmetic; /* likewise, but these must not reach kernels */
    Words *vendor;         /* for this back end's kernel compiler */
    Words *unknown;        /* for every compiler that runs, which names any that it does not know either */
    Words *archs;          /* for this back end's kernel compiler */
    GArray *capabilities;  /* off NVIDIA, the compute capabilities that -arch and its kin name, such as 86 */
} Options;

Options readOptions(int count, char **arguments);

/* The preprocessor's options for a file. nvcc's -DA=1,B is two macros, except in HIP source. */
Words *preprocessorOptions(const Options *options, bool isHipSource);

static inline bool links(const Options *options) {
    return options->goal == GOAL_PROGRAM || options->goal == GOAL_DEVICE_LINK || options->goal == GOAL_ARCHIVE;
}
