#include "pose.h"

#include <stdio.h>
#include <stdlib.h>

#include "toolchain.h"
#include "toolkit.h"

/* What ambi poses as where the hardware is another's: an H100, and an MI200 with the clang of ROCm 6.4. */
#define POSED_CUDA_ARCH "90"
#define POSED_HIP_ARCH "gfx90a"
#define POSED_CLANG "-D__clang_major__=19"

static const char *toolkitFor(const Options *options, Dialect dialect) {
    return writeToolkit(dialect, (ToolkitOptions){options->check, options->lockstep, options->waveSize});
}

/* CMake wants nvcc's whole title, and Meson its version at the very end. */
static void showVersion(const Options *options) {
    const char *cuda = toolkitVersion(DIALECT_CUDA);
    printf("ambicc %s, for the %s back end\n", toolchain.version, toolchain.backend);
    const bool isAskedForHip = g_str_has_suffix(g_get_current_dir(), "/CompilerIdHIP"); /* by CMake, from 3.28 on */
    if (options->pose == DIALECT_HIP || isAskedForHip)
        printf("It stands in for hipcc.\nHIP version: %s.0\n", toolkitVersion(DIALECT_HIP));
    else printf("It stands in for \"nvcc: NVIDIA (R) Cuda compiler driver\", release %s, V%s.0\n", cuda, cuda);
}

static void listArchs(const char *prefix) {
    static const char *const posed[] = {"70", "75", "80", "86", "89", POSED_CUDA_ARCH, NULL};
    for (const char *const *arch = toolchain.vendor == VENDOR_NVIDIA ? toolchain.knownArchs : posed; *arch; arch++)
        printf("%s%s\n", prefix, *arch);
}

/* In the form of nvcc -v. */
static void describeCuda(const Options *options) {
    const char *root = toolkitFor(options, DIALECT_CUDA);
    const char *libraries = g_strdup_printf("\"-L%s/lib\"", root);
    fprintf(stderr, "#$ TOP=%s\n#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n#$ PATH=%s/bin\n", root, root, root);
    fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n#$ LIBRARIES=%s\n", root, libraries);
    static const char *const posed[] = {POSED_CUDA_ARCH, NULL};
    for (const char *const *arch = toolchain.vendor == VENDOR_NVIDIA ? toolchain.archs : posed; *arch; arch++)
        fprintf(stderr, "#$ ambicc -arch compute_%s\n", *arch);
    fprintf(stderr, "#$ \"%s/bin/link\" %s -lcudadevrt -lcudart_static -lrt -lpthread -ldl\n", root, libraries);
}

/* In the form of clang -v. CMake takes one target for its default, and `native` leaves the choice to this build. */
static void describeHip(const Options *options) {
    fprintf(stderr, "Found HIP installation: %s, version %s.0\n", toolkitFor(options, DIALECT_HIP),
            toolkitVersion(DIALECT_HIP));
    fprintf(stderr, "ambicc -target-cpu %s \n", toolchain.vendor == VENDOR_AMD ? "native" : POSED_HIP_ARCH);
}

/* The file includes nothing and has no kernels, so the host's compiler takes it, with the vendor's macros. */
static void compileIdentification(const Options *options, Dialect dialect, const char *path) {
    Words *command = newWords();
    ADD(command, toolchain.hostCxx, "-w", "-std=gnu++17", "-x", "c++", path);
    if (dialect == DIALECT_CUDA) {
        char **version = g_strsplit(toolkitVersion(DIALECT_CUDA), ".", 2);
        ADD(command, "-D__CUDACC__", "-D__NVCC__", g_strconcat("-D__CUDACC_VER_MAJOR__=", version[0], NULL),
            g_strconcat("-D__CUDACC_VER_MINOR__=", version[1], NULL), "-D__CUDACC_VER_BUILD__=0");
    } else {
        ADD(command, "-D__HIP__", "-D__clang__", POSED_CLANG, "-D__clang_minor__=0", "-D__clang_patchlevel__=0");
    }
    if (options->goal == GOAL_OBJECT) ADD(command, "-c");
    if (options->output) ADD(command, "-o", options->output);
    const int status = runProgram(command, NULL, NULL);
    if (status != 0) exit(status);
}

static const char *inputNamed(const Options *options, const char *name) {
    for (guint i = 0; i < options->inputs->len; i++) {
        const char *path = g_array_index(options->inputs, Input, i).text;
        if (g_str_has_suffix(path, name)) return path;
    }
    return NULL;
}

/* As in `nvcc .c -Xcompiler --version`, by which a project learns its host compiler. */
static bool answerForHostCompiler(const Options *options) {
    Words *command = newWords();
    ADD(command, toolchain.hostCxx);
    for (guint i = 0; i < options->host->len; i++)
        if (isListed(wordAt(options->host, i), "--version -dumpversion -dumpfullversion -dumpmachine"))
            ADD(command, wordAt(options->host, i));
    if (command->len == 1) return false;
    const int status = runProgram(command, NULL, NULL);
    if (status != 0) exit(status);
    return true;
}

bool answerProbe(const Options *options) {
    switch (options->question) {
    case ASKS_NOTHING: break;
    case ASKS_VERSION: showVersion(options); return true;
    case ASKS_GPU_CODE: listArchs("sm_"); return true;
    case ASKS_GPU_ARCH: listArchs("compute_"); return true;
    case ASKS_TARGETS: describeHip(options); return true;
    }
    const char *cuda = inputNamed(options, "CMakeCUDACompilerId.cu"),
               *hip = inputNamed(options, "CMakeHIPCompilerId.hip");
    const bool asksForRoot = inputNamed(options, "__cmake_determine_cuda");
    if (cuda || asksForRoot || (isVerbose && options->pose == DIALECT_CUDA)) describeCuda(options);
    if (hip) describeHip(options);
    if (cuda || hip) compileIdentification(options, cuda ? DIALECT_CUDA : DIALECT_HIP, cuda ? cuda : hip);
    return cuda || hip || asksForRoot || answerForHostCompiler(options);
}

/* CMake runs its CUDA probe to learn what `native` means. With no card, that is this build's architectures. */
static const char *writeNativeFallback(void) {
    const char *archs = toolchain.vendor == VENDOR_NVIDIA ? g_strjoinv(";", (char **)toolchain.archs) : POSED_CUDA_ARCH;
    const char *text =
        g_strdup_printf("#include <cuda_runtime.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                        "__attribute__((constructor)) static void answerWithoutCard() {\n"
                        "    int cards = 0;\n"
                        "    if (cudaGetDeviceCount(&cards) != cudaSuccess || cards == 0) exit(printf(\"%s\") < 0);\n"
                        "}\n",
                        archs);
    const char *path = temporaryPath("native.h");
    writeFile(path, text, strlen(text));
    return path;
}

void prepareProbe(const Options *options) {
    if (inputNamed(options, "CMakeCUDACompilerABI.cu")) ADD(options->preprocessor, "-include", writeNativeFallback());
    const bool probesHip = inputNamed(options, "CMakeHIPCompilerABI.hip") || inputNamed(options, "testHIPCompiler.hip");
    if (probesHip && toolchain.vendor != VENDOR_AMD) ADD(options->preprocessor, "-D", "__HIP__");
}
