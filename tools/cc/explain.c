#include "explain.h"

#include "source/unit.h"
#include "toolchain.h"

char *describeLack(const Feature *feature, const char *name) {
    return g_strdup_printf("ambi: the %s back end does not have %s%s%s%s. %s.", toolchain.backend, feature->name,
                           name ? " (" : "", name ? name : "", name ? ")" : "", feature->remedy);
}

/* gcc and clang write file:line:column: error:, and nvcc file(line): error:. */
static GMatchInfo *findFirstError(const char *errors) {
    GMatchInfo *match = NULL;
    GRegex *pattern = g_regex_new("^(?:(.*?)[:(](\\d+)(?::\\d+|\\))?: )?.*?\\b[Ee]rror\\b(.*)$",
                                  G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, errors, 0, &match) ? match : NULL;
}

bool blamesAssembly(const char *errors) {
    return g_regex_match_simple("\\basm\\b|ptxas|instruction|constraint|operand|register|token|mnemonic|junk", errors,
                                G_REGEX_RAW, 0);
}

/* The first statement for another instruction set, or better, one at a place that the errors name. */
static const char *explainAssembly(const char *errors, const char *preprocessed) {
    Unit unit = readUnit(preprocessed, strlen(preprocessed));
    const char *found = NULL;
    for (int i = 0; i < (int)unit.pieces->len; i++) {
        if (pieceAt(&unit, i)->inSystem || !isAmong(&unit, i, "asm __asm __asm__")) continue;
        int open = i + 1;
        while (isName(&unit, open)) open++;
        const Feature *feature =
            featureOfAssembly(textOf(&unit, open, acrossBrackets(&unit, open) + 1), toolchain.vendor);
        const char *place = placeOf(&unit, i);
        const bool isNamed = strstr(errors, g_strconcat(place, ":", NULL)) != NULL;
        if (feature && (!found || isNamed))
            found = g_strdup_printf("%s: error: %s\n", place, describeLack(feature, NULL));
        if (feature && isNamed) break;
    }
    return found;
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
    GRegex *pattern = g_regex_new("^: '?([^':]+)(?:: No such file|' file not found)", G_REGEX_RAW, 0, NULL);
    return g_regex_match(pattern, message, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

static const Feature *lackedHeader(const char *header) {
    const Feature *feature = featureOfHeader(header, toolchain.vendor);
    return feature ? feature : optionalModuleOfHeader(header);
}

const char *explainErrors(const char *errors, const char *preprocessed, bool isOwnDialect) {
    const GMatchInfo *first = findFirstError(errors);
    if (!first) return errors;
    const char *message = g_match_info_fetch(first, 3);
    if (strstr(message, "ambi: ")) { /* what follows is only its consequences */
        int end = 0;
        g_match_info_fetch_pos(first, 0, NULL, &end);
        return g_strdup_printf("%.*s\n", end, errors);
    }
    const char *header = unknownHeader(message), *name = header ? header : unknownName(message);
    const Feature *feature = NULL;
    if (header) feature = lackedHeader(header);
    else if (name && !isOwnDialect) feature = featureOfName(name, toolchain.vendor);
    if (feature) {
        return g_strdup_printf("%s:%s: error: %s\n", g_match_info_fetch(first, 1), g_match_info_fetch(first, 2),
                               describeLack(feature, name));
    }
    const char *assembly =
        preprocessed && blamesAssembly(g_match_info_fetch(first, 0)) ? explainAssembly(errors, preprocessed) : NULL;
    return assembly ? assembly : errors;
}
