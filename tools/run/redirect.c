/* The library that ambi-run names in LD_AUDIT. When a process asks for HIP's runtime, by any path or search order, it
 * gets the stand-in of the same name that lies beside this file. Processes that do not use HIP load nothing more. */
#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define RUNTIME_NAME "libamdhip64.so"

unsigned la_version(unsigned version) { return version < LAV_CURRENT ? version : LAV_CURRENT; }

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
char *la_objsearch(const char *name, uintptr_t *cookie, unsigned step) {
    (void)cookie;
    static char path[PATH_MAX];
    const char *slash = strrchr(name, '/'), *file = slash ? slash + 1 : name;
    Dl_info self;
    if (step != LA_SER_ORIG || strncmp(file, RUNTIME_NAME, strlen(RUNTIME_NAME)) != 0 || !dladdr(path, &self))
        return (char *)name;

    const char *version = file + strlen(RUNTIME_NAME);
    const long major = *version == '.' ? strtol(version + 1, NULL, 10) : AMBI_RUN_BUILT_FOR_HIP;
    const int folderLength = (int)(strrchr(self.dli_fname, '/') - self.dli_fname);
    snprintf(path, sizeof path, "%.*s/" RUNTIME_NAME ".%ld", folderLength, self.dli_fname, major);
    return path;
}
