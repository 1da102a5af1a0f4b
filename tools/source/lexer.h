/* Splits C and C++ source, raw or preprocessed, into tokens. Any bytes are accepted: what is unterminated ends with
 * its line, or with the text. */
#pragma once

#include <glib.h>
#include <stdbool.h>

enum { MAX_SOURCE_BYTES = 64 << 20, MAX_NESTING = 1000 };

typedef enum { TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_COMMENT, TOKEN_PUNCTUATION, TOKEN_END } TokenKind;

/* Punctuation is one character, except for ::, -> and the ellipsis. A character literal is a TOKEN_STRING. */
typedef struct {
    const char *start;
    int length, line;
    TokenKind kind;
    bool inDirective, startsDirective;
} Token;

typedef struct {
    const char *at, *end;
    int line;
    bool atLineStart, inDirective;
} Lexer;

Lexer startLexer(const char *text, size_t bytes);
Token nextToken(Lexer *lexer);

/* At a line feed, or at a carriage return that stands alone, as gcc and clang take it. */
static inline bool endsLine(const char *at, const char *end) {
    return *at == '\n' || (*at == '\r' && (at + 1 == end || at[1] != '\n'));
}

/* These two are inline, so that the compiler folds a literal into a few comparisons. */
static inline bool isToken(Token token, const char *text) {
    return (size_t)token.length == strlen(text) && token.length > 0 && memcmp(token.start, text, strlen(text)) == 0;
}

/* `words` is a list with spaces between. */
static inline bool isTokenAmong(Token token, const char *words) {
    const size_t length = (size_t)token.length, all = strlen(words);
    for (const char *word = words; length > 0 && length <= all - (size_t)(word - words); word++) {
        if (!(word = memchr(word, *token.start, all - (size_t)(word - words) - length + 1))) break;
        if ((word == words || word[-1] == ' ') && (word[length] == ' ' || !word[length]) &&
            memcmp(word, token.start, length) == 0 && !memchr(word, ' ', length))
            return true;
    }
    return false;
}

static inline bool isSameToken(Token a, Token b) {
    return a.length == b.length && memcmp(a.start, b.start, (size_t)a.length) == 0;
}
