/* Reads a file of shapes: CSV as a spreadsheet saves it. The first row names the columns, in any order and case.
 * Columns with other names are the user's notes. Where the comma is the decimal mark, spreadsheets put semicolons
 * between the cells. */
#include <ctype.h>
#include <err.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "problem.h"

enum { LARGEST_FILE = 16 << 20 }; /* bytes */

typedef enum { M, N, K, TYPE, LAYOUT, BATCH, BETA, COLUMNS } Column;
static const char *const columnNames[COLUMNS] = {"m", "n", "k", "type", "layout", "batch", "beta"};

typedef struct {
    const char *path;
    char *next; /* the unread text; cells are cut from it in place */
    char separator;
    int row;               /* from 1, as a spreadsheet counts */
    int position[COLUMNS]; /* from 1; 0 if the file lacks the column */
    int width;             /* cells in the first row */
} Sheet;

#define REFUSE_ROW(sheet, format, ...) errx(MISUSE, "%s: row %d: " format, (sheet)->path, (sheet)->row, __VA_ARGS__)

/* The text lasts until the next call. */
static char *readText(const char *path) {
    static char text[LARGEST_FILE + 2];
    FILE *file = fopen(path, "rb");
    if (!file) err(MISUSE, "%s", path);
    const size_t length = fread(text, 1, LARGEST_FILE + 1, file);
    text[length] = '\0';
    if (ferror(file)) err(MISUSE, "%s", path);
    fclose(file);
    if (length > LARGEST_FILE) errx(MISUSE, "%s is larger than %d MiB", path, LARGEST_FILE >> 20);
    if (strlen(text) != length) errx(MISUSE, "%s is not plain text; save it as CSV in UTF-8", path);
    return text;
}

/* Returns the cell without its quotes and outer spaces. */
static char *readCell(Sheet *sheet, bool *endsRow) {
    char *from = sheet->next + strspn(sheet->next, sheet->separator == '\t' ? " " : " \t");
    char *const cell = from, *to = from;
    bool quoted = *from == '"';
    for (from += quoted; *from; from++) {
        if (quoted && *from == '"' && *++from != '"') quoted = false; /* a doubled quote stands for one */
        if (!quoted && (*from == sheet->separator || strchr("\r\n", *from))) break;
        *to++ = *from;
    }
    if (quoted) REFUSE_ROW(sheet, "%s", "a quote is never closed");
    *endsRow = *from != sheet->separator;
    sheet->next = from + (strncmp(from, "\r\n", 2) == 0 ? 2 : *from != '\0');
    while (to > cell && isspace((unsigned char)to[-1])) to--;
    *to = '\0';
    return cell + strspn(cell, " \t");
}

static void skipEmptyRows(Sheet *sheet) {
    for (char *end; *(end = sheet->next + strspn(sheet->next, " \t,;\r")) == '\n'; sheet->row++) sheet->next = end + 1;
}

static void readHeading(Sheet *sheet) {
    const char firstMark = sheet->next[strcspn(sheet->next, ",;\t")];
    sheet->separator = firstMark ? firstMark : ',';
    for (bool ended = !*sheet->next; !ended;) {
        const char *name = readCell(sheet, &ended);
        sheet->width++;
        for (Column column = M; column < COLUMNS; column++) {
            if (strcasecmp(name, columnNames[column]) != 0) continue;
            if (sheet->position[column]) REFUSE_ROW(sheet, "there are two columns named %s", name);
            sheet->position[column] = sheet->width;
        }
    }
    for (Column column = M; column <= K; column++)
        if (!sheet->position[column])
            REFUSE_ROW(sheet, "no column is named %s; this row should be like type,m,n,k,layout,batch,beta",
                       columnNames[column]);
}

/* False if every cell is empty. */
static bool readRow(Sheet *sheet, const char *cells[COLUMNS]) {
    for (Column column = M; column < COLUMNS; column++) cells[column] = "";
    bool filled = false, ended = false;
    for (int position = 1; !ended; position++) {
        const char *cell = readCell(sheet, &ended);
        if (*cell && position > sheet->width)
            REFUSE_ROW(sheet, "it has more than the %d cells of the heading", sheet->width);
        filled |= *cell != '\0';
        for (Column column = M; column < COLUMNS; column++)
            if (sheet->position[column] == position) cells[column] = cell;
    }
    return filled;
}

/* NaN if the cell holds no number. Takes 4096, 4096.0, 1.00E+06 and "8,192"; between semicolons, 0,5 too. */
static double readNumber(const Sheet *sheet, const char *cell) {
    enum { GROUP_DIGITS = 3, LONGEST_NUMBER = 63 };
    const char decimalMark = sheet->separator == ';' ? ',' : '.';
    char plain[LONGEST_NUMBER + 1] = {0}, *end = NULL;
    if (strlen(cell) > LONGEST_NUMBER) return NAN;
    for (size_t i = 0, length = 0; cell[i]; i++) {
        const bool isMark = cell[i] == ',' || cell[i] == '.';
        const bool groupsThousands =
            isMark && cell[i] != decimalMark && cell[0] != '0' && strspn(cell + i + 1, "0123456789") == GROUP_DIGITS;
        if (!groupsThousands) plain[length++] = isMark ? '.' : cell[i];
    }
    const double value = strtod(plain, &end);
    return end > plain && !*end ? value : NAN;
}

static int64_t readSize(const Sheet *sheet, const char *const cells[COLUMNS], Column column) {
    const double size = readNumber(sheet, cells[column]);
    if (!(size >= 1 && size <= INT32_MAX && size == floor(size)))
        REFUSE_ROW(sheet, "%s is '%.40s', not a whole number from 1 to %d", columnNames[column], cells[column],
                   INT32_MAX);
    return (int64_t)size;
}

static Problem readProblem(const Sheet *sheet, const char *const cells[COLUMNS]) {
    Problem problem = {.type = findType(cells[TYPE]), .layout = findLayout(cells[LAYOUT]), .file = sheet->path};
    if (*cells[TYPE] && !problem.type) REFUSE_ROW(sheet, "type is '%.40s', not " TYPE_NAMES, cells[TYPE]);
    if (*cells[LAYOUT] && !problem.layout) REFUSE_ROW(sheet, "layout is '%.40s', not NN, NT, TN or TT", cells[LAYOUT]);
    problem.m = readSize(sheet, cells, M);
    problem.n = readSize(sheet, cells, N);
    problem.k = readSize(sheet, cells, K);
    problem.batch = *cells[BATCH] ? readSize(sheet, cells, BATCH) : 1;
    problem.beta = *cells[BETA] ? readNumber(sheet, cells[BETA]) : 0;
    if (!isfinite(problem.beta)) REFUSE_ROW(sheet, "beta is '%.40s', not a number", cells[BETA]);
    return problem;
}

void readShapesFile(Problems *problems, const char *path) {
    static const char byteOrderMark[] = "\xEF\xBB\xBF";
    char *text = readText(path);
    Sheet sheet = {.path = path, .next = text, .row = 1};
    if (strncmp(text, byteOrderMark, strlen(byteOrderMark)) == 0) sheet.next += strlen(byteOrderMark);
    skipEmptyRows(&sheet);
    readHeading(&sheet);

    const size_t before = problems->count;
    while (*sheet.next) {
        const char *cells[COLUMNS];
        sheet.row++;
        if (readRow(&sheet, cells)) addProblem(problems, readProblem(&sheet, cells));
    }
    if (problems->count == before) errx(MISUSE, "%s lists no shapes", path);
}
