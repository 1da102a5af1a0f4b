/* A file as an array of tokens, with their places in the user's files and their brackets paired. */
#pragma once

#include "lexer.h"

enum { UNPAIRED = -1 };

typedef struct {
    Token token;   /* its line is the user's */
    Token file;    /* the quoted name, from the last line marker; empty before the first */
    bool inSystem; /* a system header, or a macro of one */
    int partner;   /* of a bracket */
    int braceDepth;
} Piece;

typedef struct {
    const char *text;
    size_t bytes;
    GArray *pieces; /* comments are left out */
    char *error;    /* file:line: error: ..., or NULL */
} Unit;

/* Preprocessed text, without its directives. */
Unit readUnit(const char *text, size_t bytes);
/* Text as it was written, with every branch of each #if. A directive pairs its own brackets, and ends with an empty
 * piece of kind TOKEN_END. An operator such as <<= is one token. */
Unit readWrittenUnit(const char *text, size_t bytes);
void clearUnit(Unit *unit);

/* Outside the array, a piece of kind TOKEN_END. */
static inline const Piece *pieceAt(const Unit *unit, int index) {
    static const Piece outside = {.token = {.start = "", .kind = TOKEN_END}, .partner = UNPAIRED};
    return (guint)index < unit->pieces->len ? &g_array_index(unit->pieces, Piece, index) : &outside;
}
static inline bool isAt(const Unit *unit, int index, const char *text) {
    return isToken(pieceAt(unit, index)->token, text);
}
static inline bool isAmong(const Unit *unit, int index, const char *words) {
    return isTokenAmong(pieceAt(unit, index)->token, words);
}
static inline bool isAsm(const Unit *unit, int index) { return isAmong(unit, index, "asm __asm __asm__"); }
static inline bool isName(const Unit *unit, int index) { return pieceAt(unit, index)->token.kind == TOKEN_NAME; }
/* The token itself, or the far end of the brackets that it opens or closes. */
static inline int acrossBrackets(const Unit *unit, int index) {
    const int partner = pieceAt(unit, index)->partner;
    return partner == UNPAIRED ? index : partner;
}

/* From `first` up to `end`, with spaces where the source has anything between. The caller frees it. */
char *textOf(const Unit *unit, int first, int end);
/* As file:line. The caller frees it. */
char *placeOf(const Unit *unit, int index);
/* Keeps the first error. */
void failAt(Unit *unit, int index, const char *message);
