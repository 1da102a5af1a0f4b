/* For AMD, clang compiles kernel source of every dialect as HIP. */
#include <stdlib.h>

#include "commands.h"
#include "ptx/steps.h"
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
    if (options->hostArithmetic->len > 0) /* the host's pass reads the kernels too, and would warn of their INFINITY */
        ADD(command, "-Wno-unknown-warning-option", "-Wno-nan-infinity-disabled");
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
    /* CUDA source reads memory as another type than it wrote, as CUB's radix sort does, and nvcc lets that work. */
    if (source->dialect == DIALECT_CUDA) ADD(command, "-fno-strict-aliasing");
    addGccStyleOptions(command, options, "-O3");
    /* HIP's status may not be discarded, and CUDA's may. */
    if (source->dialect == DIALECT_CUDA) ADD(command, "-Wno-unused-result", "-Wno-unused-value");
    addArithmeticOptions(command, options);
    if (options->goal == GOAL_MODULE) ADD(command, "--cuda-device-only", "--gpu-bundle-output");
    else if (options->relocatable) ADD(command, "-fgpu-rdc");
    /* A dialect's <<<>>> passes through ambi's launch, which names the stream. Native source's goes straight to HIP. */
    if (options->perThreadStream && source->dialect < DIALECT_CUDA) ADD(command, "-fgpu-default-stream=per-thread");
    addWords(command, source->standIns);
    addPreprocessorOptions(command, preprocessor);
    return command;
}

static const Step steps[] = {
    {holdsKernels, compileLoweringPtx, "kernels.o"},
    {holdsNoKernels, compileSource, "host.o"},
    {0},
};

static void compileModule(const Job *job, const char *output) { runSteps(steps, job, output); }

/* Names of sections: clang's for device code that is still to be linked, and ambicc's in what -dlink has made of it. */
#define RELOCATABLE_SECTION "__CLANG_OFFLOAD_BUNDLE__hip"
#define DEVICE_LINK_SECTION ".ambi.device_link"

static void runOrEnd(Words *command, char **output) {
    const int status = runProgram(command, output, NULL);
    if (status != 0) exit(status);
}

/* HIP 5's hipcc gives an archive's real path to a shell, unquoted, so one with a space in it goes as a copy. */
static void addInputForClang(Words *command, const char *input) {
    static const char thinMagic[] = "!<thin>";
    const bool isArchive = *input != '-' && matches("\\.(a|lo)$", input);
    const char *path = isArchive && strstr(*toolchain.kernelCompiler, "hipcc") ? realpath(input, NULL) : NULL;
    if (!path || (needsNoQuotes(path) && needsNoQuotes(input))) {
        ADD(command, input);
        return;
    }
    const char *copy = temporaryPath("library.a");
    const GString *archive = readFile(path);
    if (g_str_has_prefix(archive->str, thinMagic)) { /* which names its members from its own folder */
        Words *relist = newWords();
        ADD(relist, "ar", "rcsT", copy, path);
        runOrEnd(relist, NULL);
    } else {
        writeFile(copy, archive->str, archive->len);
    }
    ADD(command, copy);
}

/* clang links no device code unless an object stands beside the archives. */
static const char *emptyRelocatableObject(const Options *options) {
    const char *object = temporaryPath("empty.o");
    Words *command = clangWithArchs(options);
    ADD(command, "-fgpu-rdc", "-nogpuinc", "-c", "-x", "hip", "/dev/null", "-o", object);
    runOrEnd(command, NULL);
    return object;
}

/* clang writes the linked device code only as the last member of a library that holds the host's code too. */
static Words *deviceLinkCommand(const Options *options, const Words *inputs) {
    Words *link = clangWithArchs(options), *list = newWords(), *extract = newWords(), *mark = newWords();
    const guint bareLength = link->len;
    for (guint i = 0; i < inputs->len; i++)
        if (objectHolds(wordAt(inputs, i), RELOCATABLE_SECTION)) addInputForClang(link, wordAt(inputs, i));
    if (link->len == bareLength || isDryRun) return emptyObjectCommand(options, inputs);
    const char *library = temporaryPath("linked.a"), *folder = g_path_get_dirname(library);
    ADD(link, emptyRelocatableObject(options), "--hip-link", "-fgpu-rdc", "--emit-static-lib", "-o", library);
    addWords(link, options->unknown);
    runOrEnd(link, NULL);

    char *members = NULL;
    ADD(list, "ar", "t", library);
    runOrEnd(list, &members);
    const char *lastBreak = strrchr(g_strchomp(members), '\n');
    if (!lastBreak) fail("%s wrote no device code for -dlink", *toolchain.kernelCompiler);
    const char *last = lastBreak + 1;
    ADD(extract, "ar", "x", "--output", folder, library, last);
    runOrEnd(extract, NULL);

    const char *empty = temporaryPath("mark.s");
    static const char section[] = ".section " DEVICE_LINK_SECTION "\n.byte 1\n.section .note.GNU-stack\n";
    writeFile(empty, section, strlen(section));
    ADD(mark, toolchain.hostC, "-r", "-nostdlib", empty, g_build_filename(folder, last, NULL));
    return mark;
}

static Words *linkThroughClang(const Options *options, const Words *inputs, bool isRelocatable) {
    Words *command = clangWithArchs(options);
    ADD(command, "--hip-link", isRelocatable ? "-fgpu-rdc" : NULL);
    addWords(command, options->host);
    addWords(command, options->unknown);
    for (guint i = 0; i + 1 < options->vendor->len; i++)
        if (isListed(wordAt(options->vendor, i), "-Xoffload-linker"))
            ADD(command, "-Xoffload-linker", wordAt(options->vendor, i + 1));
    for (guint i = 0; i < inputs->len; i++) addInputForClang(command, wordAt(inputs, i));
    return command;
}

/* Relocatable objects need clang, though the Makefile's link does not say so. Its OpenMP library is not gcc's. */
static Words *linkCommand(const Options *options, const Words *inputs) {
    const bool isRelocatable = anyObjectHolds(inputs, RELOCATABLE_SECTION)
                                   ? !anyObjectHolds(inputs, DEVICE_LINK_SECTION)
                                   : options->relocatable;
    Words *all = newWords();
    addWords(all, inputs);
    addLibraries(all);
    if (isRelocatable || hasWord(options->host, "-fopenmp")) return linkThroughClang(options, all, isRelocatable);
    Words *command = hostLinker(options);
    addWords(command, all);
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
    .compileModule = compileModule,
    .linkCommand = linkCommand,
    .deviceLinkCommand = deviceLinkCommand,
};
