#include "statement.h"

static bool isStringLiteral(const Unit *unit, int index) {
    const Token token = pieceAt(unit, index)->token;
    return token.kind == TOKEN_STRING && *token.start != '\'' && token.length >= 2 &&
           token.start[token.length - 1] == '"';
}

/* Of R"delimiter(text)delimiter". */
static void appendRawString(GString *text, Token token) {
    const char *quote = memchr(token.start, '"', (size_t)token.length);
    const char *opening = memchr(token.start, '(', (size_t)token.length);
    if (!opening) return;
    const char *closing = token.start + token.length - (opening - quote) - 1;
    if (closing > opening) g_string_append_len(text, opening + 1, closing - opening - 1);
}

static void appendString(GString *text, Token token) {
    for (const char *at = token.start + 1, *end = token.start + token.length - 1; at < end; at++) {
        if (*at != '\\') g_string_append_c(text, *at);
        else if (*++at == 'n') g_string_append_c(text, '\n');
        else if (strchr("trvf\r\n", *at)) g_string_append_c(text, ' ');
        else g_string_append_c(text, *at);
    }
}

/* Joins the literals from *index on, and moves past them. */
static char *readStrings(const Unit *unit, int *index) {
    GString *text = g_string_new(NULL);
    for (; isStringLiteral(unit, *index); ++*index) {
        const Token token = pieceAt(unit, *index)->token;
        if (*token.start == '"') appendString(text, token);
        else appendRawString(text, token);
    }
    return g_string_free(text, FALSE);
}

/* %% is a percent sign. %= makes a label unique, which lowering does anyway. */
static void undoPercentEscapes(char *text) {
    char *kept = text;
    for (const char *at = text; *at; at++) {
        if (at[0] == '%' && at[1] == '=') at++;
        else if (at[0] == '%' && at[1] && strchr("%{}", at[1])) *kept++ = *++at;
        else *kept++ = *at;
    }
    *kept = '\0';
}

/* nvcc lets the commas between operands be left out. */
static bool readOperands(const Unit *unit, int index, AsmStatement *statement) {
    enum { OUTPUTS = 1, INPUTS, CLOBBERS };
    for (int section = 0; index < statement->closing;) {
        if (isAmong(unit, index, ": :: ,")) {
            if (!isAt(unit, index, ",")) section += pieceAt(unit, index)->token.length;
            index++;
            continue;
        }
        const int first = index;
        g_autofree char *constraint = readStrings(unit, &index);
        if (!*constraint || section < OUTPUTS || section > CLOBBERS) return false;
        if (section == CLOBBERS) {
            statement->clobbersMemory |= strcmp(constraint, "memory") == 0;
            continue;
        }
        const char *letters = constraint + strspn(constraint, "=+&");
        if (!isAt(unit, index, "(") || acrossBrackets(unit, index) <= index + 1) return false;
        const AsmOperand operand = {.constraint = first,
                                    .letter = strlen(letters) == 1 ? *letters : '?',
                                    .isRead = section == INPUTS || *constraint == '+',
                                    .isWritten = section == OUTPUTS};
        g_array_append_val(statement->operands, operand);
        index = acrossBrackets(unit, index) + 1;
    }
    return true;
}

bool readAsmStatement(const Unit *unit, int keyword, AsmStatement *statement) {
    int opening = keyword + 1;
    while (isAmong(unit, opening, "volatile __volatile __volatile__ inline")) opening++;
    if (!isAt(unit, opening, "(") || acrossBrackets(unit, opening) <= opening || !isStringLiteral(unit, opening + 1))
        return false;
    int index = opening + 1;
    *statement = (AsmStatement){.keyword = keyword,
                                .closing = acrossBrackets(unit, opening),
                                .text = readStrings(unit, &index),
                                .operands = g_array_new(FALSE, FALSE, sizeof(AsmOperand))};
    undoPercentEscapes(statement->text);
    if (readOperands(unit, index, statement)) return true;
    clearAsmStatement(statement);
    return false;
}

void clearAsmStatement(AsmStatement *statement) {
    g_free(statement->text);
    g_array_unref(statement->operands);
}
