#include "process.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>

bool isVerbose, isDryRun;
static char *folder;
static volatile sig_atomic_t interruption;

/* LeakSanitizer asks this. */
int __lsan_is_turned_off(void) { return 1; }

Words *newWords(void) { return g_ptr_array_new_null_terminated(0, NULL, TRUE); }

void addList(Words *words, const char *const *list) {
    for (; *list; list++) g_ptr_array_add(words, (char *)*list);
}

void addWords(Words *words, const Words *more) { g_ptr_array_extend(words, (Words *)more, NULL, NULL); }

bool hasWord(const Words *words, const char *word) {
    return g_ptr_array_find_with_equal_func((Words *)words, word, g_str_equal, NULL);
}

void fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "ambicc: error: %s\n", g_strdup_vprintf(format, arguments));
    va_end(arguments);
    exit(EXIT_FAILURE);
}

static void show(const Words *command) {
    for (guint i = 0; i < command->len; i++) {
        const char *word = wordAt(command, i);
        const bool isPlain = g_regex_match_simple("^[-\\w+=,./:@]+$", word, G_REGEX_RAW, 0);
        fprintf(stderr, "%s%c", isPlain ? word : g_shell_quote(word), i + 1 < command->len ? ' ' : '\n');
    }
}

int runProgram(Words *command, char **output, char **errors) {
    if (isVerbose) show(command);
    if (errors) *errors = "";
    if (isDryRun && !output) return 0;
    GError *error = NULL;
    int status = 0;
    /* Open descriptors stay open, because make passes its job server in them. */
    const GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN;
    if (!g_spawn_sync(NULL, (char **)command->pdata, NULL, flags, NULL, NULL, output, errors, &status, &error))
        fail("%s", error->message);
    if (interruption) exit(128 + interruption);
    if (WIFSIGNALED(status)) fail("%s ended with signal %d", wordAt(command, 0), WTERMSIG(status));
    return WEXITSTATUS(status);
}

static int removeEntry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

static void removeFolder(void) { nftw(folder, removeEntry, 16, FTW_DEPTH | FTW_PHYS); }
static void noteInterruption(int number) { interruption = number; }

char *temporaryPath(const char *name) {
    static int count;
    if (!folder) {
        GError *error = NULL;
        folder = g_dir_make_tmp("ambicc-XXXXXX", &error);
        if (!folder) fail("%s", error->message);
        atexit(removeFolder);
        signal(SIGINT, noteInterruption);
        signal(SIGTERM, noteInterruption);
    }
    return g_strdup_printf("%s/%d-%s", folder, ++count, name);
}

void writeFile(const char *path, const char *text, size_t bytes) {
    GError *error = NULL;
    if (!g_file_set_contents_full(path, text, (gssize)bytes, G_FILE_SET_CONTENTS_NONE, 0666, &error))
        fail("%s", error->message);
}
