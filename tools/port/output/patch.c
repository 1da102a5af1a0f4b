#include "patch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include "line.h"

static bool holds(const char *folder, const char *path) {
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
}

/* patch and git refuse a path that climbs. So this is the current folder if it holds all the paths asked for, and
 * otherwise the deepest that does. */
static char *chooseBase(const Tree *tree) {
    char *base = realpath(".", NULL);
    bool holdsAll = base != NULL;
    for (guint i = 0; holdsAll && i < tree->roots->len; i++) holdsAll = holds(base, tree->roots->pdata[i]);
    if (holdsAll) return base;
    free(base);
    base = g_strdup(tree->roots->pdata[0]);
    for (guint i = 0; i < tree->roots->len; i++)
        while (!holds(base, tree->roots->pdata[i]) || !g_file_test(base, G_FILE_TEST_IS_DIR)) {
            g_autofree char *below = base;
            base = g_path_get_dirname(below);
        }
    printLine(stderr, "ambi-port: apply the patch in %s", base);
    return base;
}

/* Quoted as C does if it needs to be, which both patch and git read. */
static char *labelOf(const char *side, const char *path) {
    g_autofree char *escaped = g_strescape(path, NULL);
    const char *quote = strcmp(escaped, path) != 0 || strchr(path, ' ') ? "\"" : "";
    return g_strconcat("--label=", quote, side, escaped, quote, NULL);
}

static bool printDifference(const Conversion *conversion, const char *base, const char *scratch, GError **error) {
    const char *path = conversion->file->realPath, *relative = path + strlen(base) + (strcmp(base, "/") != 0);
    g_autofree char *before = labelOf("a/", relative), *after = labelOf("b/", relative);
    const char *const command[] = {"diff", "-u", "--text", before, after, path, scratch, NULL};
    int status = 0;
    /* GLib 2.74 does not truncate a file that it writes in place. */
    return truncate(scratch, 0) == 0 &&
           g_file_set_contents_full(scratch, conversion->text->str, (gssize)conversion->text->len,
                                    G_FILE_SET_CONTENTS_NONE, 0600, error) &&
           g_spawn_sync(NULL, (char **)command, NULL, G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN, NULL, NULL,
                        NULL, NULL, &status, error) &&
           ((WIFEXITED(status) && WEXITSTATUS(status) == 1) || g_spawn_check_wait_status(status, error));
}

void printPatch(Tree *tree, const GArray *conversions) {
    g_autofree char *base = NULL, *scratch = NULL;
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < conversions->len && !error; i++) {
        const Conversion *conversion = &g_array_index(conversions, Conversion, i);
        if (!conversion->text) continue;
        if (!base) {
            base = chooseBase(tree);
            const int descriptor = g_file_open_tmp("ambi-port.XXXXXX", &scratch, &error);
            if (descriptor >= 0) g_close(descriptor, NULL);
        }
        if (error || !printDifference(conversion, base, scratch, &error))
            addProblem(tree, conversion->file->path,
                       keepText(tree, "diff failed: %s", error ? error->message : g_strerror(errno)));
    }
    if (scratch) g_unlink(scratch);
}

static bool replaceFile(const char *path, const char *text, size_t bytes, GError **error) {
    struct stat status = {.st_mode = 0600};
    const bool exists = stat(path, &status) == 0;
    if (!g_file_set_contents_full(path, text, (gssize)bytes, G_FILE_SET_CONTENTS_CONSISTENT, status.st_mode & 0777,
                                  error))
        return false;
    /* Only root may give a file away. Doing so clears the special bits, so they come last. */
    if (exists && chown(path, status.st_uid, status.st_gid) == 0) g_chmod(path, status.st_mode & 07777);
    return true;
}

/* A program's files only build if all of them change, so a failure puts back those that have. */
void writeConversions(Tree *tree, const GArray *conversions) {
    const mode_t mask = umask(0);
    g_autoptr(GPtrArray) written = g_ptr_array_new();
    g_autoptr(GError) error = NULL;
    for (guint i = 0; i < conversions->len && !error; i++) {
        const Conversion *conversion = &g_array_index(conversions, Conversion, i);
        if (!conversion->text) continue;
        if (replaceFile(conversion->file->realPath, conversion->text->str, conversion->text->len, &error))
            g_ptr_array_add(written, (File *)conversion->file);
        else addProblem(tree, conversion->file->path, keepText(tree, "%s; no file is converted", error->message));
    }
    for (guint i = 0; error && i < written->len; i++) {
        const File *file = fileOf(written, i);
        if (!replaceFile(file->realPath, file->text, file->bytes, NULL))
            addProblem(tree, file->path, "could not be put back, and stays converted");
    }
    umask(mask);
    if (!error) fprintf(stderr, "ambi-port: converted %u file%s\n", written->len, written->len == 1 ? "" : "s");
}
