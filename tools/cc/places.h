/* Preprocessed and rewritten source keeps the user's files and lines, but not their columns. These lead from a place
 * that a compiler names in such source to the token there, and on to what the user wrote. */
#pragma once

#include "source/unit.h"
#include "words.h"

/* The tokens of a file, by their lines. */
typedef struct {
    Unit unit;
    GHashTable *byLine; /* arrays of the tokens' indices */
} Places;

Places indexPlaces(Unit unit);
/* The indices of the tokens that start at a column, in bytes, of a line: one for each pass that the text holds. Text
 * with no line markers is all of `file`. */
GArray *tokensAtPlace(const Places *places, const char *file, int line, int column);

/* The position in a command of the preprocessed file that it compiles, or 0. */
guint findPreprocessedInput(const Words *command);

/* A compiler's messages about that file, which quote no source and count columns in bytes, as they would be for the
 * user's own text: with its columns and its lines, and without what the rewriter wrapped it in. */
const char *restorePlaces(const char *messages, const char *preprocessedPath);
