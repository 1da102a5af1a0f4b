#include "fault.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <string.h>

enum { CAUSE_BYTES = 448 }; /* with a call's name, it fits an error's detail */

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic ambiError_t fault;
static char cause[CAUSE_BYTES];
static bool isForkedChild;

void ambiRaiseFault(ambiError_t status, const char *format, ...) {
    pthread_mutex_lock(&lock);
    if (!ambiHasFaulted()) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        fprintf(stderr, "ambi: the device has stopped: %s\n", cause);
        fault = status;
    }
    pthread_mutex_unlock(&lock);
}

bool ambiHasFaulted(void) { return fault != ambiSuccess; }

ambiError_t ambiReportFault(const char *call) {
    const ambiError_t status = fault;
    return status == ambiSuccess ? status : ambiFail(status, "%s: %s", call, cause);
}

void ambiClearFault(void) {
    if (!isForkedChild) fault = ambiSuccess;
}

void ambiFaultForkedChild(void) {
    static const char forked[] = "this process was forked from one that had used the device; fork first, or exec";
    memcpy(cause, forked, sizeof forked);
    fault = ambiErrorInitializationError;
    isForkedChild = true;
}

bool ambiIsForkedChild(void) { return isForkedChild; }
