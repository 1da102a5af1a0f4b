/* Each thread's last error, kept until it is read, and the words for each code. */
#include <stdarg.h>
#include <string.h>

#include "backend.h"
#include "error_texts.h"

#define ERROR_NAME(ours, hip) ours
static const ErrorText errorTexts[] = {
#include <ambi/api.def>
};

static _Thread_local ambiError_t lastError;
static _Thread_local char lastDetail[512];

static const ErrorText *findText(ambiError_t status) {
    for (size_t i = 0; i < sizeof errorTexts / sizeof *errorTexts; i++)
        if (errorTexts[i].status == status) return &errorTexts[i];
    return NULL;
}

const char *ambiGetErrorName(ambiError_t status) {
    const ErrorText *text = findText(status);
    return text ? text->name : ambiBackendErrorName(status);
}

const char *ambiGetErrorString(ambiError_t status) {
    const ErrorText *text = findText(status);
    return text ? text->message : ambiBackendErrorString(status);
}

const char *ambiGetErrorDetail(void) { return lastDetail; }

ambiError_t ambiFail(ambiError_t status, const char *format, ...) {
    char detail[sizeof lastDetail]; /* an argument may be the previous detail */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);
    memcpy(lastDetail, detail, strlen(detail) + 1);
    (void)ambiBackendLastError(true); /* so that an error found there later is the newer one */
    return lastError = status;
}

ambiError_t ambiRecordFailure(ambiError_t status, const char *call) {
    if (status == ambiErrorNotReady) return status;
    const char *cause = ambiBackendExplain(&status);
    return ambiFail(status, "%s: %s%s%s", call, ambiGetErrorString(status), cause ? "; " : "", cause ? cause : "");
}

ambiError_t ambiPeekAtLastError(void) {
    const ambiError_t direct = ambiBackendLastError(false);
    if (direct != ambiSuccess && direct != lastError) (void)ambiRecordFailure(direct, "an earlier call");
    return lastError;
}

ambiError_t ambiGetLastError(void) {
    const ambiError_t status = ambiPeekAtLastError();
    (void)ambiBackendLastError(true);
    lastError = ambiSuccess;
    return status;
}
