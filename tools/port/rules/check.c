#include "check.h"

Finding *report(const Code *code, int at, RuleId rule, const char *format, ...) {
    static Finding unwanted;
    if (!wordAt(code, at)->possible) return &unwanted;
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return addFinding(code->file, offsetAt(code, at), rule, keepText(code->tree, "%s", message));
}

void stopBuild(const Code *code, int at, Finding *finding, unsigned backends, const char *obstacle) {
    finding->obstacle = obstacle;
    finding->stops = backends & wordAt(code, at)->live & ON_BACKENDS;
    finding->mayStop = backends & wordAt(code, at)->possible & ON_BACKENDS;
}

void addDoubt(const Code *code, int at, unsigned backends, const char *what, const Name *unlessDeclared) {
    const Doubt doubt = {what, tokenAt(code, at).line, backends & wordAt(code, at)->live & ON_BACKENDS, unlessDeclared};
    if (doubt.backends) g_array_append_val(code->file->doubts, doubt);
}

bool isExposed(const Code *code, int at) {
    return wordAt(code, at)->possible & ON_HIPCC && !wordAt(code, at)->isGuarded;
}

bool reportDefinition(const Code *code, int use, Definition *constant, RuleId rule, const char *what) {
    if (!constant || !constant->file->isGiven) return false;
    if (constant->isReported || !(constant->possible & ON_HIPCC)) return true;
    constant->isReported = true;
    const int line = tokenAt(code, use).line;
    const char *place = constant->file == code->file ? keepText(code->tree, "line %d", line)
                                                     : keepText(code->tree, "line %d of %s", line, code->file->path);
    addFinding(constant->file, constant->offset, rule,
               keepText(code->tree, "%.60s is %s (used on %s)", constant->name->text, what, place));
    return true;
}

static void checkCode(Code *code, void *context) {
    (void)context;
    for (guint i = 0; i < code->file->includes->len; i++)
        includeOf(code->file, i)->live = wordAt(code, includeOf(code->file, i)->piece)->live;
    markGuards(code);
    for (guint i = 0; i < code->scopes->len; i++) {
        checkWaveSize(code, scopeOf(code, i));
        checkMasks(code, scopeOf(code, i));
        checkBarriers(code, scopeOf(code, i));
    }
    checkLacks(code);
    if (code->file->dialect >= DIALECT_CUDA) {
        checkNames(code);
        checkShapes(code);
    }
}

void checkTree(Tree *tree, bool keepsCommonplace) {
    for (guint i = 0; i < tree->files->len; i++) {
        fileOf(tree->files, i)->findings = g_array_new(FALSE, FALSE, sizeof(Finding));
        fileOf(tree->files, i)->doubts = g_array_new(FALSE, FALSE, sizeof(Doubt));
    }
    forEachCode(tree, checkCode, NULL);
    bool hasSource = false; /* with none, the headers are the product */
    for (guint i = 0; i < tree->files->len; i++) hasSource |= !fileOf(tree->files, i)->isHeader;
    for (guint i = tree->files->len; i-- > 0;) { /* includers first */
        File *file = fileOf(tree->files, i);
        bool isIncludedEarlier = false;
        for (guint j = 0; j < file->includers->len; j++)
            isIncludedEarlier |= fileOf(file->includers, j)->number > file->number;
        if (hasSource ? !file->isHeader : !isIncludedEarlier) file->reachedBy = ON_BACKENDS;
        for (guint j = 0; j < file->includes->len; j++)
            if (includeOf(file, j)->file)
                includeOf(file, j)->file->reachedBy |= file->reachedBy & includeOf(file, j)->live;
        finishFindings(file, keepsCommonplace);
    }
}
