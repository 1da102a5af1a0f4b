#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

char *ambiReadWholeFile(const char *path, size_t *bytes) {
    struct stat status;
    if (stat(path, &status) != 0) return NULL;
    errno = EINVAL;
    FILE *file = S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (!file) return NULL;
    char *text = calloc((size_t)status.st_size + 1, 1);
    if (text) *bytes = fread(text, 1, (size_t)status.st_size, file);
    (void)fclose(file);
    return text;
}
