#include "fault.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static _Atomic ambiError_t fault;
static char cause[384];

void ambiRaiseFault(ambiError_t status, const char *format, ...) {
    pthread_mutex_lock(&lock);
    if (!ambiHasFaulted()) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(cause, sizeof cause, format, arguments);
        va_end(arguments);
        fault = status;
    }
    pthread_mutex_unlock(&lock);
}

bool ambiHasFaulted(void) { return fault != ambiSuccess; }

ambiError_t ambiReportFault(const char *call) {
    const ambiError_t status = fault;
    return status == ambiSuccess ? status : ambiFail(status, "%s: %s", call, cause);
}

void ambiClearFault(void) { fault = ambiSuccess; }
