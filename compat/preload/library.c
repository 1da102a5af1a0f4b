#include "library.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

static const char cublas[] = "libcublas";

/* Python's wheels may add a hash to the name. */
static bool isNamed(const struct dl_phdr_info *object, const char *prefix) {
    return strncmp(basename(object->dlpi_name), prefix, strlen(prefix)) == 0;
}

typedef struct {
    const char *prefix;
    int toSkip;
    char path[PATH_MAX];
} PathSearch;

static int copyPath(struct dl_phdr_info *object, size_t size, void *context) {
    (void)size;
    PathSearch *search = context;
    if (!isNamed(object, search->prefix) || search->toSkip-- > 0) return false;
    snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
    return true;
}

bool isCublasLoaded(void) { return dl_iterate_phdr(copyPath, &(PathSearch){.prefix = cublas}); }

static int holdsAddress(struct dl_phdr_info *object, size_t size, void *address) {
    (void)size;
    if (!isNamed(object, cublas)) return false;
    for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++) {
        const uintptr_t offset = (uintptr_t)address - object->dlpi_addr - segment->p_vaddr;
        if (segment->p_type == PT_LOAD && offset < segment->p_memsz) return true;
    }
    return false;
}

bool isInCublas(const void *address) { return dl_iterate_phdr(holdsAddress, (void *)address); }

static void *lookUp(void *scope, const RealFunction *function, Version version) {
    if (version == UNVERSIONED) return dlsym(scope, function->name);
    char tag[NAME_MAX];
    snprintf(tag, sizeof tag, "%s.so.%d", function->library, version == VERSION_12 ? 12 : 13);
    return dlvsym(scope, function->name, tag);
}

/* RTLD_NEXT misses a library that was loaded with RTLD_LOCAL, as Python's extensions are. The loader's list is locked
 * while it is walked, so each library is opened between walks. */
static void *searchLoadedLibraries(const RealFunction *function, Version version) {
    for (int index = 0;; index++) {
        PathSearch search = {.prefix = function->library, .toSkip = index};
        if (!dl_iterate_phdr(copyPath, &search)) return NULL;
        void *library = dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD);
        if (!library) continue;
        void *found = lookUp(library, function, version);
        if (found) return found;
        dlclose(library);
    }
}

void *findReal(RealFunction *function, Version version) {
    void *found = function->found[version];
    if (found) return found;
    found = lookUp(RTLD_NEXT, function, version);
    if (!found) found = searchLoadedLibraries(function, version);
    (void)dlerror(); /* a miss on the way is not the program's error */
    function->found[version] = found;
    return found;
}
