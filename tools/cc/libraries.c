#include "libraries.h"

#include "toolchain.h"

const VendorLibrary vendorLibraries[] = {
    {"cufft cufft_static cufft_static_nocallback", "hipfft", true, "libambi_fft"},
    {"cusolver cusolver_static", "hipsolver", false, "libambi_solver"},
    {"cusparse cusparse_static", "hipsparse", false, "libambi_sparse"},
    {"nccl nccl_static", "rccl", false, "lib(ambi_n|n|r)ccl"},
    {"nvidia-ml", NULL, false, "libambi_nvml"},
    {0},
};

bool hasModuleOf(const VendorLibrary *library) {
    for (const char *const *word = toolchain.libraries; *word; word++)
        if (matches(library->sign, *word)) return true;
    return false;
}

bool isReplacedLibrary(const char *name) {
    for (const VendorLibrary *library = vendorLibraries; library->cudaNames; library++) {
        if (isListed(name, library->cudaNames)) return toolchain.vendor != VENDOR_NVIDIA;
        if (g_strcmp0(name, library->hipName) == 0) return toolchain.vendor != VENDOR_AMD;
    }
    return false;
}
