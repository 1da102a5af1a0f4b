#include "lexer.h"

#include <string.h>

Lexer startLexer(const char *text, size_t bytes) {
    const bool hasMark = bytes >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0;
    return (Lexer){.at = text + (hasMark ? 3 : 0), .end = text + bytes, .line = 1, .atLineStart = true};
}

static char peek(const Lexer *lexer, int ahead) { return lexer->end - lexer->at > ahead ? lexer->at[ahead] : '\0'; }
static bool isNamePart(char c) { return g_ascii_isalnum(c) || c == '_' || c == '$' || (unsigned char)c >= 0x80; }

/* A backslash that joins two lines. */
static bool skipSplice(Lexer *lexer) {
    if (peek(lexer, 0) != '\\') return false;
    const int length = peek(lexer, 1) == '\r' && peek(lexer, 2) == '\n' ? 3 : 2;
    if (peek(lexer, 1) != '\r' && peek(lexer, 1) != '\n') return false;
    lexer->at += length;
    lexer->line++;
    return true;
}

static void skipSpace(Lexer *lexer) {
    while (lexer->at < lexer->end) {
        if (skipSplice(lexer)) continue;
        if (!g_ascii_isspace(*lexer->at) && *lexer->at != '\v') return;
        if (!endsLine(lexer->at++, lexer->end)) continue;
        lexer->line++;
        lexer->atLineStart = true;
        lexer->inDirective = false;
    }
}

/* To just past `closer`, or with none, to the end of the line. */
static void skipOnLine(Lexer *lexer, char closer) {
    while (lexer->at < lexer->end && !endsLine(lexer->at, lexer->end)) {
        if (skipSplice(lexer)) continue;
        const char c = *lexer->at++;
        if (closer && c == closer) return;
        if (closer && c == '\\' && lexer->at < lexer->end && !skipSplice(lexer)) lexer->at++;
    }
}

static void skipPast(Lexer *lexer, const char *closer, size_t length) {
    const char *found = memmem(lexer->at, (size_t)(lexer->end - lexer->at), closer, length);
    for (const char *end = found ? found + length : lexer->end; lexer->at < end; lexer->at++)
        lexer->line += endsLine(lexer->at, lexer->end);
}

/* At the quote of R"delimiter( ... )delimiter". */
static bool skipRawString(Lexer *lexer) {
    enum { MAX_DELIMITER = 16 };
    char closer[MAX_DELIMITER + 2] = ")";
    for (int length = 0; length <= MAX_DELIMITER; length++) {
        const char c = peek(lexer, 1 + length);
        if (c == '(') {
            closer[1 + length] = '"';
            lexer->at += length + 2;
            skipPast(lexer, closer, (size_t)length + 2);
            return true;
        }
        if (!g_ascii_isgraph(c) || c == ')' || c == '\\') break;
        closer[1 + length] = c;
    }
    return false;
}

static void skipNumber(Lexer *lexer) {
    for (lexer->at++;; lexer->at++) {
        const char c = peek(lexer, 0);
        const bool isSign = (c == '+' || c == '-') && strchr("eEpP", lexer->at[-1]);
        if (!isNamePart(c) && c != '.' && !isSign && !(c == '\'' && g_ascii_isalnum(peek(lexer, 1)))) return;
    }
}

static TokenKind skipToken(Lexer *lexer) {
    const char first = peek(lexer, 0), second = peek(lexer, 1);
    if (g_ascii_isdigit(first) || (first == '.' && g_ascii_isdigit(second))) {
        skipNumber(lexer);
        return TOKEN_NUMBER;
    }
    if (isNamePart(first)) {
        Token name = {.start = lexer->at};
        for (; isNamePart(peek(lexer, 0)); lexer->at++) name.length++;
        const bool isRaw = peek(lexer, 0) == '"' && isTokenAmong(name, "R LR uR UR u8R") && skipRawString(lexer);
        return isRaw ? TOKEN_STRING : TOKEN_NAME;
    }
    if (first == '/' && (second == '/' || second == '*')) {
        lexer->at += 2;
        if (second == '*') skipPast(lexer, "*/", 2);
        else skipOnLine(lexer, '\0');
        return TOKEN_COMMENT;
    }
    if (first == '"' || first == '\'') {
        lexer->at++;
        skipOnLine(lexer, first);
        return TOKEN_STRING;
    }
    const bool isPair = (first == ':' && second == ':') || (first == '-' && second == '>');
    lexer->at += first == '.' && second == '.' && peek(lexer, 2) == '.' ? 3 : isPair ? 2 : 1;
    return TOKEN_PUNCTUATION;
}

Token nextToken(Lexer *lexer) {
    skipSpace(lexer);
    Token token = {.start = lexer->at, .line = lexer->line, .kind = TOKEN_END};
    if (lexer->at == lexer->end) return token;
    token.startsDirective = lexer->atLineStart && *lexer->at == '#';
    token.inDirective = lexer->inDirective |= token.startsDirective;
    token.kind = skipToken(lexer);
    token.length = (int)(lexer->at - token.start);
    if (token.kind != TOKEN_COMMENT) lexer->atLineStart = false;
    return token;
}
