/* HIP's side of error reporting. */
#include <unistd.h>

#include "backend.h"

ambiError_t ambiBackendLastError(bool clear) { return clear ? hipGetLastError() : hipPeekAtLastError(); }
const char *ambiBackendErrorName(ambiError_t status) { return hipGetErrorName(status); }
const char *ambiBackendErrorString(ambiError_t status) { return hipGetErrorString(status); }

const char *ambiBackendExplain(ambiError_t *status) {
    int count = 0;
    /* With no card, HIP 5 answers each call with a code of its own. */
    if (hipGetDeviceCount(&count) == hipErrorNoDevice) *status = hipErrorNoDevice;
    if (*status == hipErrorNoBinaryForGpu) return "add this card to AMBI_ARCHS, which was " AMBI_BUILT_ARCHS;
    /* From ROCm 6 on, code for other cards gives the same errors as a damaged file or an address that is no kernel. */
    if (*status == hipErrorInvalidDeviceFunction || *status == hipErrorInvalidKernelFile)
        return "if the program has no code for this card, add it to AMBI_ARCHS, which was " AMBI_BUILT_ARCHS;
    if (*status != hipErrorNoDevice) return NULL;
    if (access("/dev/kfd", F_OK) != 0)
        return "the amdgpu driver is not loaded (no /dev/kfd): install it, or build with AMBI_BACKEND=cpu";
    if (access("/dev/kfd", R_OK | W_OK) != 0) return "this user may not open /dev/kfd: join the group that owns it";
    return "the amdgpu driver sees no card: check rocminfo and HIP_VISIBLE_DEVICES";
}
