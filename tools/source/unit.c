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
    for (int kind = 0; kind < 3 && token.kind == TOKEN_PUNCTUATION; kind++)
        if (*token.start == brackets[kind]) return kind;
    return -1;
}

typedef struct {
    int brackets, braces;
} Depth;

typedef struct {
    Unit unit;
    Depth depth;
    int floor; /* the open brackets that a directive may not close */
    int open[MAX_NESTING];
} Reader;

static void startReader(Reader *reader, const char *text, size_t bytes) {
    reader->unit = (Unit){text, bytes, g_array_new(FALSE, FALSE, sizeof(Piece)), NULL};
    reader->depth = (Depth){0, 0};
    reader->floor = 0;
    if (bytes > MAX_SOURCE_BYTES) reader->unit.error = g_strdup("error: the file is over 64 MiB when preprocessed");
}

static int innermostKind(const Reader *reader) {
    if (reader->depth.brackets == reader->floor) return -1;
    return bracketKind(pieceAt(&reader->unit, reader->open[reader->depth.brackets - 1])->token, "([{");
}

static void addPiece(Reader *reader, Piece piece) {
    Unit *unit = &reader->unit;
    Depth *depth = &reader->depth;
    const int index = (int)unit->pieces->len, closes = bracketKind(piece.token, ")]}");
    piece.partner = UNPAIRED;
    if (closes >= 0 && innermostKind(reader) == closes) {
        piece.partner = reader->open[--depth->brackets];
        g_array_index(unit->pieces, Piece, piece.partner).partner = index;
        depth->braces -= isToken(piece.token, "}");
    }
    piece.braceDepth = depth->braces;
    g_array_append_val(unit->pieces, piece);
    if (bracketKind(piece.token, "([{") < 0) return;
    if (depth->brackets == MAX_NESTING) failAt(unit, index, "brackets nest more than 1000 deep");
    else reader->open[depth->brackets++] = index;
    depth->braces += isToken(piece.token, "{");
}

Unit readUnit(const char *text, size_t bytes) {
    Reader reader;
    startReader(&reader, text, bytes);
    Lexer lexer = startLexer(text, bytes);
    Piece piece = {0};
    int lineOffset = 0;
    while (!reader.unit.error && (piece.token = nextToken(&lexer)).kind != TOKEN_END) {
        if (piece.token.startsDirective) readLineMarker(lexer, &piece, &lineOffset);
        if (piece.token.inDirective || piece.token.kind == TOKEN_COMMENT) continue;
        piece.token.line += lineOffset;
        addPiece(&reader, piece);
    }
    return reader.unit;
}

/* Makes one token of <<, += and their kin. */
static void joinOperator(Lexer *lexer, Token *token) {
    while (token->kind == TOKEN_PUNCTUATION && lexer->at < lexer->end && *lexer->at && strchr("<>=&|+-#", *lexer->at)) {
        const Token longer = {.start = token->start, .length = token->length + 1};
        if (!isTokenAmong(longer, "<< >> <<< >>> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= <<= >>= ##")) return;
        token->length++;
        lexer->at++;
    }
}

Unit readWrittenUnit(const char *text, size_t bytes) {
    Reader reader;
    startReader(&reader, text, bytes);
    Unit *unit = &reader.unit;
    Lexer lexer = startLexer(text, bytes);
    Depth outside = {0, 0}, atCondition[MAX_NESTING];
    int conditions = 0;
    for (Token last = {0}; !unit->error;) {
        Token token = nextToken(&lexer);
        if (token.kind == TOKEN_COMMENT) continue;
        if (last.inDirective && (!token.inDirective || token.startsDirective)) {
            addPiece(&reader, (Piece){.token = {last.start + last.length, 0, last.line, TOKEN_END, true, false}});
            reader.depth = outside;
            reader.floor = 0;
        } else if (last.startsDirective && isTokenAmong(token, "if ifdef ifndef")) {
            if (conditions < MAX_NESTING) atCondition[conditions++] = outside;
            else failAt(unit, (int)unit->pieces->len - 1, "conditions nest more than 1000 deep");
        } else if (last.startsDirective && conditions > 0) { /* each branch may open the same bracket */
            if (isTokenAmong(token, "else elif elifdef elifndef")) outside = atCondition[conditions - 1];
            conditions -= isToken(token, "endif");
        }
        if (token.kind == TOKEN_END) break;
        if (token.startsDirective) {
            outside = reader.depth;
            reader.floor = outside.brackets;
        }
        /* Text that no compiler sees may leave a parenthesis open. */
        while (isToken(token, "}") && (innermostKind(&reader) == 0 || innermostKind(&reader) == 1))
            reader.depth.brackets--;
        joinOperator(&lexer, &token);
        addPiece(&reader, (Piece){.token = last = token});
    }
    return reader.unit;
}

void clearUnit(Unit *unit) {
    g_array_unref(unit->pieces);
    g_free(unit->error);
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
