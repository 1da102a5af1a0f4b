#include "outputs.h"

static const char *pathOf(Backend backend, const char *file) {
    return format("backend/%s/include/ambi/backend/generated/%s", backends[backend].name, file);
}

static void addVendorsNames(GString *text, const Api *api, Backend backend) {
    EACH_NAME (name, api) {
        if (!isVendorsOn(name, backend)) continue;
        if (isOfKind(name, "TYPE ENUM")) append(text, "typedef %s %s;\n", name->theirs[backend], name->ours);
        if (isOfKind(name, "ENUMERATOR ERROR CONSTANT"))
            append(text, "#define %s %s\n", name->ours, name->theirs[backend]);
    }
}

/* For a back end with no vendor's runtime beneath it. */
static void addOwnConstants(GString *text, const Api *api) {
    const char *openEnum = NULL;
    EACH_NAME (name, api) {
        if (isOfKind(name, "ENUMERATOR ERROR")) {
            if (!openEnum) fail("%s: %s follows no ENUM row", API_TABLE, name->ours);
            append(text, "    %s = %.*s,\n", name->ours, (int)strcspn(name->detail, ","), name->detail);
            continue;
        }
        if (openEnum) append(text, "} %s;\n", openEnum);
        openEnum = isOfKind(name, "ENUM") ? name->ours : NULL;
        if (openEnum) append(text, "typedef enum %s {\n", openEnum);
        if (isOfKind(name, "CONSTANT")) append(text, "#define %s (%s)\n", name->ours, name->detail);
    }
    if (openEnum) append(text, "} %s;\n", openEnum);
}

static void writeNames(const Api *api, Backend backend) {
    const char *path = pathOf(backend, "names.h");
    GString *text = startOutput(path, "api.def");
    if (backend < DIALECT_COUNT) addVendorsNames(text, api, backend);
    else addOwnConstants(text, api);
    emit(path, text);
}

static const char *lastIdentifier(const char *declaration) {
    const char *start = declaration + strlen(declaration);
    while (start > declaration && (g_ascii_isalnum(start[-1]) || start[-1] == '_')) start--;
    return start;
}

/* A function's parameters as they are declared, and as they are passed on. `streamFilter` is a macro or function that
 * each stream passes through, or NULL. */
typedef struct {
    const char *parameters, *arguments;
    bool takesStream;
} Signature;

static Signature signatureOf(const ApiName *name, const char *streamFilter) {
    GString *parameters = g_string_new(NULL), *arguments = g_string_new(NULL);
    bool takesStream = false;
    for (char **parameter = g_strsplit(name->detail, ", ", 0); *parameter; parameter++) {
        char **sides = g_strsplit(*parameter, " = ", 2);
        const char *comma = parameters->len ? ", " : "", *argument = lastIdentifier(sides[0]);
        const bool isStream = isSame(sides[0], format("ambiStream_t %s", argument));
        takesStream |= isStream;
        append(parameters, "%s%s", comma, sides[0]);
        if (sides[1]) append(parameters, " AMBI_DEFAULT(%s)", sides[1]);
        if (isStream && streamFilter) append(arguments, "%s%s(%s)", comma, streamFilter, argument);
        else if (!isSame(sides[0], "void")) append(arguments, "%s%s", comma, argument);
    }
    return (Signature){parameters->str, arguments->str, takesStream};
}

static void addFunction(GString *text, const ApiName *name, Backend backend) {
    const Signature signature = signatureOf(name, NULL);
    if (isVendorsOn(name, backend))
        append(text, "static inline ambiError_t %s(%s) { return ambiRecord(%s(%s), \"%s\"); }\n", name->ours,
               signature.parameters, name->theirs[backend], signature.arguments, name->ours);
    else append(text, "ambiError_t %s(%s);\n", name->ours, signature.parameters);
}

static void writeCalls(const Api *api, Backend backend) {
    const char *path = pathOf(backend, "calls.h");
    GString *text = startOutput(path, "api.def");
    EACH_NAME (name, api)
        if (isOfKind(name, "FUNCTION") && !isSame(name->support[backend], "NONE")) addFunction(text, name, backend);
    emit(path, text);
}

/* Whether it is a copy or a fill that works in the default stream without naming it. */
static bool hasAsyncForm(const Api *api, const ApiName *function) {
    if (!g_str_has_prefix(function->ours, "ambiMem")) return false;
    EACH_NAME (name, api)
        if (isSame(name->ours, format("%sAsync", function->ours))) return true;
    return false;
}

/* All the wrappers come before the macros that put them in the calls' places. */
static void writePerThreadCalls(const Api *api) {
    const char *path = "backend/common/include/ambi/portable/generated/per_thread_calls.h";
    GString *text = startOutput(path, "api.def"), *macros = g_string_new("\n");
    EACH_NAME (name, api) {
        if (!isOfKind(name, "FUNCTION") || isSame(name->ours, "ambiStreamDestroy")) continue; /* 0 is an error there */
        const Signature signature = signatureOf(name, "ambiChosenStream");
        const char *call = NULL;
        if (signature.takesStream) call = format("%s(%s)", name->ours, signature.arguments);
        else if (hasAsyncForm(api, name))
            call = format("ambiFinishInOwnStream(%sAsync(%s, ambiStreamPerThread))", name->ours, signature.arguments);
        else continue;
        append(text, "static inline ambiError_t %sPerThread(%s) { return %s; }\n", name->ours, signature.parameters,
               call);
        append(macros, "#define %s %sPerThread\n", name->ours, name->ours);
    }
    append(text, "%s", macros->str);
    emit(path, text);
}

/* Each name that ambi supplies to kernels steps aside from any that the system's headers declare. */
static void writeRenames(const Api *api, Backend backend, const char *file, const char *kinds) {
    const char *path = pathOf(backend, file);
    GString *text = startOutput(path, "api.def");
    EACH_NAME (name, api) {
        if (!isOfKind(name, kinds) || g_str_has_prefix(name->ours, "ambi") || !isAmbisOn(name, backend)) continue;
        /* What ambi only adds overloads to on CUDA, it can leave to HIP too. */
        const bool isOptional = backend == HIP && isAmbisOn(name, CUDA);
        const char *stem = g_str_has_prefix(name->ours, "__") ? name->ours + strlen("__") : name->ours;
        if (isOptional) append(text, "#ifndef AMBI_KEEP_HIP_ATOMICS\n");
        append(text, "#define %s ambi_%s\n", name->ours, stem);
        if (isOptional) append(text, "#endif\n");
        if (isOfKind(name, "VECTOR")) append(text, "#define make_%s ambi_make_%s\n", name->ours, name->ours);
    }
    emit(path, text);
}

void writeBackendHeaders(const Api *api) {
    for (Backend backend = 0; backend < BACKEND_COUNT; backend++) {
        writeNames(api, backend);
        writeCalls(api, backend);
        /* On CUDA ambi's overloads sit beside the vendor's. */
        if (backend != CUDA) writeRenames(api, backend, "device_names.h", "INTRINSIC");
    }
    writePerThreadCalls(api);
    writeRenames(api, HIP, "vector_names.h", "VECTOR");
    writeRenames(api, HIP, "half_names.h", "HALF_TYPE HALF");
}
