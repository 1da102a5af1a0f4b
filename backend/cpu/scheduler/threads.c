#include "threads.h"

#include <dlfcn.h>
#include <errno.h>
#include <fenv.h>
#include <link.h>
#include <pthread.h>
#include <time.h>

#include "fault.h"

enum { IDLE_SECONDS = 10, STACK_BYTES = 8 << 20 };

typedef struct Thread {
    struct Thread *nextIdle;
    void (*function)(void *data); /* NULL while it is idle */
    void *data;
    pthread_cond_t wanted;
} Thread;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Thread *idle; /* the latest first, whose caches are warmest */
static pthread_attr_t attributes;

/* False if none came in time. */
static bool awaitWork(Thread *self) {
    struct timespec deadline;
    clock_gettime(CLOCK_REALTIME, &deadline);
    deadline.tv_sec += IDLE_SECONDS;
    pthread_mutex_lock(&lock);
    self->function = NULL;
    self->nextIdle = idle;
    idle = self;
    while (!self->function && pthread_cond_timedwait(&self->wanted, &lock, &deadline) != ETIMEDOUT) {}
    const bool isWanted = self->function != NULL;
    if (!isWanted) {
        Thread **link = &idle;
        while (*link && *link != self) link = &(*link)->nextIdle;
        *link = self->nextIdle;
    }
    pthread_mutex_unlock(&lock);
    return isWanted;
}

static void *serve(void *thread) {
    Thread *self = thread;
    fesetenv(FE_DFL_ENV);
    do self->function(self->data);
    while (awaitWork(self));
    pthread_cond_destroy(&self->wanted);
    free(self);
    return NULL;
}

static int addThreadLocalBytes(struct dl_phdr_info *module, size_t size, void *total) {
    (void)size;
    for (int i = 0; i < module->dlpi_phnum; i++)
        if (module->dlpi_phdr[i].p_type == PT_TLS) *(size_t *)total += module->dlpi_phdr[i].p_memsz;
    return 0;
}

/* The threads run this file's code until the process ends, so the library that holds it must stay loaded. */
static void pinLibrary(void) {
    Dl_info library;
    if (dladdr(&idle, &library)) (void)dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

static void prepare(void) {
    /* glibc takes thread-local variables out of the stack, and in a build without ambicc each __shared__ is one. */
    size_t stackBytes = STACK_BYTES;
    dl_iterate_phdr(addThreadLocalBytes, &stackBytes);
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, stackBytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_atfork(NULL, NULL, ambiFaultForkedChild);
    pinLibrary();
}

static bool createThread(void (*function)(void *data), void *data) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, prepare);
    Thread *thread = malloc(sizeof *thread);
    if (!thread) return false;
    *thread = (Thread){.function = function, .data = data, .wanted = PTHREAD_COND_INITIALIZER};
    pthread_t unused;
    if (pthread_create(&unused, &attributes, serve, thread) == 0) return true;
    free(thread);
    return false;
}

bool ambiRunInThread(void (*function)(void *data), void *data) {
    pthread_mutex_lock(&lock);
    Thread *thread = idle;
    if (thread) {
        idle = thread->nextIdle;
        thread->function = function;
        thread->data = data;
        pthread_cond_signal(&thread->wanted);
    }
    pthread_mutex_unlock(&lock);
    return thread || createThread(function, data);
}
