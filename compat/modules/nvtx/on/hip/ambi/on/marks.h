/* Marks go to ROCTx, where it is installed. It is found when the program runs: a linker that keeps only the libraries
 * that are needed would drop one that only weak references name. */
#pragma once

#include <dlfcn.h>

typedef void (*ambiRoctxFunction)(void);

/* A copy that the program or its profiler has loaded comes first, and then the newest. */
static inline void *ambiFindRoctx(const char *name) {
    static const char *const libraries[] = {NULL, "librocprofiler-sdk-roctx.so.1", "librocprofiler-sdk-roctx.so.0",
                                            "libroctx64.so.4"};
    static const int modes[] = {RTLD_LAZY | RTLD_NOLOAD, RTLD_LAZY};
    for (size_t mode = 0; mode < sizeof modes / sizeof *modes; mode++) {
        for (size_t i = 0; i < sizeof libraries / sizeof *libraries; i++) {
            void *library = dlopen(libraries[i], modes[mode]);
            void *function = library ? dlsym(library, name) : NULL;
            if (function) return function;
        }
    }
    return NULL;
}

/* Looks only once. The cache holds its own address if there is no ROCTx. */
static inline ambiRoctxFunction ambiRoctx(void **cache, const char *name) {
    union {
        void *address;
        ambiRoctxFunction function;
    } found = {__atomic_load_n(cache, __ATOMIC_ACQUIRE)};
    if (!found.address) {
        found.address = ambiFindRoctx(name);
        __atomic_store_n(cache, found.address ? found.address : (void *)cache, __ATOMIC_RELEASE);
    }
    return found.address == (void *)cache ? NULL : found.function;
}

static inline void ambiBackendRangePush(const char *text) {
    static void *cache;
    const ambiRoctxFunction push = ambiRoctx(&cache, "roctxRangePushA");
    if (push) ((int (*)(const char *))push)(text);
}
static inline void ambiBackendRangePop(void) {
    static void *cache;
    const ambiRoctxFunction pop = ambiRoctx(&cache, "roctxRangePop");
    if (pop) ((int (*)(void))pop)();
}
static inline void ambiMark(const char *text) {
    static void *cache;
    const ambiRoctxFunction mark = ambiRoctx(&cache, "roctxMarkA");
    if (mark) ((void (*)(const char *))mark)(text);
}
static inline uint64_t ambiRangeStart(const char *text) {
    static void *cache;
    const ambiRoctxFunction start = ambiRoctx(&cache, "roctxRangeStartA");
    return start ? ((uint64_t(*)(const char *))start)(text) : 0;
}
static inline void ambiRangeEnd(uint64_t range) {
    static void *cache;
    const ambiRoctxFunction stop = ambiRoctx(&cache, "roctxRangeStop");
    if (stop) ((void (*)(uint64_t))stop)(range);
}
