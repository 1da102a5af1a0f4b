/* Reading the files. */
#include "tree.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "source/unsupported.h"

#define SOURCE_EXTENSIONS "cu|hip|c|cc|cpp|cxx|c\\+\\+"
#define HEADER_EXTENSIONS "cuh|h|hh|hpp|hxx|h\\+\\+|inl|ipp|tpp|tcc|cuhpp"

static void freeFile(void *owned) {
    File *file = owned;
    g_free(file->text);
    g_array_unref(file->includes);
    g_ptr_array_unref(file->includers);
    g_hash_table_unref(file->definitions);
    if (file->findings) g_array_unref(file->findings);
    if (file->doubts) g_array_unref(file->doubts);
    g_free(file);
}

Tree *newTree(void) {
    Tree *tree = g_new0(Tree, 1);
    tree->files = g_ptr_array_new_with_free_func(freeFile);
    tree->roots = g_ptr_array_new_with_free_func(free);
    tree->problems = g_ptr_array_new();
    tree->byRealPath = g_hash_table_new(g_str_hash, g_str_equal);
    tree->names = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    tree->definitions = g_ptr_array_new_with_free_func(g_free);
    tree->strings = g_string_chunk_new(4096);
    tree->scratch = g_string_new(NULL);
    return tree;
}

void freeTree(Tree *tree) {
    g_ptr_array_unref(tree->files);
    g_ptr_array_unref(tree->roots);
    g_ptr_array_unref(tree->problems);
    g_hash_table_unref(tree->byRealPath);
    g_hash_table_unref(tree->names);
    g_ptr_array_unref(tree->definitions);
    g_string_chunk_free(tree->strings);
    g_string_free(tree->scratch, TRUE);
    g_free(tree);
}

const char *keepText(Tree *tree, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return g_string_chunk_insert_const(tree->strings, text);
}

Name *nameOf(Tree *tree, Token token) {
    const char *text = g_string_append_len(g_string_truncate(tree->scratch, 0), token.start, token.length)->str;
    Name *name = g_hash_table_lookup(tree->names, text);
    if (name) return name;
    name = g_new0(Name, 1);
    name->text = g_string_chunk_insert(tree->strings, text);
    name->known = knownAs(text);
    g_hash_table_insert(tree->names, (char *)name->text, name);
    return name;
}

void addProblem(Tree *tree, const char *path, const char *reason) {
    g_ptr_array_add(tree->problems, (char *)keepText(tree, "%s: %s", path, reason));
}

static File *refuse(Tree *tree, const char *path, const char *reason) {
    addProblem(tree, path, reason);
    return NULL;
}

static void readInclude(Tree *tree, File *file, const Unit *unit, int hash, bool isConditional) {
    const Token first = pieceAt(unit, hash + 2)->token;
    int last = hash + 2;
    while (isToken(first, "<") && pieceAt(unit, last)->token.kind != TOKEN_END && !isAt(unit, last, ">")) last++;
    const Token end = pieceAt(unit, last)->token;
    const bool isPlain = first.kind == TOKEN_STRING ? first.length > 2 : isToken(end, ">") && last > hash + 2;
    const int length = isPlain ? (int)(end.start + end.length - first.start) - 2 : 0;
    const Include include = {.piece = hash,
                             .header = keepText(tree, "%.*s", length, isPlain ? first.start + 1 : ""),
                             .isQuoted = !isToken(first, "<"),
                             .isConditional = isConditional,
                             .isInBraces = pieceAt(unit, hash)->braceDepth > 0};
    g_array_append_val(file->includes, include);
}

/* Notes the includes, the macros, and how often each name is used. */
static void survey(Tree *tree, File *file, const Unit *unit) {
    int conditions = 0, guards = 0;
    for (int i = 0; i < (int)unit->pieces->len; i++) {
        const Token token = pieceAt(unit, i)->token;
        if (token.kind == TOKEN_NAME) {
            Name *name = nameOf(tree, token);
            name->uses++;
            if (!name->macroFile && isAt(unit, i - 1, "define")) name->macroFile = file;
            if (!file->namesSeen && isAmong(unit, i, "__global__ __device__ __shared__"))
                file->namesSeen = DIALECT_CUDA;
            if (name->known->declaredBy == DIALECT_HIP && g_str_has_prefix(name->text, "hip"))
                file->namesSeen = DIALECT_HIP;
            const bool isCudas = name->known->declaredBy && g_str_has_prefix(name->text, "cuda");
            file->reachesCudaNames |= isCudas;
            if (!file->namesSeen && isCudas) file->namesSeen = DIALECT_CUDA;
        }
        if (!token.startsDirective) continue;
        if (isAt(unit, i + 1, "include")) readInclude(tree, file, unit, i, conditions > guards);
        if (conditions == 0) guards = isAt(unit, i + 1, "ifndef") && isAt(unit, i + 5, "define") && file->isHeader;
        if (isAmong(unit, i + 1, "if ifdef ifndef")) conditions++;
        if (isAt(unit, i + 1, "endif") && conditions > 0) conditions--;
    }
}

/* Takes `text`. */
static File *addFile(Tree *tree, const char *path, const char *realPath, char *text, size_t bytes) {
    g_autofree char *owned = text;
    if (bytes >= 2 && (memcmp(text, "\xFF\xFE", 2) == 0 || memcmp(text, "\xFE\xFF", 2) == 0))
        return refuse(tree, path, "is UTF-16 or UTF-32, which the compilers do not read; save it as UTF-8");
    if (memchr(text, '\0', bytes)) return refuse(tree, path, "is a binary file");
    Unit unit = readWrittenUnit(text, bytes);
    File *file = NULL;
    if (unit.error) {
        refuse(tree, keepText(tree, "%s:%d", path, pieceAt(&unit, (int)unit.pieces->len - 1)->token.line),
               strstr(unit.error, "error: ") + strlen("error: "));
    } else {
        file = g_new0(File, 1);
        file->path = keepText(tree, "%s", path);
        file->realPath = keepText(tree, "%s", realPath);
        file->text = g_steal_pointer(&owned);
        file->bytes = bytes;
        file->isGiven = true;
        file->isHeader = !matchesWhole("(?i).*\\.(" SOURCE_EXTENSIONS ")", path);
        file->includes = g_array_new(FALSE, FALSE, sizeof(Include));
        file->includers = g_ptr_array_new();
        file->definitions = g_hash_table_new(NULL, NULL);
        g_ptr_array_add(tree->files, file);
        g_hash_table_insert(tree->byRealPath, (char *)file->realPath, file);
        survey(tree, file, &unit);
    }
    clearUnit(&unit);
    return file;
}

File *addText(Tree *tree, const char *path, const char *text, size_t bytes) {
    g_autofree char *realPath = g_canonicalize_filename(path, "/");
    return addFile(tree, path, realPath, g_string_free(g_string_new_len(text, (gssize)bytes), FALSE), bytes);
}

/* The first meeting with a file or a folder. */
static bool isNew(Tree *tree, const char *realPath) {
    return !g_hash_table_contains(tree->byRealPath, realPath) &&
           g_hash_table_insert(tree->byRealPath, (char *)keepText(tree, "%s", realPath), NULL);
}

/* Root may write any file, so the mode is asked as well. */
static const char *protectionOf(const char *realPath, const struct stat *status) {
    g_autofree char *folder = g_path_get_dirname(realPath);
    if (!(status->st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) || access(realPath, W_OK) != 0) return "is read-only";
    if (access(folder, W_OK) != 0) return "is in a read-only folder";
    return status->st_nlink > 1 ? "has another hard link" : NULL;
}

static File *readFile(Tree *tree, const char *path, const char *realPath, const struct stat *status) {
    if (!isNew(tree, realPath)) return g_hash_table_lookup(tree->byRealPath, realPath);
    if (!S_ISREG(status->st_mode)) return refuse(tree, path, "is not a regular file");
    if (status->st_size > MAX_SOURCE_BYTES) return refuse(tree, path, "is over 64 MiB");
    char *text = NULL;
    size_t bytes = 0;
    g_autoptr(GError) error = NULL;
    if (!g_file_get_contents(realPath, &text, &bytes, &error)) return refuse(tree, path, error->message);
    File *file = addFile(tree, path, realPath, text, bytes);
    if (file) file->protection = protectionOf(realPath, status);
    return file;
}

File *fileAt(Tree *tree, const char *path) {
    File *file = g_hash_table_lookup(tree->byRealPath, path);
    struct stat status;
    if (file || tree->roots->len == 0 || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) return file;
    g_autofree char *realPath = realpath(path, NULL);
    if (!realPath || g_hash_table_contains(tree->byRealPath, realPath))
        return realPath ? g_hash_table_lookup(tree->byRealPath, realPath) : NULL;
    file = readFile(tree, realPath, realPath, &status);
    if (file) file->isGiven = false;
    return file;
}

static int compareNames(const void *a, const void *b) { return strcmp(*(char *const *)b, *(char *const *)a); }

/* Adds the entries so that they come off the stack in order. Hidden ones, such as .git, are left out. */
static void listFolder(Tree *tree, const char *path, GPtrArray *stack) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GDir) folder = g_dir_open(path, 0, &error);
    if (!folder) refuse(tree, path, error->message);
    const guint first = stack->len;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        if (*name != '.')
            g_ptr_array_add(stack, strcmp(path, ".") == 0 ? g_strdup(name) : g_build_filename(path, name, NULL));
    if (stack->len > first) qsort(stack->pdata + first, stack->len - first, sizeof(char *), compareNames);
}

static void visitPath(Tree *tree, const char *path, bool isNamed, GPtrArray *stack) {
    const bool isWanted = isNamed || matchesWhole("(?i).*\\.(" SOURCE_EXTENSIONS "|" HEADER_EXTENSIONS ")", path);
    struct stat status;
    if (stat(path, &status) != 0) {
        if (isWanted || errno == EACCES || errno == ENAMETOOLONG) refuse(tree, path, g_strerror(errno));
        return;
    }
    if (!isWanted && !S_ISDIR(status.st_mode)) return;
    g_autofree char *realPath = realpath(path, NULL);
    if (!realPath) refuse(tree, path, g_strerror(errno));
    else if (!S_ISDIR(status.st_mode)) readFile(tree, path, realPath, &status);
    else if (isNew(tree, realPath)) listFolder(tree, path, stack);
    if (realPath && isNamed) g_ptr_array_add(tree->roots, g_steal_pointer(&realPath));
}

/* Links come last, so that a file that has two names is reported by its own. */
void addPaths(Tree *tree, char *const *paths) {
    g_autoptr(GPtrArray) stack = g_ptr_array_new(), links = g_ptr_array_new_with_free_func(g_free);
    for (guint linksDone = 0; *paths || stack->len > 0 || linksDone < links->len;) {
        if (stack->len > 0) {
            g_autofree char *path = g_ptr_array_remove_index(stack, stack->len - 1);
            if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) g_ptr_array_add(links, g_steal_pointer(&path));
            else visitPath(tree, path, false, stack);
        } else if (*paths) {
            visitPath(tree, *paths++, true, stack);
        } else {
            visitPath(tree, g_ptr_array_index(links, linksDone++), false, stack);
        }
    }
}
