/* Reads a table. Every table has the syntax of C macro calls, so that C can include one too:
 *
 *     KIND(bare words, "a string " "in parts", (text, in parentheses), )
 *
 * A field is the string's value, or else the text as written. A row may span lines. A comment of one line that starts
 * in the first column is the heading of the rows below it, up to its first full stop, colon or parenthesis. */
#pragma once

#include "support.h"

enum { MAX_FIELDS = 8 };

typedef struct {
    const char *kind, *heading;
    const char *place; /* file:line */
    const char *fields[MAX_FIELDS];
} Row;

typedef struct {
    const char *kind;
    int fields;
} RowForm;

typedef struct {
    const char *path;
    const Row *rows, *end;
} Table;

/* `forms` lists the rows that the table may have, and ends with a NULL kind. Any other row is an error. */
Table readTable(const char *path, const RowForm *forms);

/* The first row of that kind at or after `from`, or NULL. */
const Row *findRow(const Table *table, const Row *from, const char *kind);

#define EACH_ROW(row, table, kind)                                                                                     \
    for (const Row *row = findRow(table, (table)->rows, kind); row; row = findRow(table, row + 1, kind))

/* Fails, at the row's place, unless each word of `words` is among `choices`; the second also unless there is one. */
void requireAmong(const Row *row, const char *words, const char *choices);
void requireOneOf(const Row *row, const char *word, const char *choices);
