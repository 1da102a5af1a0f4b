#include "references.h"

#include "source/unit.h"
#include "toolchain.h"

typedef struct {
    const char *word, *macro;
    const char *firstArgument; /* that a reference's type must have, or NULL */
} Keyword;

static const Keyword keywords[] = {{"texture", "-DAMBI_TEXTURE_REFERENCES", NULL},
                                   {"surface", "-DAMBI_SURFACE_REFERENCES", "void"}};

typedef struct {
    Words *lines; /* the option for each declaration that needs __device__ */
    bool isDeclared;
    bool isProgramsOwn; /* it defines a type of that name, as programs do to build with CUDA 12 */
} Uses;

/* `texture<...> name` at the start of a declaration. A parameter follows a bracket or a comma. */
static bool startsDeclaration(const Unit *unit, int at, const Keyword *keyword) {
    enum { MAX_ARGUMENT_TOKENS = 64 };
    const Token before = pieceAt(unit, at - 1)->token;
    if (pieceAt(unit, at)->token.inDirective || !isAt(unit, at + 1, "<")) return false;
    if (before.kind != TOKEN_END && !isTokenAmong(before, "; { } ) static extern __device__")) return false;
    if (keyword->firstArgument && !isAt(unit, at + 2, keyword->firstArgument)) return false;
    for (int i = at + 2; i - at < MAX_ARGUMENT_TOKENS && !isAmong(unit, i, "; {"); i++)
        if (isAt(unit, i, ">") && isName(unit, i + 1)) return isAmong(unit, i + 2, "; , [");
    return false;
}

static void findUses(Uses *uses, const char *path, const Keyword *keyword) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    const size_t bytes = file ? g_mapped_file_get_length(file) : 0;
    if (bytes == 0 || strstr(path, "/include/hip/")) return; /* whose own references CUDA source does not see */
    if (!memmem(g_mapped_file_get_contents(file), bytes, keyword->word, strlen(keyword->word))) return;
    Unit unit = readWrittenUnit(g_mapped_file_get_contents(file), bytes);
    for (int at = 0; at < (int)unit.pieces->len; at++) {
        if (!isAt(&unit, at, keyword->word)) continue;
        uses->isProgramsOwn |= isAmong(&unit, at - 1, "struct class using define");
        if (!startsDeclaration(&unit, at, keyword)) continue;
        uses->isDeclared = true;
        if (!isAt(&unit, at - 1, "__device__") && !isAt(&unit, at - 2, "__device__"))
            ADD(uses->lines, g_strdup_printf("-DAMBI_REFERENCE_ON_LINE_%d=1", pieceAt(&unit, at)->token.line));
    }
    clearUnit(&unit);
}

void addReferenceOptions(Words *words, const Source *source) {
    const bool hasVendorsOwn = source->dialect == DIALECT_HIP && toolchain.vendor == VENDOR_AMD;
    if (!source->holdsKernels || source->dialect < DIALECT_CUDA || hasVendorsOwn) return;
    const guint before = words->len;
    for (const Keyword *keyword = keywords; keyword < keywords + G_N_ELEMENTS(keywords); keyword++) {
        Uses uses = {.lines = newWords()};
        for (guint i = 0; i < source->files->len; i++) findUses(&uses, wordAt(source->files, i), keyword);
        if (!uses.isDeclared || uses.isProgramsOwn) continue;
        ADD(words, keyword->macro);
        addWords(words, uses.lines);
    }
    if (words->len > before) ADD(words, "-include", "ambi/dialect/reference_keywords.h");
}
