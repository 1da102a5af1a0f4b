#include "shared_files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

ambiError_t ambiCreateSharedFile(const char *call, ambiSharedFile *shared) {
    struct stat status;
    const int file = memfd_create("ambi", MFD_CLOEXEC);
    if (file < 0 || ftruncate(file, (off_t)(shared->offset + shared->bytes)) != 0 || fstat(file, &status) != 0) {
        const ambiError_t failure = ambiFail(ambiErrorMemoryAllocation, "%s: %s", call, strerror(errno));
        if (file >= 0) close(file);
        return failure;
    }
    shared->process = getpid();
    shared->file = file;
    shared->inode = status.st_ino;
    return ambiSuccess;
}

static ambiError_t refuseStale(const char *call) {
    return ambiFail(ambiErrorInvalidResourceHandle,
                    "%s: the handle's owner has freed it, has ended, or is another user's", call);
}

ambiError_t ambiMapSharedFile(const char *call, char **pages, ambiSharedFile *shared, const void *handle,
                              ambiSharedKind kind) {
    memcpy(shared, handle, sizeof *shared);
    if (shared->kind != kind) return ambiFail(ambiErrorInvalidValue, "%s: that is no handle of this kind", call);
    if (shared->process == getpid())
        return ambiFail(ambiErrorDeviceUninitialized, "%s: a process cannot open its own handle", call);
    char path[sizeof "/proc/-2147483648/fd/-2147483648"];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", shared->process, shared->file);
    struct stat status;
    const size_t fileBytes = shared->offset + shared->bytes;
    if (stat(path, &status) != 0 || status.st_ino != shared->inode || (size_t)status.st_size < fileBytes)
        return refuseStale(call);
    const int file = open(path, O_RDWR | O_CLOEXEC);
    if (file < 0) return refuseStale(call);
    *pages = mmap(NULL, fileBytes, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    return *pages == MAP_FAILED ? ambiRecordFailure(ambiErrorMemoryAllocation, call) : ambiSuccess;
}
