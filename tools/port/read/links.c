/* The graph of includes, with no include path to go by, and each file's dialect. */
#include "source/generated/dialect_headers.h"
#include "source/unsupported.h"
#include "tree.h"

bool isSystemHeader(const char *header) {
    return matchesWhole("[a-z_]+|(sys|linux|arpa|netinet|bits)/.*|(assert|complex|ctype|dirent|dlfcn|errno|fcntl|fenv|"
                        "float|getopt|glob|inttypes|libgen|limits|locale|malloc|math|memory|mpi|omp|pthread|sched|"
                        "semaphore|setjmp|signal|std\\w+|strings?|time|unistd|wchar|[Ww]indows|\\w*intrin)\\.h",
                        header);
}

Dialect dialectOfHeader(const char *header) {
    if (matchesWhole(HIP_HEADERS, header)) return DIALECT_HIP;
    if (matchesWhole(CUDA_HEADERS, header)) return DIALECT_CUDA;
    return matchesWhole(AMBI_HEADERS, header) ? DIALECT_AMBI : DIALECT_NONE;
}

/* Keyed by each folder above a file, with each end of its path: /a/b/c.h gives "/a\nc.h", "/a\nb/c.h" and so on. */
static GHashTable *indexFiles(const Tree *tree) {
    enum { MAX_FOLDERS_IN_HEADER = 8 };
    GHashTable *index = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = tree->files->len; i-- > 0;) {
        const char *path = fileOf(tree->files, i)->realPath, *end = path + strlen(path);
        for (int folders = 0; folders <= MAX_FOLDERS_IN_HEADER && (end = memrchr(path, '/', end - path)); folders++)
            for (const char *above = path; above && above <= end; above = strchr(above + 1, '/'))
                g_hash_table_insert(index, g_strdup_printf("%.*s\n%s", (int)(above - path), path, end + 1),
                                    fileOf(tree->files, i));
    }
    return index;
}

/* Beside the includer, or else the nearest file whose path ends so. */
static File *findHeader(Tree *tree, GHashTable *index, const File *from, const Include *include) {
    const char *header = include->header, *path = from->realPath;
    g_autofree char *folder = g_path_get_dirname(path), *beside = g_canonicalize_filename(header, folder);
    File *found = *header && include->isQuoted ? fileAt(tree, beside) : NULL;
    if (found || knownAs(header)->declaredBy || (!include->isQuoted && isSystemHeader(header))) return found;
    for (const char *end = path + strlen(path); !found && (end = memrchr(path, '/', end - path));) {
        g_autofree char *key = g_strdup_printf("%.*s\n%s", (int)(end - path), path, header);
        found = g_hash_table_lookup(index, key);
    }
    return found;
}

static void orderFiles(Tree *tree) {
    typedef struct {
        File *file;
        guint next;
    } Step;
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Step));
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    const unsigned visit = ++tree->visit;
    for (guint i = 0; i < 2 * tree->files->len; i++) { /* from the sources first, as a compiler would go */
        File *next = fileOf(tree->files, i % tree->files->len);
        if (i < tree->files->len && next->isHeader) continue;
        do {
            if (next && next->visit != visit) {
                next->visit = visit;
                g_array_append_vals(stack, &(Step){next, 0}, 1);
            }
            if (stack->len == 0) break;
            Step *step = &g_array_index(stack, Step, stack->len - 1);
            const bool isDone = step->next == step->file->includes->len;
            next = isDone ? NULL : includeOf(step->file, step->next++)->file;
            if (!isDone) continue;
            step->file->number = (int)ordered->len;
            g_ptr_array_add(ordered, step->file);
            g_array_set_size(stack, stack->len - 1);
        } while (stack->len > 0);
    }
    for (guint i = 0; i < ordered->len; i++) tree->files->pdata[i] = ordered->pdata[i];
}

static void gatherHeaders(File *file) {
    for (guint i = 0; i < file->includes->len; i++) {
        const Include *include = includeOf(file, i);
        const Dialect own = include->file ? DIALECT_NONE : dialectOfHeader(include->header);
        file->allHeaders |= include->file ? include->file->allHeaders : own;
        file->reachesCudaNames |= include->file && include->file->reachesCudaNames;
        if (!include->isConditional) file->firmHeaders |= include->file ? include->file->firmHeaders : own;
    }
}

/* In ambicc's order. Of a file that includes either vendor's header under an #if, the extension decides. */
static Dialect chooseDialect(const File *file) {
    if (file->firmHeaders & DIALECT_HIP) return DIALECT_HIP;
    if (file->firmHeaders & DIALECT_CUDA) return DIALECT_CUDA;
    if (file->firmHeaders) return DIALECT_AMBI;
    for (guint i = 0; i < file->includers->len; i++)
        if (fileOf(file->includers, i)->dialect) return fileOf(file->includers, i)->dialect;
    /* nvcc includes its header by itself, so source for both vendors may name only HIP's. */
    if (matchesWhole("(?i).*\\.cu", file->path) && file->reachesCudaNames) return DIALECT_CUDA;
    if (matchesWhole("(?i).*\\.hip", file->path) || file->allHeaders == DIALECT_HIP) return DIALECT_HIP;
    if (file->allHeaders) return file->allHeaders & DIALECT_CUDA ? DIALECT_CUDA : DIALECT_AMBI;
    return matchesWhole("(?i).*\\.cu", file->path) ? DIALECT_CUDA : file->namesSeen;
}

static bool isUnderRoot(GHashTable *roots, const char *path) {
    g_autofree char *above = g_strdup(path);
    for (char *slash; !g_hash_table_contains(roots, above); *slash = '\0')
        if (!(slash = strrchr(above, '/'))) return g_hash_table_contains(roots, "/");
    return true;
}

void linkTree(Tree *tree) {
    g_autoptr(GHashTable) index = indexFiles(tree), roots = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < tree->roots->len; i++) g_hash_table_add(roots, tree->roots->pdata[i]);
    for (guint i = 0; i < tree->files->len; i++) { /* which grows */
        File *file = fileOf(tree->files, i);
        file->isInside = tree->roots->len == 0 || isUnderRoot(roots, file->realPath);
        file->isGiven |= file->isInside;
        for (guint j = 0; j < file->includes->len; j++) {
            Include *include = includeOf(file, j);
            include->file = findHeader(tree, index, file, include);
            if (include->file) g_ptr_array_add(include->file->includers, file);
        }
    }
    orderFiles(tree);
    for (guint i = 0; i < tree->files->len; i++) gatherHeaders(fileOf(tree->files, i));
    for (guint i = tree->files->len; i-- > 0;) { /* includers first */
        File *file = fileOf(tree->files, i);
        file->dialect = chooseDialect(file);
        for (guint j = 0; j < file->includes->len; j++)
            if (includeOf(file, j)->file)
                includeOf(file, j)->file->isInBraces |= file->isInBraces || includeOf(file, j)->isInBraces;
    }
}
