/* For LD_PRELOAD. With STOP_AT="rename 2 9", the program gets signal 9 just before its second rename. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void countCall(const char *function) {
    static long calls;
    const char *plan = getenv("STOP_AT");
    if (!plan || strncmp(plan, function, strlen(function)) != 0) return;
    char *signalNumber = NULL;
    if (++calls == strtol(plan + strlen(function), &signalNumber, 10)) raise((int)strtol(signalNumber, NULL, 10));
}

int rename(const char *old, const char *new) {
    countCall("rename");
    return renameat(AT_FDCWD, old, AT_FDCWD, new);
}

int fsync(int fd) {
    countCall("fsync");
    return fdatasync(fd);
}
