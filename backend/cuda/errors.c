/* CUDA's side of error reporting. */
#include "backend.h"

ambiError_t ambiBackendLastError(bool clear) { return clear ? cudaGetLastError() : cudaPeekAtLastError(); }
const char *ambiBackendErrorName(ambiError_t status) { return cudaGetErrorName(status); }
const char *ambiBackendErrorString(ambiError_t status) { return cudaGetErrorString(status); }

const char *ambiBackendExplain(ambiError_t *status) {
    int driver = 0;
    switch (*status) {
    case cudaErrorInsufficientDriver:
        if (cudaDriverGetVersion(&driver) == cudaSuccess && driver > 0)
            return "update the NVIDIA driver, or build with an older toolkit than " AMBI_BUILT_TOOLKIT;
        return "no NVIDIA driver is installed: install one, or build with AMBI_BACKEND=cpu";
    case cudaErrorNoDevice: return "the NVIDIA driver sees no card: check nvidia-smi and CUDA_VISIBLE_DEVICES";
    case cudaErrorNoKernelImageForDevice: return "add this card to AMBI_ARCHS, which was " AMBI_BUILT_ARCHS;
    default: return NULL;
    }
}
