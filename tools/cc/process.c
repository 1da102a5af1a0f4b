#include "process.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

bool isVerbose, isDryRun;
static char *folder;
static const char *unfinishedOutput;
static volatile sig_atomic_t interruption; /* the signal's number */
static volatile sig_atomic_t runningGroup; /* the running program leads a process group, with all that it starts */

static int removeEntry(const char *path, const struct stat *status, int kind, struct FTW *walk) {
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

void removeTemporaryFiles(void) {
    enum { OPEN_FOLDERS = 16 };
    if (folder) nftw(folder, removeEntry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void removeUnfinishedOutput(void) {
    struct stat status;
    if (unfinishedOutput && stat(unfinishedOutput, &status) == 0 && S_ISREG(status.st_mode)) remove(unfinishedOutput);
}

static void cleanUp(void) {
    removeUnfinishedOutput();
    removeTemporaryFiles();
    if (!interruption) return;
    signal(interruption, SIG_DFL); /* so that make and the shell see why ambicc ended */
    raise(interruption);
}

static void noteInterruption(int number) {
    interruption = number;
    if (runningGroup) kill(-runningGroup, SIGTERM); /* NOLINT(bugprone-signal-handler): POSIX calls it safe */
}

static void endIfInterrupted(void) {
    if (interruption) exit(EXIT_FAILURE);
}

static void openFolder(void) {
    static const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
    if (folder) return;
    for (size_t i = 0; i < G_N_ELEMENTS(signals); i++)
        if (signal(signals[i], noteInterruption) == SIG_IGN) signal(signals[i], SIG_IGN); /* as under nohup */
    GError *error = NULL;
    folder = g_dir_make_tmp("ambicc-XXXXXX", &error);
    if (!folder) fail("%s", error->message);
    atexit(cleanUp);
}

char *temporaryPath(const char *name) {
    static int count;
    openFolder();
    return g_strdup_printf("%s/%d-%s", folder, ++count, name);
}

bool isTemporary(const char *path) { return folder && g_str_has_prefix(path, folder); }

void setUnfinishedOutput(const char *path) {
    openFolder();
    endIfInterrupted();
    unfinishedOutput = isDryRun ? NULL : path;
}

GString *readFile(const char *path) {
    char *text = NULL;
    size_t bytes = 0;
    GError *error = NULL;
    if (!g_file_get_contents(path, &text, &bytes, &error)) fail("%s", error->message);
    GString *contents = g_string_new_len(text, (gssize)bytes);
    g_free(text);
    return contents;
}

/* Not g_file_set_contents, which either replaces a device or leaves the end of a longer file. */
void writeFile(const char *path, const char *text, size_t bytes) {
    FILE *file = fopen(path, "we");
    const bool isWritten = file && fwrite(text, 1, bytes, file) == bytes;
    if (!file || fclose(file) != 0 || !isWritten) fail("%s: %s", path, g_strerror(errno));
}

const char *writeResponseFile(const Words *words, guint first) {
    GString *text = g_string_new("");
    for (guint i = first; i < words->len; i++) {
        g_string_append_c(text, '"');
        for (const char *letter = wordAt(words, i); *letter; letter++) {
            if (*letter == '"' || *letter == '\\') g_string_append_c(text, '\\');
            g_string_append_c(text, *letter);
        }
        g_string_append(text, "\"\n");
    }
    const char *path = temporaryPath("words");
    writeFile(path, text->str, text->len);
    return path;
}

static void show(const Words *command) {
    for (guint i = 0; i < command->len; i++) {
        const char *word = wordAt(command, i);
        fprintf(stderr, "%s%c", needsNoQuotes(word) ? word : g_shell_quote(word), i + 1 < command->len ? ' ' : '\n');
    }
}

static Words *shortened(Words *command) {
    if (bytesOf(command) <= LONGEST_COMMAND_BYTES) return command;
    const char *program = wordAt(command, 0), *file = writeResponseFile(command, 1);
    Words *brief = newWords();
    if (g_str_has_suffix(program, "nvcc")) ADD(brief, program, "--options-file", file);
    else ADD(brief, program, g_strconcat("@", file, NULL));
    return brief;
}

/* -1, which leaves the stream as it is, for no path. */
static int openToCapture(const char *path) {
    const int file = path ? open(path, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;
    if (path && file < 0) fail("%s: %s", path, g_strerror(errno));
    return file;
}

static void leadGroup(void *unused) {
    (void)unused;
    setpgid(0, 0);
    signal(SIGTTOU, SIG_IGN); /* a group in the background may still write to the terminal */
}

static int awaitGroup(pid_t leader) {
    int status = 0;
    runningGroup = leader;
    if (interruption) kill(-leader, SIGTERM);
    while (waitpid(leader, &status, 0) < 0)
        if (errno != EINTR) fail("cannot wait for the compiler: %s", g_strerror(errno));
    if (interruption) kill(-leader, SIGKILL); /* nothing may live on to write the output later */
    runningGroup = 0;
    return status;
}

int runProgram(Words *command, char **output, char **errors) {
    if (isVerbose) show(command);
    if (errors) *errors = "";
    if (isDryRun && !output) return 0;
    const char *outputPath = output ? temporaryPath("output") : NULL;
    const char *errorsPath = errors ? temporaryPath("errors") : NULL;
    const int outputFile = openToCapture(outputPath), errorsFile = openToCapture(errorsPath);

    /* Open descriptors stay open, because make passes its job server in them. */
    const GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_CHILD_INHERITS_STDIN | G_SPAWN_DO_NOT_REAP_CHILD;
    GError *error = NULL;
    GPid child = 0;
    openFolder();
    endIfInterrupted();
    signal(SIGCHLD, SIG_DFL); /* a caller that ignores it would leave nothing to wait for */
    if (!g_spawn_async_with_fds(NULL, (char **)shortened(command)->pdata, NULL, flags, leadGroup, NULL, &child, -1,
                                outputFile, errorsFile, &error))
        fail("%s", error->message);
    const int status = awaitGroup(child);
    endIfInterrupted();
    if (WIFSIGNALED(status)) fail("%s ended with signal %d", wordAt(command, 0), WTERMSIG(status));

    if (output) close(outputFile), *output = readFile(outputPath)->str;
    if (errors) close(errorsFile), *errors = readFile(errorsPath)->str;
    return WEXITSTATUS(status);
}
