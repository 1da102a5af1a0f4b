#include "convert.h"

#include "converter.h"

typedef struct {
    GString *native, *mixed;
    const char *note;
    bool isInvolved; /* it, or a file that it includes, has something of a GPU's */
    bool needsKernelCompiler;
    int program;                  /* another file of the same program, which leads to the one that stands for it */
    bool hasSource, keepsDialect; /* in that one */
} Plan;

typedef struct {
    Plan *plans;
    GHashTable *linked; /* for each function whose symbol depends on the outcome, the files that name it */
    GHashTable *prototyped;
} Planner;

void obstruct(Converter *converter, int at, const char *reason) {
    if (converter->obstacle != NOWHERE) return;
    converter->obstacle = at;
    converter->reason = reason;
}

void removeToken(Converter *converter, int at) { replaceToken(&converter->rewrite, at, "%s", ""); }

/* The converter has its own copy of the pieces, so a replaced one can grow over the blanks. */
void joinToNext(Converter *converter, int at) {
    Token *token = &g_array_index(converter->rewrite.unit.pieces, Piece, at).token;
    if (tokenAt(converter->code, at + 1).kind != TOKEN_END)
        token->length += (int)strspn(token->start + token->length, " \t");
}

static int programOf(Plan *plans, int file) {
    while (plans[file].program != file) file = plans[file].program = plans[plans[file].program].program;
    return file;
}

static void unite(Plan *plans, int a, int b) { plans[programOf(plans, a)].program = programOf(plans, b); }

static bool isKernelSource(const Code *code) {
    bool mentions = false;
    for (int at = 0; at < code->count && !mentions; at++) mentions = is(code, at, "__global__");
    return !code->file->isHeader && (mentions || matchesWhole("(?i).*\\.(cu|hip)", code->file->path));
}

/* The converted text, or NULL if it is the same. */
static GString *convertCode(Converter *converter) {
    const Code *code = converter->code;
    converter->firstRenamed = converter->obstacle = NOWHERE;
    converter->rewrite = startRewrite("", 0, (RewriteOptions){0});
    clearUnit(&converter->rewrite.unit);
    converter->rewrite.unit = (Unit){code->unit.text, code->unit.bytes, g_array_copy(code->unit.pieces), NULL};
    guint next = 0;
    for (int at = 0; at < code->count; at++) {
        converter->scope = scopeAround(code, at, &next);
        if (converter->isNative &&
            (convertLaunch(converter, at) || convertDynamicShared(converter, at) || convertWarpCall(converter, at)))
            continue;
        convertName(converter, at);
    }
    convertIncludes(converter);
    GString *text = g_hash_table_size(converter->rewrite.changes) > 0 ? applyEdits(&converter->rewrite) : NULL;
    clearRewrite(&converter->rewrite);
    return text;
}

/* Files that declare such a function for themselves share no header, and must still agree. */
static void noteLinkage(const Code *code, Planner *planner) {
    for (int at = 0; at < code->count; at++) {
        const Name *type = code->words[at].name;
        if (!type || !(isOwnStruct(type) || (type->known->roles & ROLE_VECTOR && code->file->dialect == DIALECT_HIP)))
            continue;
        const int open = code->words[at].parent;
        const Word *function = wordAt(code, open - 1);
        if (!is(code, open, "(") || !function->isDeclaration || !function->meaning || function->meaning->isLocal)
            continue;
        GPtrArray *files = g_hash_table_lookup(planner->linked, function->name);
        if (!files) g_hash_table_insert(planner->linked, function->name, files = g_ptr_array_new());
        g_ptr_array_add(files, code->file);
        if (is(code, across(code, open) + 1, ";")) g_hash_table_add(planner->prototyped, function->name);
    }
}

static bool mentionsGpu(const Code *code) {
    for (int at = 0; at < code->count; at++)
        if (rolesAt(code, at) & (ROLE_VECTOR | ROLE_WAVE_SIZE) || g_str_has_prefix(textAt(code, at), "ambi") ||
            among(code, at, "__device__ __global__ dim3"))
            return true;
    return code->file->allHeaders;
}

static const char *describeObstacle(const Code *code, const Converter *converter) {
    return keepText(code->tree, "%s:%d: note: `%s` %s, so the program keeps its dialect", code->file->path,
                    tokenAt(code, converter->obstacle).line,
                    quote(code, (Range){converter->obstacle, is(code, converter->obstacle, "<")
                                                                 ? findNext(code, converter->obstacle, ">") + 1
                                                                 : converter->obstacle + 1}),
                    converter->reason);
}

/* Why this file keeps its program from becoming native, or NULL. */
static const char *findHindrance(const Code *code, const Plan *plan, const Converter *native) {
    const File *file = code->file;
    const char *reason = NULL;
    if (!plan->isInvolved) return NULL;
    if (!file->isInside) reason = "is outside the paths given";
    else if (file->protection && plan->native) reason = keepText(code->tree, "%s and is left alone", file->protection);
    else if (native->obstacle != NOWHERE) return describeObstacle(code, native);
    else if (file->isInBraces && plan->native) reason = "is included within braces";
    else if (!file->isHeader && !native->isKernelSource && plan->needsKernelCompiler && !native->keepsChevrons)
        reason = "needs a kernel compiler, which a native C++ file does not get";
    else return NULL;
    return keepText(code->tree, "%s: note: the file %s, so the program keeps its dialect", file->path, reason);
}

static void planFile(Code *code, void *context) {
    Planner *planner = context;
    File *file = code->file;
    Plan *plan = &planner->plans[file->number];
    plan->isInvolved = mentionsGpu(code);
    if (file->dialect < DIALECT_CUDA) return;
    surveyKernels(code);
    noteLinkage(code, planner);
    Converter native = {code, true, .isKernelSource = isKernelSource(code)},
              mixed = {code, false, .isKernelSource = native.isKernelSource};
    plan->native = convertCode(&native);
    plan->mixed = file->isInBraces ? NULL : convertCode(&mixed);
    plan->isInvolved |= plan->native || native.obstacle != NOWHERE;
    plan->needsKernelCompiler = native.needsKernelCompiler;
    for (guint i = 0; i < file->includes->len; i++) {
        const File *header = includeOf(file, i)->file;
        if (header) plan->isInvolved |= planner->plans[header->number].isInvolved;
        if (header) plan->needsKernelCompiler |= planner->plans[header->number].needsKernelCompiler;
    }
    plan->note = findHindrance(code, plan, &native);
}

static void uniteLinked(void *function, void *list, void *context) {
    Planner *planner = context;
    const GPtrArray *files = list;
    for (guint i = 1; i < files->len && g_hash_table_contains(planner->prototyped, function); i++)
        unite(planner->plans, fileOf(files, 0)->number, fileOf(files, i)->number);
}

static void formPrograms(Tree *tree, Planner *planner) {
    Plan *plans = planner->plans;
    g_hash_table_foreach(planner->linked, uniteLinked, planner);
    for (guint i = 0; i < tree->files->len; i++) {
        const File *file = fileOf(tree->files, i);
        for (guint j = 0; j < file->includes->len; j++) {
            const File *header = includeOf(file, j)->file;
            if (!header || !plans[header->number].isInvolved) continue;
            unite(plans, file->number, header->number);
            if (header->dialect != file->dialect && !plans[i].note)
                plans[i].note =
                    keepText(tree, "%s: note: the file includes %s, which is of another dialect, so each keeps its own",
                             file->path, header->path);
        }
    }
    for (guint i = 0; i < tree->files->len; i++) {
        Plan *program = &plans[programOf(plans, (int)i)];
        program->hasSource |= !fileOf(tree->files, i)->isHeader;
        program->keepsDialect |= plans[i].note != NULL;
    }
}

static void clearConversion(void *element) {
    const Conversion *conversion = element;
    if (conversion->text) g_string_free(conversion->text, TRUE);
}

GArray *convertTree(Tree *tree) {
    g_autofree Plan *plans = g_new0(Plan, tree->files->len + 1);
    g_autoptr(GHashTable) linked = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref),
                          prototyped = g_hash_table_new(NULL, NULL);
    Planner planner = {plans, linked, prototyped};
    for (guint i = 0; i < tree->files->len; i++) plans[i].program = (int)i;
    forEachCode(tree, surveyClasses, NULL); /* this pass also learns which names are the user's own */
    forEachCode(tree, planFile, &planner);
    formPrograms(tree, &planner);

    GArray *conversions = g_array_new(FALSE, FALSE, sizeof(Conversion));
    g_array_set_clear_func(conversions, clearConversion);
    for (guint i = 0; i < tree->files->len; i++) {
        const File *file = fileOf(tree->files, i);
        const Plan *program = &plans[programOf(plans, (int)i)];
        g_autoptr(GString) native = plans[i].native, mixed = plans[i].mixed;
        Conversion conversion = {file, NULL, plans[i].note};
        if (!program->hasSource && native && !conversion.note)
            conversion.note = keepText(
                tree, "%s: note: no source file here includes this header, so it keeps its dialect", file->path);
        if (file->isInside && !file->protection)
            conversion.text =
                program->hasSource && !program->keepsDialect ? g_steal_pointer(&native) : g_steal_pointer(&mixed);
        g_array_append_val(conversions, conversion);
    }
    return conversions;
}
