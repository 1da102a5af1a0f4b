/* The options of nvcc, hipcc, gcc and ambicc that ambicc knows, and what each means. */
#pragma once

typedef enum {
    /* ambicc's own */
    DIALECT,
    WAVE,
    NATIVE_WAVE,
    CHECK,
    LOCKSTEP,
    KEEP_COMMAS,
    VERBOSE,
    DRY_RUN,
    HELP,
    QUESTION,
    POSE,
    RESPONSE_FILE,
    /* What to make */
    COMPILE,
    COMPILE_RELOCATABLE,
    COMPILE_MODULE,
    CHECK_SYNTAX,
    EDITOR_FLAGS,
    PREPROCESS,
    DEVICE_LINK,
    ARCHIVE,
    RUN,
    RUN_ARGUMENTS,
    OUTPUT,
    OUTPUT_FOLDER,
    /* What kernels compute */
    FAST_MATH,
    FAST_MATH_EVERYWHERE,
    FMAD,
    FP_CONTRACT,
    FTZ,
    FLUSH_DENORMALS,
    PREC_DIV,
    PREC_SQRT,
    ROUNDED_DIVIDE_SQRT,
    DEFAULT_STREAM,
    WAVEFRONT_64,
    /* The preprocessor */
    INCLUDE_FOLDER,
    DEFINE,
    UNDEFINE,
    INCLUDE,
    DEPENDENCIES,
    DEPENDENCY_TARGET,
    DEPENDENCY_FILE,
    ONLY_DEPENDENCIES,
    /* The compilers */
    LANGUAGE,
    STANDARD,
    OPTIMISATION,
    DEBUG,
    DEBUG_DEVICE,
    LINE_INFO,
    NVIDIA_ARCH,
    AMD_ARCH,
    RELOCATABLE,
    LAMBDAS,
    MACHINE,
    HOST_COMPILER,
    HOST,
    HOST_WITH_VALUE,
    HOST_JOINED,
    HOST_LIST,
    PTXAS_LIST,
    DEVICE_OPTION,
    /* The linker */
    LINKER,
    LINKER_WITH_VALUE,
    LINKER_LIST,
    LIBRARY,
    LIBRARY_FOLDER,
    /* Those that change no result: on any back end, or on any but the vendor's, whose compiler gets them */
    NO_EFFECT,
    NVIDIA_TUNING,
    AMD_TUNING,
    CLANG_TUNING,
    /* Those that only one vendor's compiler can obey, or none */
    NVIDIA_ONLY,
    AMD_ONLY,
    UNSUPPORTED,
} Meaning;

typedef enum {
    FLAG,   /* takes no value */
    VALUE,  /* takes one after = or as the next word */
    JOINED, /* or also straight after its name */
    PREFIX, /* is any word that starts so, and takes no value */
} Form;

typedef struct {
    Meaning meaning;
    Form form;
    const char *name; /* the whole word, for a PREFIX */
    const char *rest; /* what follows the name in the word */
} KnownOption;

/* Its name is NULL if ambicc does not know the word. */
KnownOption findOption(const char *word);
