/* The programs of run-time compilation, and the names that their expressions have in the module. */
#include <string.h>

#include "images.h"
#include "rtc_program.h"

const char *ambiRtcNameOfResult(ambiRtcResult result, int isHip) {
#define RESULT(name)                                                                                                   \
    { "NVRTC_" name, "HIPRTC_" name }
    static const char *const names[][2] = {
        RESULT("SUCCESS"),
        RESULT("ERROR_OUT_OF_MEMORY"),
        RESULT("ERROR_PROGRAM_CREATION_FAILURE"),
        RESULT("ERROR_INVALID_INPUT"),
        RESULT("ERROR_INVALID_PROGRAM"),
        RESULT("ERROR_INVALID_OPTION"),
        RESULT("ERROR_COMPILATION"),
        RESULT("ERROR_BUILTIN_OPERATION_FAILURE"),
        RESULT("ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION"),
        RESULT("ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION"),
        RESULT("ERROR_NAME_EXPRESSION_NOT_VALID"),
        RESULT("ERROR_INTERNAL_ERROR"),
        RESULT("ERROR unknown"),
    };
#undef RESULT
    return names[result <= ambiRtcInternalError ? result : ambiRtcInternalError + 1][isHip != 0];
}

static ambiRtcPair *findPair(const ambiRtcPairs *pairs, const char *key) {
    for (size_t i = 0; i < pairs->count; i++)
        if (strcmp(pairs->items[i].key, key) == 0) return &pairs->items[i];
    return NULL;
}

/* The first of a key stays. */
static ambiRtcResult addPair(ambiRtcPairs *pairs, const char *key, const char *value) {
    if (findPair(pairs, key)) return ambiRtcSuccess;
    ambiRtcPair *items = realloc(pairs->items, (pairs->count + 1) * sizeof *items);
    if (!items) return ambiRtcOutOfMemory;
    pairs->items = items;
    const ambiRtcPair pair = {strdup(key), strdup(value)};
    if (!pair.key || !pair.value) {
        free(pair.key);
        free(pair.value);
        return ambiRtcOutOfMemory;
    }
    items[pairs->count++] = pair;
    return ambiRtcSuccess;
}

static void freePairs(const ambiRtcPairs *pairs) {
    for (size_t i = 0; i < pairs->count; i++) {
        free(pairs->items[i].key);
        free(pairs->items[i].value);
    }
    free(pairs->items);
}

ambiRtcResult ambiRtcDestroyProgram(ambiRtcProgram_t *handle) {
    if (!handle || !*handle) return ambiRtcInvalidProgram;
    ambiRtcProgram_t program = *handle;
    freePairs(&program->headers);
    freePairs(&program->names);
    free(program->source);
    free(program->name);
    free(program->log);
    free(program->code);
    free(program);
    *handle = NULL;
    return ambiRtcSuccess;
}

/* A header becomes a file, which must not lie outside the compilation's folder. */
static bool isHeaderName(const char *name) { return name && *name && *name != '/' && !strstr(name, "../"); }

ambiRtcResult ambiRtcCreateProgram(ambiRtcProgram_t *handle, const char *source, const char *name, int headerCount,
                                   const char *const *headers, const char *const *headerNames) {
    if (!handle) return ambiRtcInvalidProgram;
    if (!source || headerCount < 0 || (headerCount > 0 && (!headers || !headerNames))) return ambiRtcInvalidInput;
    ambiRtcProgram_t program = *handle = calloc(1, sizeof *program);
    if (!program) return ambiRtcOutOfMemory;
    program->source = strdup(source);
    program->name = strdup(name && *name ? name : "default_program");
    ambiRtcResult result = program->source && program->name ? ambiRtcSuccess : ambiRtcOutOfMemory;
    for (int i = 0; i < headerCount && result == ambiRtcSuccess; i++)
        result = headers[i] && isHeaderName(headerNames[i]) ? addPair(&program->headers, headerNames[i], headers[i])
                                                            : ambiRtcInvalidInput;
    if (result != ambiRtcSuccess) (void)ambiRtcDestroyProgram(handle);
    return result;
}

ambiRtcResult ambiRtcAddNameExpression(ambiRtcProgram_t program, const char *expression) {
    if (!program) return ambiRtcInvalidProgram;
    if (!expression) return ambiRtcInvalidInput;
    return program->code ? ambiRtcAlreadyCompiled : addPair(&program->names, expression, "");
}

/* PTX has `pointer = kernel;` or `pointer = generic(variable);`. */
static char *pointeeInPtx(const char *ptx, const char *pointer) {
    static const char equals[] = " = ", conversion[] = "generic(";
    const char *name = strstr(ptx, pointer);
    while (name && strncmp(name + strlen(pointer), equals, strlen(equals)) != 0) name = strstr(name + 1, pointer);
    if (!name) return NULL;
    name += strlen(pointer) + strlen(equals);
    if (strncmp(name, conversion, strlen(conversion)) == 0) name += strlen(conversion);
    return strndup(name, strcspn(name, ");"));
}

/* An AMD bundle for one architecture holds one ELF file. */
static char *pointeeInBinary(ambiImageView image, const char *pointer) {
    const char *elf = memmem(image.start, image.bytes, ELFMAG, SELFMAG);
    if (!elf || ambiSizeOfElf((ambiImageView){elf, image.bytes - (size_t)(elf - image.start)}) == 0) return NULL;
    const char *name = ambiNameOfPointee(elf, pointer);
    return name ? strdup(name) : NULL;
}

static ambiRtcResult findLoweredNames(ambiRtcProgram_t program) {
    enum { POINTER_BYTES = 64 };
    const ambiImageView text = {program->code, strlen(program->code)};
    ambiImageView binary = {NULL, 0};
    if (ambiKindOfImage(text) == IMAGE_TEXT && ambiDecodeImage(__func__, text, &binary) != ambiSuccess)
        return ambiRtcInternalError;
    ambiRtcResult result = ambiRtcSuccess;
    for (size_t i = 0; i < program->names.count && result == ambiRtcSuccess; i++) {
        char pointer[POINTER_BYTES];
        (void)snprintf(pointer, sizeof pointer, NAME_POINTER, i);
        char **name = &program->names.items[i].value;
        free(*name);
        *name = binary.start ? pointeeInBinary(binary, pointer) : pointeeInPtx(text.start, pointer);
        if (!*name) result = ambiRtcUnknownExpression;
    }
    free((char *)binary.start);
    return result;
}

ambiRtcResult ambiRtcCompile(ambiRtcProgram_t program, const char *compiler, int isHip, int optionCount,
                             const char *const *options) {
    if (!program) return ambiRtcInvalidProgram;
    if (optionCount < 0 || (optionCount > 0 && !options)) return ambiRtcInvalidInput;
    free(program->log);
    free(program->code);
    program->log = program->code = NULL;
    const ambiRtcResult result = ambiRtcRunCompiler(program, compiler, isHip, optionCount, options);
    return result == ambiRtcSuccess && program->names.count > 0 ? findLoweredNames(program) : result;
}

ambiRtcResult ambiRtcGetLoweredName(ambiRtcProgram_t program, const char *expression, const char **name) {
    if (!program) return ambiRtcInvalidProgram;
    if (!expression || !name) return ambiRtcInvalidInput;
    if (!program->code) return ambiRtcNotYetCompiled;
    const ambiRtcPair *pair = findPair(&program->names, expression);
    if (!pair || !pair->value || !*pair->value) return ambiRtcUnknownExpression;
    *name = pair->value;
    return ambiRtcSuccess;
}

static ambiRtcResult giveSize(const char *text, size_t *bytes) {
    if (!text) return ambiRtcInvalidProgram;
    if (bytes) *bytes = strlen(text) + 1;
    return bytes ? ambiRtcSuccess : ambiRtcInvalidInput;
}

static ambiRtcResult giveText(const char *text, char *copy) {
    if (!text) return ambiRtcInvalidProgram;
    if (copy) memcpy(copy, text, strlen(text) + 1);
    return copy ? ambiRtcSuccess : ambiRtcInvalidInput;
}

static const char *logOf(ambiRtcProgram_t program) { return !program ? NULL : program->log ? program->log : ""; }
static const char *codeOf(ambiRtcProgram_t program) { return program ? program->code : NULL; }

ambiRtcResult ambiRtcGetLogSize(ambiRtcProgram_t program, size_t *bytes) { return giveSize(logOf(program), bytes); }
ambiRtcResult ambiRtcGetLog(ambiRtcProgram_t program, char *log) { return giveText(logOf(program), log); }
ambiRtcResult ambiRtcGetCodeSize(ambiRtcProgram_t program, size_t *bytes) { return giveSize(codeOf(program), bytes); }
ambiRtcResult ambiRtcGetCode(ambiRtcProgram_t program, char *code) { return giveText(codeOf(program), code); }
