/* Two copies of the runtime share no symbol, so each leaves a mark that any can see: a named page in the process's map.
 */
#include "twins.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char markName[] = "ambi-cpu-runtime";
static void *mark = MAP_FAILED;

static bool isMarked(void) {
    FILE *map = fopen("/proc/self/maps", "re");
    if (!map) return false;
    char *line = NULL;
    size_t room = 0;
    bool isFound = false;
    while (!isFound && getline(&line, &room, map) > 0) isFound = strstr(line, "/memfd:") && strstr(line, markName);
    free(line);
    fclose(map);
    return isFound;
}

void ambiWarnOfSecondRuntime(void) {
    if (isMarked())
        fputs("ambi: this process has started a second copy of the CPU runtime, whose streams do not wait for the "
              "first's. Link each library with ambicc or through CMake, and leave ambi's symbols visible. With the "
              "checker, load the libraries with RTLD_GLOBAL.\n",
              stderr);
    const int file = memfd_create(markName, MFD_CLOEXEC);
    if (file < 0) return;
    mark = mmap(NULL, 1, PROT_NONE, MAP_PRIVATE, file, 0);
    close(file);
}

/* A library that holds the runtime may be unloaded, and loaded again. */
__attribute__((destructor)) static void removeMark(void) {
    if (mark != MAP_FAILED) munmap(mark, 1);
}
