#include "handles.h"

#include <pthread.h>
#include <search.h>
#include <string.h>

typedef struct {
    const char *kind;
    _Alignas(max_align_t) char object[];
} Header;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *objects;

static int compareAddresses(const void *a, const void *b) {
    return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static Header *headerOf(const void *object) { return (Header *)((const char *)object - offsetof(Header, object)); }

void *ambiCreateObject(const char *kind, size_t bytes) {
    Header *header = calloc(1, sizeof *header + bytes);
    if (!header) return NULL;
    header->kind = kind;
    pthread_mutex_lock(&lock);
    const bool listed = tsearch(header->object, &objects, compareAddresses) != NULL;
    pthread_mutex_unlock(&lock);
    if (listed) return header->object;
    free(header);
    return NULL;
}

void ambiDestroyObject(void *object) {
    pthread_mutex_lock(&lock);
    tdelete(object, &objects, compareAddresses);
    pthread_mutex_unlock(&lock);
    free(headerOf(object));
}

bool ambiIsObject(const char *kind, const void *object) {
    pthread_mutex_lock(&lock);
    const bool found = tfind(object, &objects, compareAddresses) && strcmp(headerOf(object)->kind, kind) == 0;
    pthread_mutex_unlock(&lock);
    return found;
}

ambiError_t ambiCheckObject(const char *call, const char *kind, const void *object) {
    if (ambiIsObject(kind, object)) return ambiSuccess;
    return ambiFail(ambiErrorInvalidValue, "%s: the %s was destroyed or never created", call, kind);
}
