/* HIP's last error, and the words for each code. */
#include "calls.h"
#include "error_texts.h"
#include "settings.h"

static _Thread_local ambiError_t lastError;
static int major;

/* Called by the library that bears the runtime's name, when it is loaded. */
void ambiRunSetHipMajor(int version) { major = version; }
int runtimeMajor(void) { return major; }

/* Before HIP 7, a call that succeeds clears the error of an earlier one. */
ambiError_t finishCall(ambiError_t status) {
    if (status != ambiErrorNotReady && (status != ambiSuccess || runtimeMajor() < 7)) lastError = status;
    return status;
}

ambiError_t hipPeekAtLastError(void) { return lastError; }

ambiError_t hipGetLastError(void) {
    const ambiError_t status = lastError;
    lastError = ambiSuccess;
    return status;
}

ambiError_t refuseCall(const char *name) {
    complain("%s is not supported", name);
    return finishCall(ambiErrorNotSupported);
}

#define ERROR_NAME(ours, hip) hip
static const ErrorText texts[] = {
#include <ambi/api.def>
    {ERROR_INVALID_IMAGE, "hipErrorInvalidImage", "the code object is damaged"},
    {ERROR_FILE_NOT_FOUND, "hipErrorFileNotFound", "the file was not found"},
    {ERROR_NOT_FOUND, "hipErrorNotFound", "there is no symbol of that name"},
};

static ErrorText textOf(ambiError_t status) {
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        if (texts[i].status == status) return texts[i];
    return (ErrorText){status, "hipErrorUnknown", "unknown error"};
}

const char *hipGetErrorName(ambiError_t status) { return textOf(status).name; }
const char *hipGetErrorString(ambiError_t status) { return textOf(status).message; }
HIP_CALL(hipDrvGetErrorName, (ambiError_t status, const char **name), ANSWER(name, textOf(status).name))
HIP_CALL(hipDrvGetErrorString, (ambiError_t status, const char **message), ANSWER(message, textOf(status).message))
