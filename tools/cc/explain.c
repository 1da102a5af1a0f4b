#include "explain.h"

#include "cccl.h"
#include "diagnostics.h"
#include "source/unit.h"
#include "target.h"
#include "toolchain.h"

char *describeLack(const Feature *feature, const char *name) {
    return g_strdup_printf("ambi: the %s back end does not have %s%s%s%s. %s.", toolchain.backend, feature->name,
                           name ? " (" : "", name ? name : "", name ? ")" : "", feature->remedy);
}

typedef struct {
    const Feature *feature; /* NULL for an error that ambi's own headers have worded */
    const char *place;      /* the first, as file:line; or that error's whole line */
    Words *names;
} Lack;

static void addLack(Explanation *explanation, const Feature *feature, const char *place, const char *name) {
    GArray *lacks = explanation->lacks;
    guint i = 0;
    for (; i < lacks->len; i++) {
        const Lack known = g_array_index(lacks, Lack, i);
        if (known.feature == feature &&
            (feature || strcmp(strstr(known.place, "ambi: "), strstr(place, "ambi: ")) == 0))
            break;
    }
    if (i == lacks->len) g_array_append_vals(lacks, &(Lack){feature, place, newWords()}, 1);
    Words *names = g_array_index(lacks, Lack, i).names;
    if (name && !hasWord(names, name)) ADD(names, name);
}

bool blamesAssembly(const char *errors) {
    return g_regex_match_simple("\\basm\\b|ptxas|instruction|constraint|operand|register|token|mnemonic|junk", errors,
                                G_REGEX_RAW, 0);
}

/* Notes the first statement for another instruction set, or better, one at a place that the errors name. */
static bool noteAssembly(Explanation *explanation, const char *errors, const char *preprocessed) {
    Unit unit = readUnit(preprocessed, strlen(preprocessed));
    Lack found = {0};
    for (int i = 0; i < (int)unit.pieces->len; i++) {
        if (pieceAt(&unit, i)->inSystem || !isAsm(&unit, i)) continue;
        int open = i + 1;
        while (isName(&unit, open)) open++;
        const Feature *feature =
            featureOfAssembly(textOf(&unit, open, acrossBrackets(&unit, open) + 1), toolchain.vendor);
        const char *place = placeOf(&unit, i);
        const bool isNamed = strstr(errors, g_strconcat(place, ":", NULL)) != NULL;
        if (feature && (!found.feature || isNamed)) found = (Lack){feature, place, NULL};
        if (feature && isNamed) break;
    }
    if (found.feature) addLack(explanation, found.feature, found.place, NULL);
    return found.feature != NULL;
}

/* The name that the message says is unknown: the first in quotes. */
static const char *unknownName(const char *message) {
    GMatchInfo *match = NULL;
    if (!g_regex_match_simple("not (been )?declared|undeclared|undefined|unknown type|not name a type|no template "
                              "named|not a template|incomplete type|implicit declaration|no arguments to",
                              message, G_REGEX_RAW, 0))
        return NULL;
    GRegex *quoted =
        g_regex_new("(?:['\"]|\xE2\x80\x98)(?:struct |const )*(\\w+)(?:['\" ]|\xE2\x80\x99)", G_REGEX_RAW, 0, NULL);
    return g_regex_match(quoted, message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

/* The header that the message says was not found, in gcc's words or clang's. */
static const char *unknownHeader(const char *message) {
    GMatchInfo *match = NULL;
    GRegex *pattern = g_regex_new("^'?([^':]+)(?:: No such file|' file not found)", G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static const Feature *lackedHeader(const char *header, Dialect dialect) {
    const Feature *feature = featureOfHeader(header, toolchain.vendor);
    if (!feature) feature = ccclFeatureOfHeader(header, dialect);
    return feature ? feature : optionalModuleOfHeader(header);
}

/* nvcc compiles no __complex__ value for a kernel, and libstdc++'s std::complex is made of those. */
static const Feature standardComplex = {.name = "std::complex in a kernel",
                                        .remedy = "Use cuFloatComplex and its functions, or -std=c++20"};

/* Returns whether the error is a lack's. */
static bool noteError(Explanation *explanation, const CompilerError *error, Dialect dialect) {
    if (strstr(error->message, "ambi: ")) {
        const bool isOfStub = featureOfHeader(error->file, toolchain.vendor) || matchesWhole(CCCL_HEADERS, error->file);
        if (isOfStub && !hasWord(explanation->headers, error->file)) ADD(explanation->headers, error->file);
        addLack(explanation, NULL, error->whole, NULL);
        return true;
    }
    const char *header = unknownHeader(error->message), *name = header ? header : unknownName(error->message);
    const Feature *feature = NULL;
    if (header) feature = lackedHeader(header, dialect);
    else if (matches("^calling a __host__ function\\(\"[^\"]*std::(__)?complex", error->message))
        feature = &standardComplex;
    else if (name && dialect != target.ownDialect) feature = featureOfName(name, toolchain.vendor);
    if (!feature) return false;
    if (header && !hasWord(explanation->headers, header)) ADD(explanation->headers, header);
    addLack(explanation, feature, g_strdup_printf("%s:%d", error->file, error->line), name);
    return true;
}

void noteErrors(Explanation *explanation, const char *errors, const char *preprocessed, Dialect dialect) {
    const bool isFirstOutput = !explanation->shownFirst;
    if (isFirstOutput) *explanation = (Explanation){errors, g_array_new(FALSE, FALSE, sizeof(Lack)), newWords()};
    const GArray *all = readErrors(errors);
    bool hasSoughtAssembly = false;
    for (guint i = 0; i < all->len; i++) {
        const CompilerError *error = errorAt(all, i);
        bool isLack = noteError(explanation, error, dialect);
        if (!isLack && preprocessed && !hasSoughtAssembly && blamesAssembly(error->whole)) {
            hasSoughtAssembly = true;
            isLack = noteAssembly(explanation, errors, preprocessed);
        }
        if (!isFirstOutput || i > 0 || !isLack) continue;
        /* What follows a lack may be only its consequences. What leads to one of ambi's own errors says where it is. */
        const int context = strstr(error->message, "ambi: ") ? error->end - (int)strlen(error->whole) : 0;
        explanation->shownFirst = g_strndup(errors, (size_t)context);
    }
}

const char *explanationText(const Explanation *explanation) {
    GString *text = g_string_new(explanation->shownFirst);
    for (guint i = 0; i < explanation->lacks->len; i++) {
        const Lack lack = g_array_index(explanation->lacks, Lack, i);
        const char *names = lack.names->len > 0 ? g_strjoinv(", ", (char **)lack.names->pdata) : NULL;
        if (lack.feature)
            g_string_append_printf(text, "%s: error: %s\n", lack.place, describeLack(lack.feature, names));
        else if (!strstr(explanation->shownFirst, lack.place)) g_string_append_printf(text, "%s\n", lack.place);
    }
    return text->str;
}
