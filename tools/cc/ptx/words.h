/* Splits the text of PTX into words. Any bytes are accepted. */
#pragma once

#include "source/lexer.h"

/* A TOKEN_NAME is a mnemonic with its modifiers, a directive, a label or a register, and may be an operand such as %0.
 * Punctuation is one character, except for the shifts. */
typedef struct {
    Token token; /* the next to be read */
    const char *rest;
} PtxReader;

PtxReader startPtxReader(const char *text);
/* Returns the token that it passes. */
Token advancePtx(PtxReader *reader);
/* Passes the next token if it is this one. */
bool acceptPtx(PtxReader *reader, const char *text);

/* Whether the text is PTX, and not the host's or AMD's assembly. Text with no instruction at all is not. */
bool isPtx(const char *text);
