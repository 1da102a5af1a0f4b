#include "outputs.h"

#include <stdlib.h>
#include <sys/stat.h>

const char *withExtension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.'), *slash = strrchr(path, '/');
    const bool hasExtension = dot && (!slash || dot > slash);
    return g_strconcat(hasExtension ? g_strndup(path, (size_t)(dot - path)) : path, extension, NULL);
}

const char *outputNamed(const Options *options, const char *name) {
    if (options->output) return options->output;
    return options->outputFolder ? g_build_filename(options->outputFolder, name, NULL) : name;
}

const char *linkedOutput(const Options *options) {
    switch (options->goal) {
    case GOAL_DEVICE_LINK: return outputNamed(options, "a_dlink.o");
    case GOAL_ARCHIVE: return outputNamed(options, "a.a");
    default: return outputNamed(options, "a.out");
    }
}

const char *dependencyOutput(const Options *options, const char *target) {
    if (options->dependencyFile) return options->dependencyFile;
    const bool comesWithObject = hasWord(options->dependencies, "-MD") || hasWord(options->dependencies, "-MMD");
    return comesWithObject ? withExtension(target, ".d") : NULL;
}

static bool isRegularFile(const char *path, struct stat *status) {
    return path && stat(path, status) == 0 && S_ISREG(status->st_mode);
}

void refuseOverwriting(const char *output, const Words *files) {
    struct stat written, read;
    if (!isRegularFile(output, &written)) return;
    for (guint i = 0; i < files->len; i++)
        if (isRegularFile(wordAt(files, i), &read) && read.st_dev == written.st_dev && read.st_ino == written.st_ino)
            fail("the output %s would overwrite %s", output, wordAt(files, i));
}

void refuseOverwritingSource(const char *output, const Words *files) {
    struct stat written;
    refuseOverwriting(output, files);
    if (!isRegularFile(output, &written) || written.st_size == 0) return;
    const char *resolved = realpath(output, NULL);
    if (resolved && matches("(?i)\\.(c|cc|cpp|cxx|c\\+\\+|cu|hip|h|hh|hpp|hxx|cuh|inl|inc)$", resolved))
        fail("the output %s would overwrite the source file %s", output, resolved);
}
