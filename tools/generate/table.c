#include "table.h"

#include "source/lexer.h"

typedef struct {
    const char *path, *text, *heading;
    Lexer lexer;
} Reader;

static char *textOfToken(Token token) { return g_strndup(token.start, (size_t)token.length); }

static void noteHeading(Reader *reader, Token comment) {
    const char *text = textOfToken(comment);
    const bool startsLine = comment.start == reader->text || comment.start[-1] == '\n';
    if (!startsLine || !g_str_has_prefix(text, "/* ") || strchr(text, '\n')) return;
    text += strlen("/* ");
    reader->heading = g_strchomp(g_strndup(text, strcspn(text, ".:(*")));
}

static Token nextSignificant(Reader *reader) {
    Token token;
    while ((token = nextToken(&reader->lexer)).kind == TOKEN_COMMENT) noteHeading(reader, token);
    return token;
}

/* A raw string spares a regular expression its doubled backslashes. */
static const char *valueOfString(const Row *row, Token string) {
    const char *text = textOfToken(string);
    const size_t length = strlen(text);
    if (g_str_has_prefix(text, "R\"(") && g_str_has_suffix(text, ")\""))
        return g_strndup(text + strlen("R\"("), length - strlen("R\"()\""));
    if (length < 2 || *text != '"' || text[length - 1] != '"') fail("%s: cannot read the string %s", row->place, text);
    return g_strcompress(g_strndup(text + 1, length - 2));
}

/* Reads up to and including the comma or parenthesis that ends the field, which it leaves in `last`. */
static const char *readField(Reader *reader, const Row *row, Token *last) {
    GString *field = g_string_new(NULL);
    const char *previousEnd = NULL;
    for (int depth = 0;;) {
        const Token token = *last = nextSignificant(reader);
        if (token.kind == TOKEN_END) fail("%s: this row is never closed", row->place);
        if (depth == 0 && (isToken(token, ",") || isToken(token, ")"))) return field->str;
        depth += isToken(token, "(") - isToken(token, ")");
        if (depth == 0 && token.kind == TOKEN_STRING) {
            g_string_append(field, valueOfString(row, token));
            continue;
        }
        if (previousEnd && previousEnd != token.start) g_string_append_c(field, ' ');
        g_string_append_len(field, token.start, token.length);
        previousEnd = token.start + token.length;
    }
}

static Row readRow(Reader *reader, Token kind, const RowForm *forms) {
    Row row = {
        .kind = textOfToken(kind), .heading = reader->heading, .place = format("%s:%d", reader->path, kind.line)};
    const RowForm *form = forms;
    while (form->kind && !isSame(form->kind, row.kind)) form++;
    if (!form->kind) fail("%s: this table has no row of the kind '%s'", row.place, row.kind);
    Token last = nextSignificant(reader);
    if (!isToken(last, "(")) fail("%s: a parenthesis must follow %s", row.place, row.kind);
    int count = 0;
    for (; !isToken(last, ")"); count++) {
        const char *field = readField(reader, &row, &last);
        if (count < form->fields) row.fields[count] = field;
    }
    if (count != form->fields) fail("%s: %s takes %d fields, and has %d", row.place, row.kind, form->fields, count);
    return row;
}

Table readTable(const char *path, const RowForm *forms) {
    char *text = NULL;
    size_t bytes = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, &bytes, &error)) fail("%s", error->message);
    Reader reader = {.path = path, .heading = "", .lexer = startLexer(text, bytes)};
    reader.text = reader.lexer.at;
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    for (Token kind; (kind = nextSignificant(&reader)).kind != TOKEN_END;) {
        const Row row = readRow(&reader, kind, forms);
        g_array_append_val(rows, row);
    }
    if (rows->len == 0) fail("%s has no rows", path);
    return (Table){path, &g_array_index(rows, Row, 0), &g_array_index(rows, Row, rows->len)};
}

const Row *findRow(const Table *table, const Row *from, const char *kind) {
    for (const Row *row = from; row < table->end; row++)
        if (isSame(row->kind, kind)) return row;
    return NULL;
}

void requireOneOf(const Row *row, const char *word, const char *choices) {
    if (!hasWord(choices, word)) fail("%s: '%s' is not one of: %s", row->place, word, choices);
}

void requireAmong(const Row *row, const char *words, const char *choices) {
    for (char **word = wordsOf(words); *word; word++) requireOneOf(row, *word, choices);
}
