#include "outputs.h"

#define FOLDER "compat/core/common/ambi/dialect/generated/"

/* HIP source on HIP takes the plain calls alone, which gain ambi's keeping of the last error. */
typedef enum { PLAIN_CALLS = 1, OTHER_NAMES = 2 } Selection;

static bool isMapped(const ApiName *name, Backend dialect) {
    if (!g_str_has_prefix(name->ours, "ambi") || isOfKind(name, "HALF_TYPE")) return false;
    if (isSame(name->ours, "ambiGetErrorName")) return false; /* each dialect has its own, below */
    return dialect != HIP ||
           !isSame(name->ours, "ambiMallocHost"); /* hipHostMalloc takes flags, as ambiHostAlloc does */
}

/* A program for both vendors may define CUDA's names as HIP's. On NVIDIA each macro here then leads back to its own
 * name, which must be declared too. CUDA's numbered constants are macros, so the numbers stand for themselves. */
static bool addWhatSurvivesRedefinition(GString *text, const ApiName *name) {
    const char *own = nameIn(name, HIP);
    if (isOfKind(name, "CONSTANT") && g_regex_match_simple("^-?\\d+u?$", name->detail, 0, 0)) {
        append(text, "#define %s (%s)\n", own, name->detail);
        return true;
    }
    if (!isVendorsOn(name, CUDA)) return false;
    if (isOfKind(name, "TYPE ENUM")) append(text, "AMBI_DECLARE_TYPE(%s, %s)\n", own, name->ours);
    if (isOfKind(name, "ENUMERATOR ERROR")) append(text, "AMBI_DECLARE_VALUE(%s, %s)\n", own, name->ours);
    return false;
}

/* On the other vendor's back end a type becomes that vendor's, since a program may write its keyword. */
static void addMapping(GString *text, const ApiName *name, Backend dialect) {
    const Backend other = dialect == CUDA ? HIP : CUDA;
    if (dialect == HIP && addWhatSurvivesRedefinition(text, name)) return;
    if (!isOfKind(name, "TYPE ENUM") || !isVendorsOn(name, other)) {
        append(text, "#define %s %s\n", nameIn(name, dialect), name->ours);
        return;
    }
    append(text, "#define %s AMBI_BACKEND_TYPE(%s, %s)\n", nameIn(name, dialect), name->ours, nameIn(name, other));
    if (other == CUDA && strchr(name->theirs[CUDA], ' '))
        append(text, "AMBI_BACKEND_TAG(%s, %s)\n", wordsOf(name->theirs[CUDA])[0], nameIn(name, CUDA));
}

static void addErrorNames(GString *text, const Api *api, Backend dialect) {
    append(text, "\nstatic inline const char *%sGetErrorName(ambiError_t status) {\n", backends[dialect].name);
    EACH_NAME (name, api)
        if (isOfKind(name, "ERROR"))
            append(text, "    if (status == %s) return \"%s\";\n", name->ours, name->theirs[dialect]);
    append(text, "    return ambiGetErrorName(status);\n}\n");
}

static void writeMappings(const Api *api, Backend dialect, const char *path, Selection wanted) {
    GString *text = startOutput(path, "api.def");
    EACH_NAME (name, api) {
        const Selection own = isOfKind(name, "FUNCTION") && isVendorsOn(name, dialect) ? PLAIN_CALLS : OTHER_NAMES;
        if (isMapped(name, dialect) && own & wanted) addMapping(text, name, dialect);
    }
    if (wanted & OTHER_NAMES) addErrorNames(text, api, dialect);
    emit(path, text);
}

static void writeHipVectors(const Api *api) {
    const char *path = FOLDER "hip_vectors.h";
    GString *text = startOutput(path, "api.def");
    EACH_NAME (name, api) {
        if (!isOfKind(name, "VECTOR")) continue;
        append(text, "AMBI_HIP_VECTOR(%s)\n", name->ours);
        append(text, "#define %s AMBI_VECTOR_NAME(%s)\n", name->ours, name->ours);
        append(text, "#define make_%s AMBI_VECTOR_MAKER(%s)\n", name->ours, name->ours);
    }
    emit(path, text);
}

void writeDialectHeaders(const Api *api) {
    writeMappings(api, CUDA, FOLDER "cuda_names.h", PLAIN_CALLS | OTHER_NAMES);
    writeMappings(api, HIP, FOLDER "hip_names.h", OTHER_NAMES);
    writeMappings(api, HIP, FOLDER "hip_calls.h", PLAIN_CALLS);
    writeHipVectors(api);
}
