#include "toolkit.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "cccl.h"
#include "libraries.h"
#include "toolchain.h"
#include "toolkit_templates.h"

#define MARKER "ambi-toolkit"
#define RUNTIME_LIBRARIES                                                                                              \
    "libcudart.so libcudart_static.a libamdhip64.so libcuda.so libcublas.so libcublas_static.a libcublasLt.so "        \
    "libcublasLt_static.a libnvToolsExt.so libhipblas.so libhipblaslt.so libroctx64.so libcurand.so "                  \
    "libcurand_static.a libhiprand.so libnvrtc.so libhiprtc.so"

enum { PLAIN_FILE = 0666, PROGRAM_FILE = 0777 };

typedef struct {
    const char *root;
    Dialect dialect;
    ToolkitOptions options;
    GHashTable *written; /* the first to write a path keeps it */
} Toolkit;

static bool isOwnVendor(Dialect dialect) {
    return toolchain.vendor == (dialect == DIALECT_CUDA ? VENDOR_NVIDIA : VENDOR_AMD);
}

const char *toolkitVersion(Dialect dialect) {
    if (isOwnVendor(dialect)) return strchr(toolchain.sdk, ' ') + 1;
    return dialect == DIALECT_CUDA ? POSED_CUDA_VERSION : POSED_HIP_VERSION;
}

/* Returns NULL if the path has been written. */
static const char *claim(const Toolkit *toolkit, const char *name) {
    char *path = g_build_filename(toolkit->root, name, NULL);
    if (!g_hash_table_add(toolkit->written, path)) return NULL;
    const char *folder = g_path_get_dirname(path);
    if (g_mkdir_with_parents(folder, PROGRAM_FILE) != 0)
        fail("cannot make %s: %s. XDG_STATE_HOME names another place", folder, g_strerror(errno));
    return path;
}

/* A file that is right keeps its time, so that nothing is rebuilt. Any other is replaced at one stroke, since a build
 * may be reading it. */
static void putFile(const Toolkit *toolkit, const char *name, const char *text, int mode) {
    const char *path = claim(toolkit, name);
    char *present = NULL;
    GError *error = NULL;
    if (!path) return;
    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK)) remove(path);
    if (g_file_get_contents(path, &present, NULL, NULL) && strcmp(present, text) == 0) return;
    if (!g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode, &error))
        fail("%s", error->message);
}

static void putLink(const Toolkit *toolkit, const char *name, const char *destination) {
    const char *path = claim(toolkit, name);
    if (!path || g_strcmp0(g_file_read_link(path, NULL), destination) == 0) return;
    const char *draft = g_strdup_printf("%s.%d", path, getpid());
    if (symlink(destination, draft) != 0 || rename(draft, path) != 0) fail("%s: %s", path, g_strerror(errno));
}

static Words *listFolder(const char *path) {
    Words *names = newWords();
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    for (const char *name; folder && (name = g_dir_read_name(folder));) ADD(names, g_strdup(name));
    return names;
}

static void linkEntries(const Toolkit *toolkit, const char *to, const char *from, const char *pattern) {
    const Words *names = listFolder(from);
    for (guint i = 0; i < names->len; i++) {
        const char *name = wordAt(names, i);
        if (matches(pattern, name))
            putLink(toolkit, g_build_filename(to, name, NULL), g_build_filename(from, name, NULL));
    }
}

static const char *quotedForShell(const Words *words) {
    GString *text = g_string_new("");
    for (guint i = 0; i < words->len; i++) g_string_append_printf(text, " %s", g_shell_quote(wordAt(words, i)));
    return text->str + (text->len > 0);
}

Words *toolkitLinkOptions(void) {
    Words *options = newWords();
    for (const char *const *word = toolchain.libraries; *word; word++) {
        const bool isNeeded = matches("^-(Wl,(-rpath|--allow-shlib)|fsanitize)", *word);
        if (isNeeded && !hasWord(options, located(*word))) ADD(options, located(*word));
    }
    if (toolchain.vendor == VENDOR_NONE) ADD(options, "-rdynamic"); /* a module uses the program's runtime */
    return options;
}

static void putTemplate(const Toolkit *toolkit, const char *name, const char *template, int mode) {
    Words *compiler = newWords(), *linker = newWords(), *linkOptions = toolkitLinkOptions();
    ADD(compiler, siblingProgram("ambicc"), toolkit->dialect == DIALECT_CUDA ? "--pose=nvcc" : "--pose=hipcc");
    if (toolkit->options.check) ADD(compiler, "--check");
    if (toolkit->options.lockstep) ADD(compiler, "--lockstep");
    if (toolkit->options.waveSize) ADD(compiler, g_strdup_printf("--wave=%d", toolkit->options.waveSize));
    ADD(linker, toolchain.hostCxx);
    addWords(linker, linkOptions);
    ADD(linker, g_strdup_printf("-B%s/linker/", toolkit->root));

    GString *text = g_string_new(template);
    g_string_replace(text, "@VERSION@", toolkitVersion(toolkit->dialect), 0);
    g_string_replace(text, "@BACKEND@", toolchain.backend, 0);
    g_string_replace(text, "@HIP_PLATFORM@",
                     toolchain.vendor == VENDOR_NVIDIA ? "__HIP_PLATFORM_NVIDIA__" : "__HIP_PLATFORM_AMD__", 0);
    g_string_replace(text, "@AMBICC@", quotedForShell(compiler), 0);
    g_string_replace(text, "@HOST_LINKER@", quotedForShell(linker), 0);
    g_string_replace(text, "@LINK_OPTION_LIST@", linkOptions->len ? g_strjoinv(";", (char **)linkOptions->pdata) : "",
                     0);
    if (*toolchain.sharedRuntime)
        g_string_replace(text, "@SHARED_RUNTIME@", g_shell_quote(located(*toolchain.sharedRuntime)), 0);
    g_string_replace(text, "@QUOTED_ROOT@", g_shell_quote(toolkit->root), 0);
    g_string_replace(text, "@ROOT@", toolkit->root, 0);
    putFile(toolkit, name, text->str, mode);
}

/* Headers under ambi/ are linked. Each of the others is one that a program includes, so it sets the macros first. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void mergeHeaders(const Toolkit *toolkit, const char *to, const char *from) {
    const Words *names = listFolder(from);
    for (guint i = 0; i < names->len; i++) {
        const char *name = g_build_filename(to, wordAt(names, i), NULL);
        const char *source = g_build_filename(from, wordAt(names, i), NULL);
        if (strcmp(name, "include/ambi/dialects") == 0) continue;
        if (g_file_test(source, G_FILE_TEST_IS_DIR)) mergeHeaders(toolkit, name, source);
        else if (g_str_has_prefix(name, "include/ambi/")) putLink(toolkit, name, source);
        else
            putFile(toolkit, name, g_strdup_printf("#include <ambi/toolkit.h>\n#include \"%s\"\n", source), PLAIN_FILE);
    }
}

static void appendDefinition(GString *header, const char *definition) {
    char **sides = g_strsplit(definition, "=", 2);
    g_string_append_printf(header, "#ifndef %s\n#define %s %s\n#endif\n", sides[0], sides[0],
                           sides[1] ? sides[1] : "1");
}

/* Turns the options with which ambicc compiles a host file into one folder. */
static void putDialectHeaders(const Toolkit *toolkit) {
    const bool isCuda = toolkit->dialect == DIALECT_CUDA;
    Words *options = newWords();
    addLocated(options, isCuda ? toolchain.cudaOptions : toolchain.hipOptions);
    addLocated(options, toolchain.dialectOptions);
    addLocated(options, toolchain.options);
    ADD(options, isCuda ? "-DAMBI_DIALECT_CUDA" : "-DAMBI_DIALECT_HIP", defineRtcCompiler(siblingProgram("ambicc")));

    GString *macros = g_string_new("#pragma once\n");
    if (toolchain.vendor == VENDOR_NVIDIA) g_string_append(macros, "#undef __HIP_PLATFORM_AMD__\n");
    /* There the 16-bit types need clang's HIP, and CCCL would include them. */
    if (toolchain.vendor == VENDOR_AMD) appendDefinition(macros, "CCCL_DISABLE_FP16_SUPPORT");
    for (guint i = 0; i < options->len; i++) {
        const char *option = wordAt(options, i);
        if (g_str_has_prefix(option, "-D")) appendDefinition(macros, option + strlen("-D"));
        if (strcmp(option, "-I") != 0) continue;
        const char *folder = wordAt(options, ++i);
        if (g_str_has_suffix(folder, isCuda ? "/dialects/cuda" : "/dialects/hip"))
            mergeHeaders(toolkit, "include", folder);
        else mergeHeaders(toolkit, "include/ambi", g_build_filename(folder, "ambi", NULL));
    }
    putFile(toolkit, "include/ambi/toolkit.h", macros->str, PLAIN_FILE);
}

/* `names` are the packages' in lower case. `version` may be NULL. */
static void putPackages(const Toolkit *toolkit, const char *names, const char *config, const char *version) {
    for (char **name = g_strsplit(names, " ", 0); *name; name++) {
        const char *stem = g_strconcat("lib/cmake/", *name, "/", *name, NULL);
        putTemplate(toolkit, g_strconcat(stem, "-config.cmake", NULL), config, PLAIN_FILE);
        if (version) putTemplate(toolkit, g_strconcat(stem, "-config-version.cmake", NULL), version, PLAIN_FILE);
    }
}

/* The headers are for the host's own compiler. ambicc needs none of this. */
static void putCccl(const Toolkit *toolkit) {
    if (toolkit->dialect == DIALECT_HIP && hasCcclForHip()) {
        putPackages(toolkit, "hipcub rocprim rocthrust", hipcub_config_cmake, NULL);
    } else if (toolkit->dialect == DIALECT_CUDA && ccclLibrary()) {
        linkEntries(toolkit, "include", ccclLibrary(), "");
        linkEntries(toolkit, "include/cccl", ccclLibrary(), ""); /* where CUDA 13 has them */
        putPackages(toolkit, "cccl cub libcudacxx thrust", cccl_config_cmake, cccl_config_version_cmake);
    }
}

static void putHeaders(const Toolkit *toolkit) {
    putCccl(toolkit); /* first, since rocThrust has a folder of the same name */
    if (!isOwnVendor(toolkit->dialect)) putDialectHeaders(toolkit);
    for (const char *const *folder = toolchain.sdkIncludes; *folder; folder++) {
        const bool isShared = toolchain.vendor == VENDOR_AMD || strcmp(*folder, "/usr/include") == 0;
        const char *vendors = toolchain.vendor == VENDOR_AMD ? "^(hip|hsa|roc|rccl|thrust)" : "^cu(da|blas)";
        linkEntries(toolkit, "include", *folder, isShared ? vendors : "");
    }
}

/* The runtime refers to the checker only weakly, which would draw nothing from an archive, and a linker script cannot
 * ask for a whole one. In an archive of one member, the first checked access draws in all of it. */
static const char *putChecker(const Toolkit *toolkit, const char *archive) {
    const char *path = claim(toolkit, "lib/libambi_whole_checker.a"), *object = temporaryPath("checker.o");
    GStatBuf from, made;
    if (g_stat(archive, &from) != 0) fail("%s: %s", archive, g_strerror(errno));
    if (g_stat(path, &made) == 0 && made.st_mtime > from.st_mtime) return path;
    const char *draft = g_strdup_printf("%s.%d", path, getpid());
    Words *join = newWords(), *pack = newWords();
    ADD(join, toolchain.hostC, "-r", "-nostdlib", "-Wl,--whole-archive", archive, "-o", object);
    ADD(pack, "ar", "rcs", draft, object);
    if (runProgram(join, NULL, NULL) != 0 || runProgram(pack, NULL, NULL) != 0 || rename(draft, path) != 0)
        fail("cannot make %s", path);
    return path;
}

static const char *runtimeScript(const Toolkit *toolkit) {
    Words *libraries = newWords();
    if (toolkit->options.check) addLocated(libraries, toolchain.checkLibraries);
    addLibraries(libraries);
    ADD(libraries, "-lstdc++", "-lpthread");
    GString *script = g_string_new("/* A linker script: ambi's libraries, in place of the vendor's. */\nGROUP(\n");
    for (guint i = 0; i < libraries->len; i++) {
        const char *word = wordAt(libraries, i);
        if (i > 0 && strcmp(wordAt(libraries, i - 1), "-Wl,--whole-archive") == 0) word = putChecker(toolkit, word);
        if (g_str_has_prefix(word, "-l")) g_string_append_printf(script, "AS_NEEDED(%s)\n", word);
        else if (*word == '/') g_string_append_printf(script, "AS_NEEDED(\"%s\")\n", word);
    }
    return g_string_append(script, ")\n")->str;
}

static void putScripts(const Toolkit *toolkit, const char *names, const char *script) {
    for (char **name = g_strsplit(names, " ", 0); *name; name++)
        putFile(toolkit, g_strconcat("lib/", *name, NULL), script, PLAIN_FILE);
}

static void linkSdkLibraries(const Toolkit *toolkit) {
    for (const char *const *word = toolchain.libraries; *word; word++) {
        if (!g_str_has_prefix(*word, "-L")) continue;
        const char *folder = *word + strlen("-L");
        const bool isCuda = toolkit->dialect == DIALECT_CUDA;
        linkEntries(toolkit, "lib", folder,
                    isCuda ? "^lib(cu(?!rl|ps)|nv|npp|nccl).*\\.(so|a)$" : "^lib(hip|roc|rccl|hsa).*\\.so$");
    }
}

static bool hasBlas(void) {
    for (const char *const *word = toolchain.libraries; *word; word++)
        if (strstr(*word, "libambi_blas")) return true;
    return false;
}

/* A library of the vendor's own that has been linked keeps its place. */
static void putModuleFiles(const Toolkit *toolkit, const char *script) {
    for (const VendorLibrary *library = vendorLibraries; library->cudaNames; library++) {
        const char *names = toolkit->dialect == DIALECT_CUDA ? library->cudaNames : library->hipName;
        if (!names || !hasModuleOf(library)) continue;
        for (char **name = g_strsplit(names, " ", 0); *name; name++)
            putScripts(toolkit, g_strconcat("lib", *name, strstr(*name, "_static") ? ".a" : ".so", NULL), script);
        if (toolkit->dialect == DIALECT_HIP)
            putTemplate(toolkit, g_strdup_printf("lib/cmake/%s/%s-config.cmake", names, names),
                        library->isInHipNamespace ? rand_config_cmake : blas_config_cmake, PLAIN_FILE);
    }
}

/* A program that only loads modules has no checked code of its own to draw the checker in. */
static const char *forModules(const Toolkit *toolkit, const char *script) {
    return toolkit->options.check ? g_strconcat("EXTERN(ambiCheckedVariables)\n", script, NULL) : script;
}

static void putCudaFiles(const Toolkit *toolkit, const char *script) {
    static const char emptyArchive[] = "!<arch>\n";
    putTemplate(toolkit, "bin/nvcc", compiler_sh, PROGRAM_FILE);
    putTemplate(toolkit, "bin/link", link_sh, PROGRAM_FILE);
    putTemplate(toolkit, "version.txt", "CUDA Version @VERSION@.0\n", PLAIN_FILE);
    putTemplate(toolkit, "nvvm/libdevice/README", "CMake knows a CUDA by this folder.\n", PLAIN_FILE);
    putLink(toolkit, "lib64", "lib");
    for (char **part = g_strsplit("gcc/cc1 gcc/cc1plus gcc/collect2", " ", 0); *part; part++)
        putTemplate(toolkit, *part, gcc_part_sh, PROGRAM_FILE);
    putScripts(toolkit, "libcudart.so libcudart_static.a", script);
    if (isOwnVendor(DIALECT_CUDA)) linkSdkLibraries(toolkit);
    putScripts(toolkit, "libcuda.so", forModules(toolkit, script));
    putScripts(toolkit, "libnvToolsExt.so", script);
    if (hasBlas()) putScripts(toolkit, "libcublas.so libcublas_static.a libcublasLt.so libcublasLt_static.a", script);
    if (!isOwnVendor(DIALECT_CUDA)) putScripts(toolkit, "libcurand.so libcurand_static.a", script);
    if (!isOwnVendor(DIALECT_CUDA)) putScripts(toolkit, "libnvrtc.so", script);
    putScripts(toolkit, "libcudadevrt.a libculibos.a", emptyArchive);
}

static void putHipFiles(const Toolkit *toolkit, const char *script) {
    for (char **name = g_strsplit("bin/hipcc bin/amdclang++ llvm/bin/clang++", " ", 0); *name; name++)
        putTemplate(toolkit, *name, compiler_sh, PROGRAM_FILE);
    putTemplate(toolkit, "bin/hipconfig", hipconfig_sh, PROGRAM_FILE);
    putTemplate(toolkit, ".info/version", "@VERSION@.0\n", PLAIN_FILE);
    putTemplate(toolkit, "lib/cmake/hip/hip-config.cmake", hip_config_cmake, PLAIN_FILE);
    putTemplate(toolkit, "lib/cmake/hip/hip-config-version.cmake", hip_config_version_cmake, PLAIN_FILE);
    putTemplate(toolkit, "lib/cmake/hip-lang/hip-lang-config.cmake", hip_lang_config_cmake, PLAIN_FILE);
    putScripts(toolkit, "libamdhip64.so", script);
    if (isOwnVendor(DIALECT_HIP)) linkSdkLibraries(toolkit);
    putScripts(toolkit, "libroctx64.so", script);
    putScripts(toolkit, "libhiprtc.so", forModules(toolkit, script));
    putTemplate(toolkit, "lib/cmake/hiprtc/hiprtc-config.cmake", rtc_config_cmake, PLAIN_FILE);
    if (!g_hash_table_contains(toolkit->written, g_strconcat(toolkit->root, "/lib/libhiprand.so", NULL))) {
        putScripts(toolkit, "libhiprand.so", script);
        putTemplate(toolkit, "lib/cmake/hiprand/hiprand-config.cmake", rand_config_cmake, PLAIN_FILE);
    }
    if (!hasBlas()) return;
    putScripts(toolkit, "libhipblas.so libhipblaslt.so", script);
    putTemplate(toolkit, "lib/cmake/hipblas/hipblas-config.cmake", blas_config_cmake, PLAIN_FILE);
    /* On AMD a project may call rocBLAS itself, and must then find the real one. */
    if (!g_hash_table_contains(toolkit->written, g_strconcat(toolkit->root, "/lib/librocblas.so", NULL)))
        putTemplate(toolkit, "lib/cmake/rocblas/rocblas-config.cmake", blas_config_cmake, PLAIN_FILE);
}

/* One folder for each ambi and each set of options, so that a build keeps them outside ambi-env too. */
static const char *rootOf(Dialect dialect, ToolkitOptions options) {
    enum { DIGEST_DIGITS = 12 };
    const char *identity = g_strjoin("\n", siblingProgram("ambicc"), toolchain.version, toolchain.sdk, NULL);
    const char *name = g_strdup_printf("%s-%.*s%s%s%s", toolchain.backend, DIGEST_DIGITS,
                                       g_compute_checksum_for_string(G_CHECKSUM_SHA256, identity, -1),
                                       options.check ? "-check" : "", options.lockstep ? "-lockstep" : "",
                                       options.waveSize ? g_strdup_printf("-wave%d", options.waveSize) : "");
    return g_build_filename(g_get_user_state_dir(), "ambi", "toolkits", name, dialect == DIALECT_CUDA ? "cuda" : "rocm",
                            NULL);
}

const char *writeToolkit(Dialect dialect, ToolkitOptions options) {
    const Toolkit toolkit = {rootOf(dialect, options), dialect, options, g_hash_table_new(g_str_hash, g_str_equal)};
    putFile(&toolkit, MARKER, g_strconcat("This folder stands for ", siblingProgram("ambicc"), "\n", NULL), PLAIN_FILE);
    putHeaders(&toolkit);
    if (*toolchain.sharedRuntime && !options.check) putTemplate(&toolkit, "linker/ld", ld_sh, PROGRAM_FILE);
    const char *script = runtimeScript(&toolkit);
    (dialect == DIALECT_CUDA ? putCudaFiles : putHipFiles)(&toolkit, script);
    putModuleFiles(&toolkit, script);
    return toolkit.root;
}

bool isInToolkit(const char *path) {
    enum { LEVELS = 2 };
    if (!strstr(path, "/toolkits/")) return false;
    const char *folder = g_canonicalize_filename(path, NULL);
    for (int level = 0; level <= LEVELS; level++, folder = g_path_get_dirname(folder))
        if (g_file_test(g_build_filename(folder, MARKER, NULL), G_FILE_TEST_EXISTS)) return true;
    return false;
}

bool isToolkitRuntime(const char *path) {
    const char *file = g_path_get_basename(path);
    const bool isModule = matches("^lib.", file) && isReplacedLibrary(g_strsplit(file + strlen("lib"), ".", 2)[0]);
    return isInToolkit(path) && (isModule || isListed(file, RUNTIME_LIBRARIES)) &&
           !g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

void leaveToolkits(void) {
    for (char **name = g_strsplit("PATH CUDA_HOME CUDA_PATH ROCM_PATH HIP_PATH", " ", 0); *name; name++) {
        const char *value = g_getenv(*name);
        if (!value || !strstr(value, "/toolkits/")) continue;
        Words *kept = newWords();
        for (char **folder = g_strsplit(value, ":", 0); *folder; folder++)
            if (!isInToolkit(*folder)) ADD(kept, *folder);
        if (kept->len > 0) g_setenv(*name, g_strjoinv(":", (char **)kept->pdata), TRUE);
        else g_unsetenv(*name);
    }
}
