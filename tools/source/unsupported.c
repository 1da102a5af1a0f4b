#include "unsupported.h"

#define GUARD "Keep it behind a test of the platform, with a portable branch beside it"
#define TEXTURE_REMEDY "Read the data through a pointer, with __ldg, and do any filtering in the kernel"
#define TEXTURES(prefix)                                                                                               \
    prefix "(\\w*(Texture|Surface|Channel(Format|Desc)|Mipmapped)\\w*|(Resource|Array|ReadMode|FilterMode|"            \
           "AddressMode)\\w*|\\w+Array(Async)?)"
#define DRIVER_REMEDY "Use the runtime API, and compile the kernels with the program"
#define ALGORITHM_REMEDY "Use ambiBlockReduce and its kin in <ambi/collective.h>, or write the kernel"

static const Feature features[] = {
    {"Thrust", ALGORITHM_REMEDY, VENDOR_NVIDIA, "thrust/.*", NULL},
    {"CUB", ALGORITHM_REMEDY, VENDOR_NVIDIA, "cub/.*", NULL},
    {"hipCUB or rocPRIM", ALGORITHM_REMEDY, VENDOR_AMD, "(hipcub|rocprim)/.*", NULL},
    {"libcu++ and its asynchronous copies", "Use the atomic functions, __syncthreads and plain loads", VENDOR_NVIDIA,
     "cuda/(std/.*|\\w+)|cuda_(pipeline|awbarrier)\\w*\\.h|cooperative_groups/memcpy_async\\.h", NULL},
    {"cuBLASLt or cuBLASXt", "Use cublasGemmEx, or ambiGemm", VENDOR_NVIDIA, "cublas(Lt|Xt)\\.h", NULL},
    {"the cuBLAS without handles", "Include cublas_v2.h", VENDOR_NVIDIA, "cublas\\.h", NULL},
    {"rocBLAS or hipBLASLt", "Use hipBLAS, or ambiGemm", VENDOR_AMD, "(rocblas|hipblaslt)(/.*|\\.h)", NULL},
    {"rocWMMA", "Use ambiTile in <ambi/tile.h>", VENDOR_AMD, "rocwmma/.*", NULL},
    {"this library of NVIDIA's", GUARD, VENDOR_NVIDIA,
     "(cu(rand|fft|sparse|solver|dnn|tensor|pti)|nccl|npp|nvml|nvjpeg)\\w*\\.h|(cutlass|cute)/.*", NULL},
    {"this library of AMD's", GUARD, VENDOR_AMD,
     "((hip|roc)(rand|fft|sparse|solver|tensor)|rccl|miopen|rocm_smi)(/.*|\\w*\\.h(pp)?)|hsa/.*", NULL},
    {"CUDA's run-time compilation", DRIVER_REMEDY, VENDOR_NVIDIA, "(nvrtc|nvvm|nvJitLink)\\.h", NULL},
    {"HIP's run-time compilation", DRIVER_REMEDY, VENDOR_AMD, "hip/hiprtc\\.h", NULL},
    {"CUDA's graphics interop", "Copy the data through the host", VENDOR_NVIDIA, "cuda_\\w+_interop\\.h|cudaE?GL\\.h",
     "cuda(Graphics|GL|\\w*External)\\w+"},
    {"HIP's graphics interop", "Copy the data through the host", VENDOR_AMD, "hip/hip_gl_interop\\.h",
     "hip(Graphics|GL|\\w*External)\\w+"},
    {"CUDA's textures and surfaces", TEXTURE_REMEDY, VENDOR_NVIDIA,
     "(texture|surface)_\\w*(types|functions)\\.h|channel_descriptor\\.h", TEXTURES("cuda")},
    {"HIP's textures and surfaces", TEXTURE_REMEDY, VENDOR_AMD,
     "hip/(\\w*(texture|surface)_types|channel_descriptor)\\.h", TEXTURES("hip")},
    {"textures and surfaces", TEXTURE_REMEDY, VENDOR_NONE, NULL, "(tex|surf)([123]D|Cubemap)\\w*|texture"},
    {"CUDA's driver API", DRIVER_REMEDY, VENDOR_NVIDIA, NULL,
     "cu(Init|Ctx|Device|Module|Library|Link|Launch|Mem|Stream|Event|Func|Array|TensorMap|Get(Error|Proc)|Driver)\\w*|"
     "CU[a-z]\\w+|CUDA_(SUCCESS|ERROR_\\w+)"},
    {"HIP's driver API of modules and contexts", DRIVER_REMEDY, VENDOR_AMD, NULL,
     "hip(Module|Ctx|Drv)\\w*|hipFunction_t"},
    {"AMD's builtin", "Use the functions of <ambi/wave.h> or <ambi/tile.h>, or guard it by architecture", VENDOR_AMD,
     NULL, "__builtin_amdgcn_\\w+|__ock?m?l_\\w+"},
    {"this part of cuBLAS", "Level 1, gemv and gemm are mapped; keep the rest behind a test of the platform",
     VENDOR_NVIDIA, NULL, "cublas[A-Z]\\w+|CUBLAS_\\w+"},
    {"this part of hipBLAS", "Level 1, gemv and gemm are mapped; keep the rest behind a test of the platform",
     VENDOR_AMD, NULL, "hipblas[A-Z]\\w+|HIPBLAS_\\w+"},
    {"this part of CUDA", GUARD, VENDOR_NVIDIA,
     "cuda_(fp[46]|occupancy|device_runtime_api)\\.h|(crt|nv|cooperative_groups/details)/.*|"
     "(sm_\\d+_\\w+|cuda[A-Z]\\w+|cublas_api|common_functions|host_config)\\.h|cuda_\\w+\\.hpp",
     "cuda[A-Z]\\w+"},
    {"this part of HIP", GUARD, VENDOR_AMD,
     "hip/(amd_detail|nvidia_detail|hcc_detail)/.*|hip/(hip_(fp[46]|hcc|deprecated)|linker_types)\\.h", "hip[A-Z]\\w+"},
};

/* The instruction sets are known by their mnemonics, their registers or their constraints. */
static const Feature assemblies[] = {
    {"inline GCN assembly", "Use AMBI_ASM with a fallback, or guard it by architecture", VENDOR_AMD, NULL,
     ".*((\"|\\s|\\\\[nt])(v|s|ds|global|buffer|flat)_[a-z]\\w+|\"[=+&]*[vs]\"\\s*\\().*"},
    {"inline PTX",
     "Use an intrinsic or AMBI_ASM with a fallback; -DAMBI_CUDA_ARCH=N picks another branch of __CUDA_ARCH__",
     VENDOR_NVIDIA, NULL,
     ".*(\\w\\.([bsuf](8|16|32|64)|sync|async|global|shared|cta|gl|sys|gpu)\\b|\"\\s*(trap|exit|brkpt);|\"[=+]?[flh]"
     "\"\\s*\\().*"},
};

bool matchesWhole(const char *pattern, const char *text) {
    static GHashTable *compiled;
    if (!pattern) return false;
    if (!compiled) compiled = g_hash_table_new(NULL, NULL);
    GRegex *regex = g_hash_table_lookup(compiled, pattern);
    if (!regex) {
        g_autofree char *whole = g_strconcat("(?:", pattern, ")$", NULL);
        regex = g_regex_new(whole, G_REGEX_ANCHORED | G_REGEX_DOTALL | G_REGEX_RAW, 0, NULL);
        g_hash_table_insert(compiled, (char *)pattern, regex);
    }
    return g_regex_match(regex, text, 0, NULL);
}

/* The first that fits decides. */
static const Feature *find(const Feature *list, size_t count, const char *text, bool isHeader, Vendor vendor) {
    for (const Feature *feature = list; feature < list + count; feature++)
        if (matchesWhole(isHeader ? feature->headers : feature->names, text))
            return vendor != VENDOR_NONE && feature->vendor == vendor ? NULL : feature;
    return NULL;
}

const Feature *featureOfHeader(const char *header, Vendor vendor) {
    return find(features, G_N_ELEMENTS(features), header, true, vendor);
}
const Feature *featureOfName(const char *name, Vendor vendor) {
    return find(features, G_N_ELEMENTS(features), name, false, vendor);
}
const Feature *featureOfAssembly(const char *statement, Vendor vendor) {
    return find(assemblies, G_N_ELEMENTS(assemblies), statement, false, vendor);
}
