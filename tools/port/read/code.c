#include "code.h"

bool isMember(const Code *code, int index) { return is(code, index - 1, ".") || is(code, index - 1, "->"); }

bool isEdge(const Code *code, int index) {
    return tokenAt(code, index).kind == TOKEN_END || tokenAt(code, index).startsDirective;
}

int stepOver(const Code *code, int index) { return MAX(index, across(code, index)) + 1; }

int findNext(const Code *code, int first, const char *stops) {
    int at = first;
    for (int steps = 0; steps < MAX_STEPS && !isEdge(code, at) && across(code, at) >= at && !among(code, at, stops);
         steps++)
        at = stepOver(code, at);
    return at;
}

int acrossAngles(const Code *code, int index) {
    const int direction = is(code, index, "<") ? 1 : -1;
    for (int at = index, depth = 0, steps = 0; steps < MAX_STEPS && !isEdge(code, at); steps++, at += direction) {
        if (among(code, at, "; { } && || ?") || (across(code, at) - at) * direction < 0) break;
        at = across(code, at);
        if (is(code, at, "<")) depth += direction;
        if (among(code, at, "> >> >>>")) depth -= direction * tokenAt(code, at).length;
        if (depth <= 0) return at == index ? NOWHERE : at;
    }
    return NOWHERE;
}

int statementEnd(const Code *code, int first) {
    int at = first;
    for (int steps = 0; steps < MAX_STEPS && at < code->count && across(code, at) >= at; steps++) {
        const bool isLast = is(code, at, ";") || (is(code, at, "{") && (at == first || among(code, at - 1, ") else")));
        at = stepOver(code, at);
        if (isLast) break;
    }
    return at;
}

int callAt(const Code *code, int name) {
    const int open = is(code, name + 1, "<") ? acrossAngles(code, name + 1) + 1 : name + 1;
    return open > name && is(code, open, "(") && across(code, open) > open ? open : NOWHERE;
}

int splitRange(const Code *code, Range range, Range parts[MAX_ARGUMENTS]) {
    int count = 0;
    for (int i = 0; i < MAX_ARGUMENTS; i++) parts[i] = (Range){range.end, range.end};
    for (int first = range.first, at = first; range.end > range.first; at = stepOver(code, at)) {
        if (at < range.end && !is(code, at, ",")) continue;
        if (count < MAX_ARGUMENTS) parts[count] = (Range){first, MIN(at, range.end)};
        count++;
        first = at + 1;
        if (at >= range.end) break;
    }
    return count;
}

int argumentsAt(const Code *code, int open, Range arguments[MAX_ARGUMENTS]) {
    return splitRange(code, (Range){open + 1, across(code, open)}, arguments);
}

static bool isOperandPart(const Code *code, int index) {
    const TokenKind kind = tokenAt(code, index).kind;
    return kind == TOKEN_NUMBER || (kind == TOKEN_NAME && !(rolesAt(code, index) & ROLE_KEYWORD)) ||
           among(code, index, ". -> ::");
}

static bool bindsLooserThanSum(const Code *code, int op) { return !among(code, op, "* / % + -"); }

Range leftOperand(const Code *code, int op) {
    int first = op;
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        const int before = first - 1, opening = across(code, before);
        if (is(code, before, ")") && rolesAt(code, opening - 1) & ROLE_KEYWORD && !is(code, opening - 1, "return"))
            break;
        if (among(code, before, ") ]") && opening < before) first = opening;
        else if (wordAt(code, before)->isDeclaration) break;
        else if (isOperandPart(code, before)) first--;
        else if (bindsLooserThanSum(code, op) && !bindsLooserThanSum(code, before)) first--;
        else break;
    }
    return (Range){first, op};
}

Range rightOperand(const Code *code, int op) {
    int end = op + 1 + among(code, op + 1, "~ -");
    for (int steps = 0; steps < MAX_STEPS; steps++) {
        if (among(code, end, "( [") || isOperandPart(code, end)) end = stepOver(code, end);
        else if (bindsLooserThanSum(code, op) && !bindsLooserThanSum(code, end)) end++;
        else break;
    }
    return (Range){op + 1, end};
}

int assignedName(const Code *code, int index) {
    for (int at = index, steps = 0; steps < MAX_STEPS && !isEdge(code, at) && !among(code, at, "; { } , ["); steps++) {
        if (wordAt(code, at)->isDeclaration) return at;
        if (among(code, at, "= |= &=")) {
            for (at--; is(code, at, "]") && across(code, at) < at;) at = across(code, at) - 1;
            return wordAt(code, at)->name ? at : NOWHERE;
        }
        at = MIN(at, across(code, at)) - 1;
    }
    return NOWHERE;
}

bool rangeHas(const Code *code, Range range, const char *words) {
    for (int at = range.first; at < MIN(range.end, range.first + MAX_STEPS); at++)
        if (among(code, at, words)) return true;
    return false;
}

static void readWords(Code *code) {
    bool isText = false; /* in a directive that does not hold code */
    for (int i = 0; i < code->count; i++) {
        Word *word = &code->words[i];
        const Token token = tokenAt(code, i);
        int parent = i > 0 && across(code, i - 1) >= i ? i - 1 : wordAt(code, i - 1)->parent;
        if (across(code, i) < i) parent = code->words[across(code, i)].parent;
        word->parent = parent;
        if (token.startsDirective) isText = !among(code, i + 1, "define undef if ifdef ifndef elif elifdef elifndef");
        if (token.kind == TOKEN_NAME && !(token.inDirective && isText)) word->name = nameOf(code->tree, token);
    }
}

/* Breadth first and bounded, since each file pays for it. */
static void gatherReach(Code *code) {
    enum { MAX_FILES = 256, MAX_INCLUDES = 4096 };
    code->file->visit = code->visit;
    g_ptr_array_add(code->inReach, code->file);
    for (guint i = 0, followed = 0; i < code->inReach->len; i++) {
        const File *file = fileOf(code->inReach, i);
        for (guint j = 0; j < file->includes->len; j++) {
            File *header = includeOf(file, j)->file;
            if (++followed > MAX_INCLUDES || code->inReach->len == MAX_FILES) return;
            if (!header || header->visit == code->visit) continue;
            header->visit = code->visit;
            g_ptr_array_add(code->inReach, header);
        }
    }
}

void forEachCode(Tree *tree, void (*visit)(Code *code, void *context), void *context) {
    for (guint i = 0; i < tree->definitions->len; i++) ((Definition *)tree->definitions->pdata[i])->name->latest = NULL;
    g_ptr_array_set_size(tree->definitions, 0);
    for (guint i = 0; i < tree->files->len; i++) g_hash_table_remove_all(fileOf(tree->files, i)->definitions);
    for (guint i = 0; i < tree->files->len; i++) {
        File *file = fileOf(tree->files, i);
        const Unit unit = readWrittenUnit(file->text, file->bytes);
        g_autofree Word *words = g_new0(Word, unit.pieces->len + 1);
        g_autoptr(GArray) scopes = g_array_new(FALSE, FALSE, sizeof(Scope));
        g_autoptr(GPtrArray) locals = g_ptr_array_new_with_free_func(g_free), inReach = g_ptr_array_new();
        Code code = {tree, file, unit, words, (int)unit.pieces->len, scopes, locals, inReach, ++tree->visit};
        readWords(&code);
        gatherReach(&code);
        findScopes(&code);
        bindNames(&code);
        settleMeanings(&code);
        if (visit) visit(&code, context);
        clearUnit(&code.unit);
    }
}

const char *quote(const Code *code, Range range) {
    enum { MAX_PIECES = 12, MAX_BYTES = 60 };
    g_autoptr(GString) text = g_string_new(NULL);
    int at = range.first;
    for (; at < MIN(range.end, range.first + MAX_PIECES) && text->len + tokenAt(code, at).length <= MAX_BYTES; at++) {
        const Token token = tokenAt(code, at), before = tokenAt(code, at - 1);
        if (at > range.first && before.start + before.length != token.start) g_string_append_c(text, ' ');
        g_string_append_len(text, token.start, token.length);
    }
    return keepText(code->tree, "%s%s", text->str, at < range.end ? "..." : "");
}

const Scope *scopeAround(const Code *code, int at, guint *next) {
    while (*next < code->scopes->len && scopeOf(code, *next)->end <= at) ++*next;
    return *next < code->scopes->len && scopeOf(code, *next)->first <= at ? scopeOf(code, *next) : NULL;
}

bool opensLaunch(const Code *code, int at) {
    return (is(code, at, "<<<") || (is(code, at, "<<") && is(code, at + 1, "<"))) && !is(code, at - 1, "operator");
}
