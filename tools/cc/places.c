#include "places.h"

#include <stdlib.h>

#include "diagnostics.h"
#include "process.h"

Places indexPlaces(Unit unit) {
    const Places places = {unit, g_hash_table_new(NULL, NULL)};
    for (int i = 0; i < (int)unit.pieces->len; i++) {
        void *line = GINT_TO_POINTER(pieceAt(&unit, i)->token.line);
        GArray *indices = g_hash_table_lookup(places.byLine, line);
        if (!indices) g_hash_table_insert(places.byLine, line, indices = g_array_new(FALSE, FALSE, sizeof(int)));
        g_array_append_val(indices, i);
    }
    return places;
}

static bool isInFile(const Piece *piece, const char *file) {
    if (piece->file.length < 2) return true;
    g_autofree char *escaped = g_strndup(piece->file.start + 1, (size_t)piece->file.length - 2);
    g_autofree char *name = g_strcompress(escaped);
    return strcmp(name, file) == 0;
}

/* The indices of a line's tokens. The preprocessor may have spread them over several lines of its own. */
static GArray *tokensOfLine(const Places *places, const char *file, int line) {
    const GArray *inAnyFile = g_hash_table_lookup(places->byLine, GINT_TO_POINTER(line));
    GArray *indices = g_array_new(FALSE, FALSE, sizeof(int));
    for (guint i = 0; inAnyFile && i < inAnyFile->len; i++) {
        const int index = g_array_index(inAnyFile, int, i);
        if (isInFile(pieceAt(&places->unit, index), file)) g_array_append_val(indices, index);
    }
    return indices;
}

static bool isAtColumn(const Unit *unit, int index, int column) {
    const char *textStart = startLexer(unit->text, unit->bytes).at, *start = pieceAt(unit, index)->token.start;
    if (column < 1 || start - textStart < column - 1) return false;
    const char *lineStart = start - (column - 1);
    const bool startsLine = lineStart == textStart || endsLine(lineStart - 1, start + 1);
    return startsLine && !memchr(lineStart, '\n', (size_t)column - 1);
}

/* The first position among `indices` of a token that starts at the column, or UNPAIRED. */
static int positionAtColumn(const Unit *unit, const GArray *indices, int column) {
    for (guint i = 0; i < indices->len; i++)
        if (isAtColumn(unit, g_array_index(indices, int, i), column)) return (int)i;
    return UNPAIRED;
}

GArray *tokensAtPlace(const Places *places, const char *file, int line, int column) {
    GArray *indices = tokensOfLine(places, file, line);
    for (guint i = indices->len; i-- > 0;)
        if (!isAtColumn(&places->unit, g_array_index(indices, int, i), column)) g_array_remove_index(indices, i);
    return indices;
}

guint findPreprocessedInput(const Words *command) {
    for (guint i = 1; i < command->len; i++)
        if (isTemporary(wordAt(command, i)) && matches("\\.(ii|hip)$", wordAt(command, i)) &&
            !isListed(wordAt(command, i - 1), "-o"))
            return i;
    return 0;
}

/* The text of a line of a file, or NULL. */
static const char *writtenLine(const char *file, int line) {
    static GHashTable *linesOfFiles;
    if (!linesOfFiles) linesOfFiles = g_hash_table_new(g_str_hash, g_str_equal);
    Words *lines = g_hash_table_lookup(linesOfFiles, file);
    char *text = NULL;
    size_t bytes = 0;
    if (!lines) {
        g_hash_table_insert(linesOfFiles, (char *)file, lines = newWords());
        if (g_file_test(file, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(file, &text, &bytes, NULL))
            addList(lines, (const char *const *)g_strsplit_set(replaceAll(startLexer(text, bytes).at, "\r\n", "\n"),
                                                               "\r\n", 0));
    }
    return line > 0 && (guint)line <= lines->len ? wordAt(lines, (guint)line - 1) : NULL;
}

static GArray *lexLine(const char *text) {
    GArray *tokens = g_array_new(FALSE, FALSE, sizeof(Token));
    Lexer lexer = startLexer(text, strlen(text));
    for (Token token; (token = nextToken(&lexer)).kind != TOKEN_END;)
        if (token.kind != TOKEN_COMMENT) g_array_append_val(tokens, token);
    return tokens;
}

static Token tokenOf(const GArray *tokens, int position) { return g_array_index(tokens, Token, position); }

/* Pairs the two forms of a line by their longest common subsequence. Returns the position of the written token that
 * `wanted` pairs with; or, if a macro or the rewriter made `wanted`, of the first written one after the last pair. */
static int pairedPosition(const GArray *compiled, const GArray *written, int wanted) {
    const int rows = (int)compiled->len, columns = (int)written->len;
    int(*common)[columns + 1] = g_malloc0_n((size_t)rows + 1, sizeof *common); /* from each two positions onwards */
    for (int row = rows; row-- > 0;)
        for (int column = columns; column-- > 0;)
            common[row][column] = isSameToken(tokenOf(compiled, row), tokenOf(written, column))
                                      ? common[row + 1][column + 1] + 1
                                      : MAX(common[row + 1][column], common[row][column + 1]);
    int afterLastPair = 0;
    for (int row = 0, column = 0; row <= wanted && column < columns;) {
        if (isSameToken(tokenOf(compiled, row), tokenOf(written, column))) {
            afterLastPair = row == wanted ? column : column + 1;
            row++, column++;
        } else if (common[row + 1][column] >= common[row][column + 1]) {
            row++;
        } else {
            column++;
        }
    }
    g_free(common);
    return MIN(afterLastPair, columns - 1);
}

/* A name or a number that was moved, or is a macro's argument, is better found by its spelling. */
static int nearestAlike(const GArray *written, int position, Token wanted) {
    if (wanted.kind == TOKEN_PUNCTUATION) return position;
    for (int distance = 0; distance < (int)written->len; distance++)
        for (int side = -1; side <= 1; side += 2) {
            const int other = position + side * distance;
            if ((guint)other < written->len && isSameToken(tokenOf(written, other), wanted)) return other;
        }
    return position;
}

/* The token of `text`, the user's line, that the compiler means. Its start is NULL if that cannot be told. */
static Token writtenToken(const Places *places, const char *file, int line, int column, const char *text) {
    enum { MAX_PAIRS = 1 << 22 };
    g_autoptr(GArray) indices = tokensOfLine(places, file, line);
    g_autoptr(GArray) written = lexLine(text);
    int wanted = UNPAIRED;
    for (; wanted == UNPAIRED && column > 0; column--) wanted = positionAtColumn(&places->unit, indices, column);
    if (wanted == UNPAIRED || written->len == 0 || (size_t)indices->len * written->len > MAX_PAIRS) return (Token){0};
    g_autoptr(GArray) compiled = g_array_new(FALSE, FALSE, sizeof(Token));
    for (guint i = 0; i < indices->len; i++)
        g_array_append_vals(compiled, &pieceAt(&places->unit, g_array_index(indices, int, i))->token, 1);
    return tokenOf(written,
                   nearestAlike(written, pairedPosition(compiled, written, wanted), tokenOf(compiled, wanted)));
}

static void quoteLine(GString *output, int line, const char *text, Token token) {
    g_string_append_printf(output, "\n%5d | %s\n      | ", line, text);
    for (const char *letter = text; letter < token.start; letter++) {
        const bool continuesCharacter = (*letter & 0xC0) == 0x80;
        if (!continuesCharacter) g_string_append_c(output, *letter == '\t' ? '\t' : ' ');
    }
    for (int i = 0; i < token.length; i++) g_string_append_c(output, i == 0 ? '^' : '~');
}

static gboolean restorePlace(const GMatchInfo *match, GString *output, void *places) {
    enum { FILE_NAME = 1, LINE, COLUMN, REST };
    const char *file = g_match_info_fetch(match, FILE_NAME), *rest = g_match_info_fetch(match, REST);
    const int line = (int)strtol(g_match_info_fetch(match, LINE), NULL, 10);
    const int column = (int)strtol(g_match_info_fetch(match, COLUMN), NULL, 10);
    const char *text = writtenLine(file, line);
    const Token token = text ? writtenToken(places, file, line, column, text) : (Token){0};
    g_string_append_printf(output, "%s:%d:", file, line);
    if (token.start) g_string_append_printf(output, "%d:", (int)(token.start - text) + 1);
    g_string_append(output, rest);
    if (token.start && matches("^ ((fatal )?error|warning|note):", rest)) quoteLine(output, line, text, token);
    return FALSE;
}

/* A kernel's body is a lambda that the back end's templates call. None of that is the user's. */
static const char *withoutWrappers(const char *messages) {
    static const char *const noise[] = {
        "^.*: In lambda function:\n",
        "^.*(required from|in instantiation of|while substituting|inlined from).*"
        "(ambi::(\\w+::)?(enterKernel|runThreads?|BodyCall|registerKernel)|ambiSelf|struct "
        ".*<lambda\\(ambi::Indices).*\n",
        "::<lambda\\(ambi::Indices\\)>( mutable)?",
        "ambiOwn\\.(ambi::Indices::)?",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(noise); i++) messages = replaceAll(messages, noise[i], "");
    return messages;
}

const char *restorePlaces(const char *messages, const char *preprocessedPath) {
    const GString *text = readFile(preprocessedPath);
    Places places = indexPlaces(readUnit(text->str, text->len));
    GRegex *place = g_regex_new("^(\\S.*?):(\\d+):(\\d+):(.*)$", G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    return g_regex_replace_eval(place, withoutWrappers(messages), -1, 0, 0, restorePlace, &places, NULL);
}
