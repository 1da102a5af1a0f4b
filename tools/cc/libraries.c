#include "libraries.h"

#include "process.h"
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

static bool folderHasLibrary(const char *folder, const char *name) {
    return g_file_test(g_strdup_printf("%s/lib%s.so", folder, name), G_FILE_TEST_EXISTS);
}

static bool sdkHasLibrary(const char *name) {
    for (const char *const *word = toolchain.libraries; *word; word++)
        if (g_str_has_prefix(*word, "-L") && folderHasLibrary(*word + strlen("-L"), name)) return true;
    return false;
}

/* The driver's, which a machine with only a toolkit may lack. */
static bool canLinkNvml(const Options *options) {
    for (guint i = 0; i < options->inputs->len; i++) {
        const char *word = g_array_index(options->inputs, Input, i).text;
        if (g_str_has_prefix(word, "-L") && folderHasLibrary(word + strlen("-L"), "nvidia-ml")) return true;
    }
    Words *command = newWords();
    char *path = NULL;
    ADD(command, toolchain.hostC, "-print-file-name=libnvidia-ml.so");
    return sdkHasLibrary("nvidia-ml") || (runProgram(command, &path, NULL) == 0 && *path == '/');
}

bool isForLinker(const Options *options, const char *name) {
    /* Where ROCm's own ROCTx is installed, HIP source gets its header. Elsewhere ambi's needs no library. */
    if (isListed(name, "roctx64 rocprofiler-sdk-roctx") && !sdkHasLibrary(name)) return false;
    /* A vendor's own random numbers serve its own dialect. Elsewhere they are ambi's. */
    if (isListed(name, "curand curand_static") && toolchain.vendor != VENDOR_NVIDIA) return false;
    if (isListed(name, "hiprand") && (toolchain.vendor != VENDOR_AMD || !sdkHasLibrary(name))) return false;
    if (isReplacedLibrary(name)) return false;
    /* ambi links the runtime and the BLAS itself. */
    if (isListed(name, "cudart cudart_static cudadevrt amdhip64 hip_hcc cublas cublas_static hipblas nvToolsExt"))
        return false;
    if (toolchain.vendor != VENDOR_NVIDIA && isListed(name, "cuda culibos cublasLt cublasLt_static"))
        return false; /* named from habit */
    if (toolchain.vendor != VENDOR_AMD && isListed(name, "hipblaslt")) return false;
    if (toolchain.vendor != VENDOR_NVIDIA && isListed(name, "nvrtc nvrtc_static nvrtc-builtins_static")) return false;
    if (toolchain.vendor != VENDOR_AMD && isListed(name, "hiprtc")) return false;
    return !isListed(name, "nvidia-ml") || canLinkNvml(options); /* without it, the link fails if it is really called */
}
