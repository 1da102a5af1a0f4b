#include "unit.h"

#include <stdlib.h>

/* After the # of `# 12 "file" 1 3`. Any other directive changes nothing. */
static void readLineMarker(Lexer lexer, Piece *state, int *lineOffset) {
    const Token number = nextToken(&lexer), file = nextToken(&lexer);
    if (number.kind != TOKEN_NUMBER || file.kind != TOKEN_STRING || !file.inDirective || file.startsDirective) return;
    g_autofree char *digits = g_strndup(number.start, (size_t)number.length);
    *lineOffset = (int)MIN(strtoul(digits, NULL, 10), 1UL << 30) - (number.line + 1);
    state->file = file;
    state->inSystem = false;
    for (Token flag; (flag = nextToken(&lexer)).inDirective && !flag.startsDirective;)
        state->inSystem |= isToken(flag, "3");
}

static int bracketKind(Token token, const char *brackets) {
    const char *found = token.kind == TOKEN_PUNCTUATION && *token.start ? strchr(brackets, *token.start) : NULL;
    return found ? (int)(found - brackets) : -1;
}

Unit readUnit(const char *text, size_t bytes) {
    Unit unit = {text, bytes, g_array_new(FALSE, FALSE, sizeof(Piece)), NULL};
    if (bytes > MAX_SOURCE_BYTES) unit.error = g_strdup("error: the file is over 64 MiB when preprocessed");
    Lexer lexer = startLexer(text, bytes);
    Piece piece = {0};
    int open[MAX_NESTING], depth = 0, lineOffset = 0;
    while (!unit.error && (piece.token = nextToken(&lexer)).kind != TOKEN_END) {
        if (piece.token.startsDirective) readLineMarker(lexer, &piece, &lineOffset);
        if (piece.token.inDirective || piece.token.kind == TOKEN_COMMENT) continue;
        const int index = (int)unit.pieces->len, closes = bracketKind(piece.token, ")]}");
        piece.token.line += lineOffset;
        piece.partner = UNPAIRED;
        if (closes >= 0 && depth > 0 && bracketKind(pieceAt(&unit, open[depth - 1])->token, "([{") == closes) {
            piece.partner = open[--depth];
            g_array_index(unit.pieces, Piece, piece.partner).partner = index;
            piece.braceDepth -= isToken(piece.token, "}");
        }
        g_array_append_val(unit.pieces, piece);
        if (bracketKind(piece.token, "([{") < 0) continue;
        if (depth == MAX_NESTING) failAt(&unit, index, "brackets nest more than 1000 deep");
        else open[depth++] = index;
        piece.braceDepth += isToken(piece.token, "{");
    }
    return unit;
}

void clearUnit(Unit *unit) {
    g_array_unref(unit->pieces);
    g_free(unit->error);
}

const Piece *pieceAt(const Unit *unit, int index) {
    static const Piece outside = {.token = {.start = "", .kind = TOKEN_END}, .partner = UNPAIRED};
    return index >= 0 && index < (int)unit->pieces->len ? &g_array_index(unit->pieces, Piece, index) : &outside;
}

int acrossBrackets(const Unit *unit, int index) {
    const int partner = pieceAt(unit, index)->partner;
    return partner == UNPAIRED ? index : partner;
}

char *textOf(const Unit *unit, int first, int end) {
    GString *text = g_string_new(NULL);
    for (int i = first; i < end; i++) {
        const Token token = pieceAt(unit, i)->token, before = pieceAt(unit, i - 1)->token;
        if (i > first && before.start + before.length != token.start) g_string_append_c(text, ' ');
        g_string_append_len(text, token.start, token.length);
    }
    return g_string_free(text, FALSE);
}

char *placeOf(const Unit *unit, int index) {
    const Piece *piece = pieceAt(unit, index);
    g_autofree char *quoted =
        piece->file.length > 2 ? g_strndup(piece->file.start + 1, (size_t)piece->file.length - 2) : g_strdup("<input>");
    g_autofree char *name = g_strcompress(quoted);
    return g_strdup_printf("%s:%d", name, piece->token.line);
}

void failAt(Unit *unit, int index, const char *message) {
    if (unit->error) return;
    g_autofree char *place = placeOf(unit, index);
    unit->error = g_strdup_printf("%s: error: %s", place, message);
}
