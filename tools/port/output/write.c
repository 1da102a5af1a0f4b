/* The new texts first go to hidden drafts beside their files, which is the part that is slow and can fail. A journal
 * then lists the files, the drafts are renamed over them, and the journal is removed. Signals wait meanwhile. After
 * SIGKILL or a power cut, either no file has changed, or the journal lets the next run make the remaining renames.
 *
 * The journal lies beside the first file. For each file it holds the SHA-256 of the old text in hexadecimal, the
 * real path, and a zero byte. */
#include "write.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "line.h"

enum { CHECKSUM_DIGITS = 64 };

/* Named by a hash, since the file's own name may be as long as a name can be. */
static char *pathBeside(const char *path, const char *extension) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(path);
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    return g_strdup_printf("%s/.ambi-port.%.16s.%s", folder, hash, extension);
}

static char *draftOf(const char *path) { return pathBeside(path, "draft"); }
static char *journalOf(const char *path) { return pathBeside(path, "journal"); }

static char *checksumOf(const File *file) {
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, file->text, (gssize)file->bytes);
}

/* Only root may give a file away, but others may keep its group. A new owner clears the special bits, so the mode
 * comes last. */
static bool copyPermissions(int descriptor, const struct stat *model) {
    const bool hasOwner = fchown(descriptor, model->st_uid, model->st_gid) == 0;
    const bool hasGroup = hasOwner || fchown(descriptor, (uid_t)-1, model->st_gid) == 0;
    return fchmod(descriptor, model->st_mode & (hasOwner && hasGroup ? ALLPERMS : ACCESSPERMS)) == 0;
}

/* The new file is like `modelPath` in owner and mode. False, with errno set, if it is not whole and on the disk. */
static bool writeNewFile(const char *path, const GString *text, const char *modelPath) {
    struct stat model;
    unlink(path); /* what a killed run left */
    const int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, S_IRUSR | S_IWUSR);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "w");
    if (!file) return false;
    const bool isWhole = fwrite(text->str, 1, text->len, file) == text->len && fflush(file) == 0 &&
                         stat(modelPath, &model) == 0 && copyPermissions(descriptor, &model) && fsync(descriptor) == 0;
    return fclose(file) == 0 && isWhole;
}

static sigset_t holdSignals(void) {
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

static bool isAskedToStop(void) {
    sigset_t pending;
    sigpending(&pending);
    return sigismember(&pending, SIGINT) || sigismember(&pending, SIGTERM) || sigismember(&pending, SIGHUP);
}

static bool giveUp(Tree *tree, const File *file, const char *reason) {
    addProblem(tree, file->path, keepText(tree, "%s; no file is converted", reason));
    return false;
}

static bool writeDrafts(Tree *tree, const GPtrArray *changed, const char *journalPath) {
    g_autoptr(GString) journal = g_string_new(NULL);
    const File *file = NULL;
    for (guint i = 0; i < changed->len; i++) {
        const Conversion *conversion = changed->pdata[i];
        file = conversion->file;
        g_autofree char *draft = draftOf(file->realPath), *checksum = checksumOf(file);
        if (!writeNewFile(draft, conversion->text, file->realPath)) return giveUp(tree, file, g_strerror(errno));
        if (isAskedToStop()) return giveUp(tree, file, "interrupted");
        g_string_append_printf(journal, "%s%s%c", checksum, file->realPath, '\0');
    }
    /* A journal must be whole or absent. */
    g_autofree char *draft = pathBeside(journalPath, "draft");
    if (file && writeNewFile(draft, journal, file->realPath) && rename(draft, journalPath) == 0) return true;
    const int cause = errno;
    unlink(draft);
    return file && giveUp(tree, file, g_strerror(cause));
}

static bool renameDraft(Tree *tree, const File *file) {
    g_autofree char *draft = draftOf(file->realPath);
    if (rename(draft, file->realPath) == 0) return true;
    addProblem(tree, file->path, keepText(tree, "%s; run --write again to convert it", g_strerror(errno)));
    return false;
}

void writeConversions(Tree *tree, const GArray *conversions) {
    g_autoptr(GPtrArray) changed = g_ptr_array_new();
    for (guint i = 0; i < conversions->len; i++)
        if (g_array_index(conversions, Conversion, i).text)
            g_ptr_array_add(changed, &g_array_index(conversions, Conversion, i));

    guint renamed = 0;
    if (changed->len > 0) {
        signal(SIGXFSZ, SIG_IGN); /* so that a limit on files' sizes is an error like any other */
        const sigset_t before = holdSignals();
        g_autofree char *journal = journalOf(((Conversion *)changed->pdata[0])->file->realPath);
        const bool isDrafted = writeDrafts(tree, changed, journal);
        for (guint i = 0; i < changed->len; i++) {
            const File *file = ((Conversion *)changed->pdata[i])->file;
            g_autofree char *draft = draftOf(file->realPath);
            if (isDrafted) renamed += renameDraft(tree, file);
            else unlink(draft);
        }
        if (renamed == changed->len) unlink(journal);
        sigprocmask(SIG_SETMASK, &before, NULL);
    }
    fprintf(stderr, "ambi-port: converted %u file%s\n", renamed, renamed == 1 ? "" : "s");
}

/* False if the entry's draft still waits. */
static bool finishEntry(Tree *tree, const char *entry, guint *renamed) {
    const char *path = entry + strnlen(entry, CHECKSUM_DIGITS);
    g_autofree char *draft = draftOf(path);
    if (!g_file_test(draft, G_FILE_TEST_EXISTS)) return true;
    const File *file = g_hash_table_lookup(tree->byRealPath, path);
    if (!file || !file->isInside) {
        addProblem(tree, path, "an interrupted --write has yet to convert it; add it to the paths");
        return false;
    }
    g_autofree char *checksum = checksumOf(file);
    if (strncmp(entry, checksum, CHECKSUM_DIGITS) != 0) { /* the user's edit outranks the draft */
        printLine(stderr, "%s: note: the file has changed since a --write was interrupted", file->path);
        return unlink(draft) == 0;
    }
    const bool isDone = renameDraft(tree, file);
    *renamed += isDone;
    return isDone;
}

Recovery finishInterruptedWrite(Tree *tree) {
    guint renamed = 0;
    bool isStuck = false;
    for (guint i = 0; i < tree->files->len; i++) {
        g_autofree char *path = journalOf(fileOf(tree->files, i)->realPath), *journal = NULL;
        size_t bytes = 0;
        if (!fileOf(tree->files, i)->isInside || !g_file_get_contents(path, &journal, &bytes, NULL)) continue;
        const sigset_t before = holdSignals();
        bool isFinished = true;
        for (const char *entry = journal; entry < journal + bytes; entry += strlen(entry) + 1)
            isFinished &= finishEntry(tree, entry, &renamed);
        if (isFinished) unlink(path);
        isStuck |= !isFinished;
        sigprocmask(SIG_SETMASK, &before, NULL);
    }
    if (isStuck) return STILL_INTERRUPTED;
    if (renamed) fprintf(stderr, "ambi-port: finished an interrupted --write\n");
    return renamed ? FILES_CHANGED : NOTHING_TO_FINISH;
}
