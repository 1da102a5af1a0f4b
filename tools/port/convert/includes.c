/* Puts ambi's headers in place of the vendor's, or beside them. */
#include "converter.h"

#define RUNTIME_HEADERS                                                                                                \
    "(cuda(_runtime(_api)?)?|device_(launch_parameters|functions)|(vector|builtin|driver)_(types|functions)|"          \
    "(hip/)?hip_(runtime(_api)?|vector_types|common))\\.h"
#define HALF_HEADERS "(cuda|hip/hip)_(fp|bf)16\\.h"

/* What the vendors' headers bring in, and ambi's do not. */
static const struct {
    const char *header, *alike, *names;
} brought[] = {
    {"assert.h", "cassert", "assert"},
    {"string.h", "cstring",
     "memcpy memset memcmp memmove strlen strcmp strncmp strcpy strncpy strcat strncat strchr strrchr strstr strtok "
     "strdup strerror strcasecmp"},
    {"limits.h", "climits",
     "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN ULONG_MAX LLONG_MAX LLONG_MIN ULLONG_MAX SHRT_MAX SHRT_MIN USHRT_MAX "
     "CHAR_BIT CHAR_MAX UCHAR_MAX"},
    {"time.h", "ctime", "time_t clock_t CLOCKS_PER_SEC clock_gettime timespec"},
};
static const struct {
    const char *header, *names;
} broughtInStd[] = {
    {"algorithm",
     "min max sort fill fill_n copy copy_n equal generate transform reverse count find max_element min_element"},
    {"limits", "numeric_limits"},
    {"type_traits", "is_same is_same_v enable_if enable_if_t conditional conditional_t is_integral is_floating_point"},
    {"utility", "swap move forward pair make_pair"},
};

static bool includes(const File *file, const char *header) {
    for (guint i = 0; i < file->includes->len; i++)
        if (strcmp(includeOf(file, i)->header, header) == 0) return true;
    return false;
}

static void addInclude(Converter *converter, int before, const char *header) {
    const File *file = converter->code->file;
    const char *lineEnd = strpbrk(file->text, "\r\n");
    insertBefore(&converter->rewrite, before, "#include <%s>%s", header,
                 !lineEnd || *lineEnd == '\n' ? "\n"
                 : lineEnd[1] == '\n'         ? "\r\n"
                                              : "\r");
}

static void replaceHeader(Converter *converter, const Include *include, const char *header) {
    int at = include->piece + (header ? 2 : 0);
    if (header) replaceToken(&converter->rewrite, at++, "<%s>", header);
    for (; tokenAt(converter->code, at).kind != TOKEN_END; at++) {
        removeToken(converter, at);
        if (!header) joinToNext(converter, at);
    }
}

/* The first piece, past a header's guard. */
static int topOf(const Code *code) {
    const int guard = is(code, 1, "pragma") && is(code, 2, "once") ? 4
                      : is(code, 1, "ifndef") && is(code, 5, "define") && code->file->isHeader
                          ? findNext(code, 6, "") + 1
                          : 0;
    return guard < code->count ? guard : 0;
}

/* The vendor's first header, if only the system's come before it and it is always read; otherwise NULL. */
static const Include *leadingInclude(const Code *code) {
    int firstCode = 0;
    while (tokenAt(code, firstCode).inDirective) firstCode++;
    for (guint i = 0; i < code->file->includes->len && includeOf(code->file, i)->piece < firstCode; i++) {
        const Include *include = includeOf(code->file, i);
        if (!include->file && !include->isConditional && dialectOfHeader(include->header) >= DIALECT_CUDA)
            return include;
        if (include->file) break;
    }
    return NULL;
}

static void addBrought(Converter *converter, int before) {
    const Code *code = converter->code;
    unsigned used = 0, usedInStd = 0;
    for (int at = 0; at < code->count; at++) {
        if (!code->words[at].name || code->words[at].meaning || isMember(code, at)) continue;
        for (size_t i = 0; i < G_N_ELEMENTS(brought); i++) used |= (unsigned)among(code, at, brought[i].names) << i;
        if (among(code, at, "time clock") && is(code, at + 1, "(")) used |= 1u << (G_N_ELEMENTS(brought) - 1);
        for (size_t i = 0; i < G_N_ELEMENTS(broughtInStd) && is(code, at - 2, "std"); i++)
            usedInStd |= (unsigned)among(code, at, broughtInStd[i].names) << i;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(brought); i++)
        if (used >> i & 1 && !includes(code->file, brought[i].header) && !includes(code->file, brought[i].alike))
            addInclude(converter, before, brought[i].header);
    for (size_t i = 0; i < G_N_ELEMENTS(broughtInStd); i++)
        if (usedInStd >> i & 1 && !includes(code->file, broughtInStd[i].header))
            addInclude(converter, before, broughtInStd[i].header);
    if (converter->needsVectorOperators) addInclude(converter, before, "ambi/vector_ops.h");
}

static void makeNative(Converter *converter) {
    const Code *code = converter->code;
    const Include *leading = leadingInclude(code);
    const int top = leading ? leading->piece : topOf(code);
    addBrought(converter, top);
    bool hasRuntime = (converter->isKernelSource || converter->keepsChevrons) &&
                      !(leading && matchesWhole(RUNTIME_HEADERS, leading->header));
    bool hasHalf = false;
    if (hasRuntime) addInclude(converter, top, "ambi/ambi.h");
    for (guint i = 0; i < code->file->includes->len; i++) {
        const Include *include = includeOf(code->file, i);
        if (include->file || isSystemHeader(include->header) || g_str_has_prefix(include->header, "ambi/") ||
            !wordAt(code, include->piece)->possible)
            continue;
        const bool isHalf = matchesWhole(HALF_HEADERS, include->header);
        if ((!isHalf && !matchesWhole(RUNTIME_HEADERS, include->header)) || include->isInBraces) {
            obstruct(converter, include->piece + 2,
                     knownAs(include->header)->declaredBy || featureOfHeader(include->header, VENDOR_NONE)
                         ? "has no native form"
                         : "was not found, and may rely on the vendor's headers");
            continue;
        }
        if (isHalf && !hasRuntime) addInclude(converter, include->piece, "ambi/ambi.h");
        replaceHeader(converter, include,
                      isHalf       ? (hasHalf ? NULL : "ambi/half.h")
                      : hasRuntime ? NULL
                                   : "ambi/ambi.h");
        converter->needsKernelCompiler |= isHalf;
        hasRuntime |= !include->isConditional;
        hasHalf |= isHalf && !include->isConditional;
    }
}

/* Beside the vendor's header, so that a build without the GPU does not meet it. */
static void addRuntime(Converter *converter) {
    const Code *code = converter->code;
    const bool isOptional = wordAt(code, converter->firstRenamed)->live != ON_ALL && !converter->isKernelSource;
    bool isAdded = false;
    for (guint i = 0; i < code->file->includes->len && includeOf(code->file, i)->piece < converter->firstRenamed; i++) {
        const Include *include = includeOf(code->file, i);
        if (include->file || include->isInBraces || (include->isConditional && !isOptional) ||
            !dialectOfHeader(include->header))
            continue;
        if (dialectOfHeader(include->header) != DIALECT_AMBI) addInclude(converter, include->piece, "ambi/runtime.h");
        isAdded = true;
        if (!include->isConditional) return;
    }
    if (!isAdded) addInclude(converter, topOf(code), "ambi/runtime.h");
}

void convertIncludes(Converter *converter) {
    if (converter->code->count == 0) return;
    if (converter->isNative) makeNative(converter);
    else if (converter->firstRenamed != NOWHERE && !includes(converter->code->file, "ambi/runtime.h"))
        addRuntime(converter);
}
