#include "support.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void *ambiReserve(size_t bytes) {
    void *start = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start != MAP_FAILED) return start;
    fprintf(stderr,
            "ambi check: cannot reserve %zu GiB of addresses; lift ulimit -v, and let vm.overcommit_memory be 0 or 1\n",
            bytes >> 30);
    _Exit(EXIT_FAILURE);
}

void *ambiOrStop(void *allocated) {
    if (allocated) return allocated;
    fprintf(stderr, "ambi check: out of memory for the checker's records\n");
    _Exit(EXIT_FAILURE);
}
