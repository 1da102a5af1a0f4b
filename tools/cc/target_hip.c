/* For AMD, clang compiles kernel source of every dialect as HIP. */
#include "commands.h"
#include "target.h"
#include "toolchain.h"

/* The compiler prefers HIP_PATH to every other setting, and then fails inside whichever header comes first. */
static void refuseStaleHipPath(void) {
    const char *path = g_getenv("HIP_PATH");
    if (path && *path && !g_file_test(g_strconcat(path, "/include/hip/hip_version.h", NULL), G_FILE_TEST_EXISTS))
        fail("HIP_PATH is '%s' in the environment, and there is no HIP there. Unset it", path);
}

static Words *clangWithArchs(const Options *options) {
    refuseStaleHipPath();
    Words *command = newWords();
    addList(command, toolchain.kernelCompiler);
    addWords(command, options->archs);
    for (const char *const *arch = toolchain.archs; *arch && options->archs->len == 0; arch++)
        ADD(command, g_strconcat("--offload-arch=", *arch, NULL));
    return command;
}

/* Fast math means what it does for nvcc. clang's own would undo the intrinsics whose rounding is exact. */
static void addArithmeticOptions(Words *command, const Options *options) {
    const Arithmetic asked = options->arithmetic;
    const bool flushes = asked.flushes ? asked.flushes == ON : asked.fastMath;
    const bool relaxesDivision = asked.exactDivision ? asked.exactDivision == OFF : asked.fastMath;
    const bool relaxesRoot = asked.exactRoot ? asked.exactRoot == OFF : asked.fastMath;
    if (flushes) ADD(command, "-fgpu-flush-denormals-to-zero");
    if (relaxesDivision && relaxesRoot) ADD(command, "-fno-hip-fp32-correctly-rounded-divide-sqrt"); /* both or none */
    if (asked.contracts == OFF) ADD(command, "-ffp-contract=off");
    for (guint i = 0; i < options->hostArithmetic->len; i++)
        ADD(command, "-Xarch_host", wordAt(options->hostArithmetic, i));
}

/* RDNA's shuffles reach only half of a 64-lane wave. */
static void refuseOtherWaveSize(const Options *options, const Words *command) {
    for (guint i = 0; i < command->len && hasWord(options->vendor, "-mwavefrontsize64"); i++)
        if (matches("^--offload-arch=gfx1\\d", wordAt(command, i)))
            fail("-mwavefrontsize64 cannot be obeyed with %s: ambi needs its default of 32 lanes", wordAt(command, i));
}

static Words *kernelCommand(const Options *options, const Source *source, const Words *preprocessor) {
    Words *command = clangWithArchs(options);
    refuseOtherWaveSize(options, command);
    addGccStyleOptions(command, options, "-O3");
    addArithmeticOptions(command, options);
    if (options->relocatable) ADD(command, "-fgpu-rdc");
    addWords(command, source->standIns);
    addWords(command, preprocessor);
    return command;
}

static const Step steps[] = {
    {holdsKernels, compileSource, "kernels.o"},
    {holdsNoKernels, compileSource, "host.o"},
    {0},
};

/* Relocatable objects need clang, though the Makefile's link does not say so. Its OpenMP library is not gcc's. */
static Words *linkCommand(const Options *options, const Words *inputs) {
    const bool isRelocatable = options->relocatable || anyObjectHolds(inputs, "__CLANG_OFFLOAD_BUNDLE__hip");
    Words *command = hostLinker(options);
    if (isRelocatable || hasWord(options->host, "-fopenmp")) {
        command = clangWithArchs(options);
        ADD(command, "--hip-link", isRelocatable ? "-fgpu-rdc" : NULL);
        addWords(command, options->host);
        addWords(command, options->unknown);
        for (guint i = 0; i + 1 < options->vendor->len; i++)
            if (isListed(wordAt(options->vendor, i), "-Xoffload-linker"))
                ADD(command, "-Xoffload-linker", wordAt(options->vendor, i + 1));
    }
    addWords(command, inputs);
    addLibraries(command);
    return command;
}

const Target target = {
    .steps = steps,
    .ownDialect = DIALECT_HIP,
    .kernelLanguage = "hip",
    .hostPassOnly = "--cuda-host-only",
    .devicePassOnly = "--cuda-device-only",
    .kernelCommand = kernelCommand,
    .hostCommand = hostCompileCommand,
    .linkCommand = linkCommand,
    .deviceLinkCommand = emptyObjectCommand,
};
