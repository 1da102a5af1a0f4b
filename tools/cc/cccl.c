#include "cccl.h"

#include "toolchain.h"

static const char *folderNamed(const char *name) {
    return g_build_filename(located(*toolchain.ccclFolder), name, NULL);
}

static bool holdsCccl(const char *folder) {
    return g_file_test(g_build_filename(folder, "cuda", "std", "__cccl", NULL), G_FILE_TEST_IS_DIR);
}

const char *ccclLibrary(void) { return holdsCccl(folderNamed("library")) ? folderNamed("library") : NULL; }

bool hasCcclForHip(void) {
    return toolchain.vendor == VENDOR_NVIDIA ? g_file_test(folderNamed("forwarded"), G_FILE_TEST_IS_DIR)
                                             : toolchain.vendor == VENDOR_NONE && ccclLibrary();
}

static bool usersFoldersHold(const Options *options, const char *header) {
    for (guint i = 0; i < options->includeFolders->len; i++)
        if (g_file_test(g_build_filename(wordAt(options->includeFolders, i), header, NULL), G_FILE_TEST_EXISTS))
            return true;
    return false;
}

static bool usersFoldersHoldCccl(const Options *options) { return usersFoldersHold(options, "cuda/std/__cccl"); }

static bool usesRocm(Dialect dialect) { return toolchain.vendor == VENDOR_AMD && dialect != DIALECT_CUDA; }

/* On NVIDIA the library is nvcc's own. */
static bool needsWrappers(Dialect dialect) {
    return toolchain.vendor != VENDOR_NVIDIA && dialect >= DIALECT_CUDA && !usesRocm(dialect);
}

bool lacksCccl(const Options *options, Dialect dialect) {
    return needsWrappers(dialect) && !ccclLibrary() && !usersFoldersHoldCccl(options);
}

void addCcclOptions(Words *words, const Options *options, const Source *source) {
    if (source->dialect == DIALECT_HIP && hasCcclForHip())
        ADD(words, "-I", folderNamed("for_hip"), "-I", folderNamed("forwarded"));
    if (!needsWrappers(source->dialect) || lacksCccl(options, source->dialect)) return;
    const bool isUsers = usersFoldersHoldCccl(options);
    if (!isUsers && usersFoldersHold(options, "cub/cub.cuh")) return; /* a CUB from before CCCL, which would not mix */
    ADD(words, "-I", folderNamed("wrappers"));
    if (!isUsers) ADD(words, "-I", ccclLibrary());
}

const Feature *ccclFeatureOfHeader(const char *header, Dialect dialect) {
    static const Feature cccl = {
        .name = "CUB, Thrust or libcu++",
        .remedy = "Install CCCL 3.0 with CUDA 13 or `toolchains/install-sdk cccl FOLDER`, and build ambi again with "
                  "-DCMAKE_PREFIX_PATH=FOLDER"};
    static const Feature rocm = {.name = "hipCUB or rocThrust",
                                 .remedy =
                                     "Install ROCm's hipcub-dev and rocthrust-dev. Only CUDA source has CCCL here"};
    if (!matchesWhole(CCCL_HEADERS, header)) return NULL;
    if (usesRocm(dialect)) return &rocm;
    return toolchain.vendor != VENDOR_NVIDIA && !ccclLibrary() ? &cccl : NULL;
}
