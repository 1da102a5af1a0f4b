#include "replace_file.h"

#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool writeAndClose(FILE *file, const char *bytes, size_t length, bool syncs) {
    if (!file) return false;
    const bool written =
        fwrite(bytes, 1, length, file) == length && fflush(file) == 0 && (!syncs || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

/* Signals wait, so that none leaves the draft behind. */
static bool renameDraftOver(const char *path, const char *bytes, size_t length) {
    char *draft = NULL;
    if (asprintf(&draft, "%s.%d", path, (int)getpid()) < 0) return false;
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    FILE *file = fopen(draft, "wx");
    const bool opened = file != NULL;
    const bool saved = writeAndClose(file, bytes, length, true) && rename(draft, path) == 0;
    if (!saved && opened) remove(draft);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    free(draft);
    return saved;
}

bool replaceFile(const char *path, const char *bytes, size_t length) {
    struct stat status;
    const bool isDeviceOrPipe = stat(path, &status) == 0 && !S_ISREG(status.st_mode);
    char *target = realpath(path, NULL); /* a symbolic link stays one */
    const bool saved = isDeviceOrPipe ? writeAndClose(fopen(path, "w"), bytes, length, false)
                                      : renameDraftOver(target ? target : path, bytes, length);
    if (!saved) warn("%s", path);
    free(target);
    return saved;
}
