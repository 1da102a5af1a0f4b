#include "mend.h"

#include "diagnostics.h"
#include "edits.h"
#include "places.h"
#include "process.h"
#include "syntax.h"
#include "toolchain.h"

/* `p->x` becomes `([] {}, p)->x`. In a template a lambda's type is dependent, so the member is looked up only when the
 * template is used. Every other name keeps its meaning, as it would not with -fdelayed-template-parsing. */
static bool deferMemberAccess(Rewrite *rewrite, int access, GHashTable *mended) {
    const Unit *unit = &rewrite->unit;
    const int object = isAmong(unit, access, ". ->") ? startOfPostfix(unit, access - 1) : UNPAIRED;
    if (object == UNPAIRED) return false;
    if (!g_hash_table_add(mended, GINT_TO_POINTER(access))) return true;
    insertBefore(rewrite, object, "([] {}, ");
    insertAfter(rewrite, access - 1, ")");
    return true;
}

static bool boundsStatement(const Unit *unit, int index) {
    return pieceAt(unit, index)->token.kind == TOKEN_END || isAmong(unit, index, "; { } :");
}

/* The names that a declaration declares, or NULL if it has an initialiser. */
static GHashTable *declaredNames(const Unit *unit, int first, int end) {
    GHashTable *names = newNameSet();
    for (int i = first; i < end; i = MAX(i, acrossBrackets(unit, i)) + 1) {
        if (isAt(unit, i, "=")) return NULL;
        if (isAt(unit, i, "<")) i = MAX(i, closingAngle(unit, i));
        else if (isName(unit, i) && isAmong(unit, i + 1, "[ , ;")) addName(names, unit, i);
    }
    return names;
}

/* The tokens that a qualifier takes at that place, or 0. In preprocessed text it has become an attribute. */
static int qualifierLength(const Unit *unit, int at, const char *written, const char *attribute) {
    if (isAt(unit, at, written)) return 1;
    const bool isAttribute =
        isAt(unit, at, "__attribute__") && isAt(unit, at + 3, attribute) && isAt(unit, at + 4, ")");
    return isAttribute ? acrossBrackets(unit, at + 1) - at + 1 : 0;
}

/* A union's constructor constructs no member. `__shared__ T a[8];` becomes
 *     union ambiRoomTypeN { struct { T a[8]; } all; ... }; __shared__ ambiRoomTypeN ambiRoomN;
 * and each `a` in the rest of the block becomes `ambiRoomN.all.a`. A reference would not do: a lambda would copy it. */
static bool skipConstructor(Rewrite *rewrite, int name, GHashTable *mended) {
    const Unit *unit = &rewrite->unit;
    int first = name, end = name, qualifier = UNPAIRED;
    while (!boundsStatement(unit, first - 1)) first--;
    while (!boundsStatement(unit, end)) end++;
    for (int i = first; i < name; i++)
        if (qualifierLength(unit, i, "__shared__", "shared")) qualifier = i;
    GHashTable *names = declaredNames(unit, first, end);
    if (qualifier == UNPAIRED || !isAt(unit, end, ";") || !names || !hasName(names, unit, name)) return false;
    if (!g_hash_table_add(mended, GINT_TO_POINTER(qualifier))) return true;

    for (int i = first; i < name; i++) {
        const int length = qualifierLength(unit, i, "__shared__", "shared") +
                           qualifierLength(unit, i, "__device__", "device") + isAt(unit, i, "static");
        for (int j = i; j < i + length; j++) replaceToken(rewrite, j, "%s", "");
    }
    const int number = (int)(pieceAt(unit, qualifier)->token.start - unit->text);
    insertBefore(rewrite, first, "union ambiRoomType%d { struct { ", number);
    insertAfter(rewrite, end,
                " } all; __attribute__((device)) ambiRoomType%d() {} __attribute__((device)) ~ambiRoomType%d() {} }; "
                "static __attribute__((shared)) ambiRoomType%d ambiRoom%d;",
                number, number, number, number);
    const int depth = pieceAt(unit, name)->braceDepth;
    for (int i = end; i < (int)unit->pieces->len && pieceAt(unit, i)->braceDepth >= depth; i++)
        if (hasName(names, unit, i) && !isAmong(unit, i - 1, ". -> ::"))
            insertBefore(rewrite, i, "ambiRoom%d.all.", number);
    return true;
}

static bool isInTemplate(const Unit *unit, const Function *function) {
    if (saysAmong(unit, function->first, function->parameters, "template")) return true;
    for (int i = function->first; function->isInClass && i-- > 0;) {
        if (isAt(unit, i, "}")) i = acrossBrackets(unit, i);
        else if (isAt(unit, i, "{") && saysAmong(unit, openerOf(unit, i) + 1, i, "template")) return true;
    }
    return false;
}

/* Such as `#pragma unroll`, which is no token, and needs a loop after it. */
static bool followsPragma(const Unit *unit, int index) {
    const Token before = pieceAt(unit, index - 1)->token;
    const char *gap = before.start + before.length;
    return g_strstr_len(gap, pieceAt(unit, index)->token.start - gap, "pragma");
}

static const Function *functionAround(const Rewrite *rewrite, int index) {
    const GArray *functions = rewrite->functions.list;
    for (guint i = 0; i < functions->len; i++) {
        const Function *function = &g_array_index(functions, Function, i);
        if (function->body != UNPAIRED && index > function->body && index <= function->last) return function;
    }
    return NULL;
}

/* nvcc's device pass looks up no name in a template that is never used. Its body becomes one that is an error only if
 * it is. */
static bool dropTemplateBody(Rewrite *rewrite, int name, GHashTable *mended) {
    const Unit *unit = &rewrite->unit;
    const Function *function = functionAround(rewrite, name);
    if (!function || !isInTemplate(unit, function)) return false;
    if (!g_hash_table_add(mended, GINT_TO_POINTER(function->body))) return true;
    for (int inner = function->body + 1; inner < acrossBrackets(unit, function->body); inner++)
        replaceToken(rewrite, inner, "%s", followsPragma(unit, inner) ? "for (; false;) {}" : "");
    insertAfter(rewrite, function->body,
                " auto ambiDependent = [] {}; static_assert(sizeof(ambiDependent) == 0); __builtin_unreachable();");
    return true;
}

static bool hasQualifier(const Unit *unit, const Function *function, const char *written, const char *attribute) {
    for (int i = function->first; i < function->parameters; i++)
        if (qualifierLength(unit, i, written, attribute)) return true;
    return false;
}

static bool isDeviceOnly(const Unit *unit, const Function *function) {
    return !hasQualifier(unit, function, "__host__", "host") && (hasQualifier(unit, function, "__global__", "global") ||
                                                                 hasQualifier(unit, function, "__device__", "device"));
}

/* clang's host pass holds device code to the device's rules, though it has the host's side of each #ifdef
 * __CUDA_ARCH__. nvcc's does not. That pass has no use for the body, so it goes without. */
static bool hideBodyFromHost(Rewrite *rewrite, int index, GHashTable *mended) {
    const Unit *unit = &rewrite->unit;
    const Function *function = functionAround(rewrite, index);
    if (!function || !isDeviceOnly(unit, function)) return false;
    if (!g_hash_table_add(mended, GINT_TO_POINTER(function->body))) return true;
    const int end = acrossBrackets(unit, function->body);
    insertAfter(rewrite, function->body, "\n#ifdef __HIP_DEVICE_COMPILE__\n#line %d\n",
                pieceAt(unit, function->body)->token.line);
    insertBefore(rewrite, end, "\n#else\n__builtin_unreachable();\n#endif\n#line %d\n", pieceAt(unit, end)->token.line);
    return true;
}

/* False if it cannot. `mended` holds the tokens that are done, since several errors may lead to one. */
typedef bool (*Mend)(Rewrite *rewrite, int index, GHashTable *mended);

static Mend mendFor(const CompilerError *error, bool mayBeHostPass) {
    if (g_str_has_prefix(error->message, "member access into incomplete type")) return deferMemberAccess;
    if (g_str_has_prefix(error->message, "initialization is not supported for __shared__")) return skipConstructor;
    if (g_str_has_prefix(error->message, "use of undeclared identifier") ||
        strstr(error->message, "was not declared in this scope"))
        return dropTemplateBody;
    return mayBeHostPass ? hideBodyFromHost : NULL;
}

/* Mends the errors in `file`, or with NULL those in every file of preprocessed text. Returns the copy's path or NULL.
 */
static const char *mendCopy(const char *path, const char *file, const GArray *errors, bool mayBeHostPass) {
    const GString *text = readFile(path);
    Rewrite rewrite = startRewrite(text->str, text->len, (RewriteOptions){0});
    const Places places = indexPlaces(rewrite.unit);
    GHashTable *mended = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < errors->len; i++) {
        const CompilerError *error = errorAt(errors, i);
        const Mend mend = mendFor(error, mayBeHostPass);
        if (!mend || (file && strcmp(error->file, file) != 0)) continue;
        const GArray *indices = tokensAtPlace(&places, error->file, error->line, error->column);
        if (indices->len == 0) return NULL;
        for (guint j = 0; j < indices->len; j++)
            if (!mend(&rewrite, g_array_index(indices, int, j), mended)) return NULL;
    }
    const GString *result = applyEdits(&rewrite);
    const char *copy = temporaryPath(file ? "mended" : "mended.ii");
    writeFile(copy, result->str, result->len);
    return copy;
}

/* What clang reads in place of the file: the last copy that the command names, or the file itself. */
static const char *standInOf(const Words *command, const char *file) {
    const char *prefix = g_strconcat(g_canonicalize_filename(file, NULL), ";", NULL);
    for (guint i = command->len; i-- > 0;)
        if (g_str_has_prefix(wordAt(command, i), prefix)) return wordAt(command, i) + strlen(prefix);
    return file;
}

Words *mendCommand(const Words *command, const char *errors) {
    const GArray *all = readErrors(errors);
    /* Without its carets clang does not say which pass failed. */
    const bool mayBeHostPass =
        toolchain.vendor == VENDOR_AMD && !matches("errors? generated when compiling for gfx", errors);
    Words *files = newWords(), *mended = newWords();
    for (guint i = 0; i < all->len; i++)
        if (mendFor(errorAt(all, i), mayBeHostPass) && !hasWord(files, errorAt(all, i)->file))
            ADD(files, errorAt(all, i)->file);
    if (files->len == 0) return NULL;
    addWords(mended, command);
    const guint input = findPreprocessedInput(command);
    if (input) {
        mended->pdata[input] = (char *)mendCopy(wordAt(command, input), NULL, all, mayBeHostPass);
        return mended->pdata[input] ? mended : NULL;
    }
    for (guint i = 0; i < files->len; i++) {
        const char *file = wordAt(files, i), *path = standInOf(command, file);
        const char *copy = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? mendCopy(path, file, all, mayBeHostPass) : NULL;
        if (!copy) return NULL;
        ADD(mended, "-Xclang", "-remap-file", "-Xclang",
            g_strconcat(g_canonicalize_filename(file, NULL), ";", copy, NULL));
    }
    return mended;
}

/* A warning in one of ambi's headers is of what has been inlined from there. */
static bool isInDeviceCode(const Rewrite *rewrite, const CompilerError *error) {
    const Unit *unit = &rewrite->unit;
    g_autofree char *quotedFile = g_strconcat("\"", error->file, "\"", NULL);
    for (guint i = 0; i < rewrite->functions.list->len; i++) {
        const Function *function = &g_array_index(rewrite->functions.list, Function, i);
        const Piece *first = pieceAt(unit, function->first), *last = pieceAt(unit, function->last);
        if (first->token.line <= error->line && error->line <= last->token.line && isToken(last->file, quotedFile))
            return isDeviceOnly(unit, function) || isAmbis(unit, function->last);
    }
    return false;
}

bool hasOnlyFatalWarnings(const char *errors) {
    const GArray *all = readErrors(errors);
    for (guint i = 0; i < all->len; i++)
        if (!strstr(errorAt(all, i)->message, "[-Werror")) return false;
    return all->len > 0;
}

Words *commandForDeviceWarnings(const Words *command, const char *errors, const char *preprocessed) {
    const Rewrite rewrite = startRewrite(preprocessed, strlen(preprocessed), (RewriteOptions){0});
    const GArray *all = readErrors(errors);
    Words *lenient = newWords();
    addWords(lenient, command);
    for (guint i = 0; i < all->len; i++) {
        if (!isInDeviceCode(&rewrite, errorAt(all, i))) return NULL;
        const char *name = replaceAll(errorAt(all, i)->message, ".*\\[-Werror(?:=|,-W)?([^]]*)\\]$", "\\1");
        ADD(lenient, *name ? g_strconcat("-Wno-error=", name, NULL) : "-Wno-error");
    }
    return lenient;
}

Words *commandForLargeSharedArrays(const Words *command, const char *errors) {
    if (!strstr(errors, "uses too much shared data")) return NULL;
    Words *exact = newWords();
    bool hasChanged = false;
    for (guint i = 0; i < command->len; i++) {
        const char *word = wordAt(command, i);
        const bool isArch = matches("^(-arch=|arch=)?(sm|compute)_\\d", word);
        ADD(exact, isArch ? replaceAll(word, "\\b((sm|compute)_(90|1\\d\\d))\\b", "\\1a") : word);
        hasChanged |= strcmp(wordAt(exact, i), word) != 0;
    }
    return hasChanged ? exact : NULL;
}
