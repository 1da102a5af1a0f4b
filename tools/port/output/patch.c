#include "patch.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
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
