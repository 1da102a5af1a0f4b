/* Loads each extension that its arguments name as Python does, with RTLD_LOCAL, and calls it from several threads. It
 * then starts a thread with a small stack, and a child that ends through exit. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { THREADS = 4 };

/* These return NULL if they fail. */
static void *callExtension(void *extension) {
    bool (*const useCublas)(void) = (bool (*)(void))dlsym(extension, "useCublas");
    return useCublas() ? extension : NULL;
}

static void *idle(void *argument) { return argument; }

static bool runThreads(void *(*work)(void *), void *argument, size_t stackBytes) {
    pthread_t threads[THREADS];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    if (stackBytes) pthread_attr_setstacksize(&attributes, stackBytes);
    for (int i = 0; i < THREADS; i++)
        if (pthread_create(&threads[i], &attributes, work, argument) != 0) return false;
    for (int i = 0; i < THREADS; i++) {
        void *result = NULL;
        if (pthread_join(threads[i], &result) != 0 || !result) return false;
    }
    return true;
}

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        void *extension = dlopen(arguments[i], RTLD_NOW | RTLD_LOCAL);
        if (!extension || !runThreads(callExtension, extension, 0)) return printf("%s failed\n", arguments[i]), 1;
        dlclose(extension);
    }
    if (!runThreads(idle, arguments, 2 * PTHREAD_STACK_MIN)) return puts("a small stack is refused"), 1;

    int status = 0;
    if (fork() == 0) exit(0);
    return wait(&status) < 0 || status != 0 || puts("ok") < 0;
}
