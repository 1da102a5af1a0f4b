#include "findings.h"

const Rule rules[RULE_COUNT] = {
#define RULE(constant, name, level, fix) {name, level, fix},
#include "rules.def"
};

_Static_assert(RULE_COUNT <= 64, "a set of rules is one word");

Finding *addFinding(File *file, int offset, RuleId rule, const char *message) {
    g_array_append_vals(file->findings, &(Finding){.rule = rule, .offset = offset, .message = message}, 1);
    return findingOf(file, file->findings->len - 1);
}

/* The rules that a comment silences: those named after "ambi-port: ignore", or all if it names none. */
static uint64_t silencedBy(Token comment) {
    static GRegex *marker;
    if (!memmem(comment.start, (size_t)comment.length, "ambi-port", strlen("ambi-port"))) return 0;
    if (!marker)
        marker = g_regex_new("ambi-port:\\s*ignore\\b[\\s(\\[]*([a-z0-9][-a-z0-9, \\t]*)?", G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match_full(marker, comment.start, comment.length, 0, 0, &match, NULL)) return 0;
    g_autofree char *list = g_match_info_fetch(match, 1);
    if (!list || !*list) return UINT64_MAX;
    uint64_t silenced = 0;
    g_strdelimit(list, ",\t", ' ');
    for (int rule = 0; rule < RULE_COUNT; rule++)
        if (isTokenAmong((Token){.start = rules[rule].name, .length = (int)strlen(rules[rule].name)}, list))
            silenced |= 1ULL << rule;
    return silenced;
}

/* By line. A comment speaks for its own line, or if it stands alone, for the next that has code. */
static GHashTable *readSilences(const File *file) {
    GHashTable *silences = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (!strstr(file->text, "ambi-port")) return silences;
    Lexer lexer = startLexer(file->text, file->bytes);
    uint64_t waiting = 0;
    int codeLine = 0;
    for (Token token; (token = nextToken(&lexer)).kind != TOKEN_END;) {
        if (token.kind == TOKEN_COMMENT) waiting |= silencedBy(token);
        else codeLine = token.line;
        if (!waiting || codeLine != token.line) continue;
        const uint64_t *earlier = g_hash_table_lookup(silences, GINT_TO_POINTER(codeLine));
        waiting |= earlier ? *earlier : 0;
        g_hash_table_insert(silences, GINT_TO_POINTER(codeLine), g_memdup2(&waiting, sizeof waiting));
        waiting = 0;
    }
    return silences;
}

static int compareFindings(const void *first, const void *second) {
    const Finding *a = first, *b = second;
    return a->offset != b->offset ? a->offset - b->offset : (int)a->rule - (int)b->rule;
}

void finishFindings(File *file, bool keepsCommonplace) {
    for (guint i = 0; i < file->doubts->len; i++) {
        Doubt *doubt = &g_array_index(file->doubts, Doubt, i);
        doubt->backends &= doubt->unlessDeclared && doubt->unlessDeclared->isDeclared ? 0 : file->reachedBy;
    }
    if (!file->isGiven) g_array_set_size(file->findings, 0);
    if (file->findings->len == 0) return;
    g_array_sort(file->findings, compareFindings);
    g_autoptr(GHashTable) silences = readSilences(file);
    const char *at = startLexer(file->text, file->bytes).at;
    guint kept = 0;
    int line = 1, column = 1;
    for (guint i = 0; i < file->findings->len; i++) {
        Finding finding = *findingOf(file, i);
        for (; at < file->text + finding.offset; at++) {
            const bool isBreak = endsLine(at, file->text + file->bytes);
            line += isBreak;
            column = isBreak ? 1 : column + ((*at & 0xC0) != 0x80);
        }
        finding.line = line;
        finding.column = column;
        finding.stops &= file->reachedBy;
        if (!file->reachedBy && file->includers->len == 0) finding.mayStop = 0;
        const uint64_t *silenced = g_hash_table_lookup(silences, GINT_TO_POINTER(line));
        if ((silenced && *silenced >> finding.rule & 1) || (finding.isCommonplace && !keepsCommonplace) ||
            (finding.unlessDeclared && finding.unlessDeclared->isDeclared) ||
            (kept > 0 && compareFindings(&finding, findingOf(file, kept - 1)) == 0))
            continue;
        *findingOf(file, kept++) = finding;
    }
    g_array_set_size(file->findings, kept);
}
