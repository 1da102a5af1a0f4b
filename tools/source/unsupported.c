#include "unsupported.h"

#include "generated/lacks.h"

bool matchesWhole(const char *pattern, const char *text) {
    static GHashTable *compiled;
    if (!pattern) return false;
    if (!compiled) compiled = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        g_autofree char *whole = g_strconcat("(?:", pattern, ")$", NULL);
        regex = g_regex_new(whole, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(compiled, (char *)pattern, regex);
    }
    return g_regex_match(regex, text, 0, NULL);
}

/* The first that fits decides. */
static const Feature *find(const Feature *list, size_t count, const char *text, bool isHeader, Vendor vendor) {
    for (const Feature *feature = list; feature < list + count; feature++)
        if (matchesWhole(isHeader ? feature->headers : feature->names, text))
            return vendor != VENDOR_NONE && feature->vendor == vendor ? NULL : feature;
    return NULL;
}

const Feature *featureOfHeader(const char *header, Vendor vendor) {
    return find(features, G_N_ELEMENTS(features), header, true, vendor);
}
const Feature *featureOfName(const char *name, Vendor vendor) {
    return find(features, G_N_ELEMENTS(features), name, false, vendor);
}
const Feature *featureOfAssembly(const char *statement, Vendor vendor) {
    return find(assemblies, G_N_ELEMENTS(assemblies), statement, false, vendor);
}
const Feature *optionalModuleOfHeader(const char *header) {
    return find(optionalModules, G_N_ELEMENTS(optionalModules), header, true, VENDOR_NONE);
}
