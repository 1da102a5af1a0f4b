#include "survey.h"

#include <glib/gstdio.h>

#include "cccl.h"
#include "commands.h"
#include "explain.h"
#include "nvcc_host.h"
#include "respace.h"
#include "source/generated/dialect_headers.h"
#include "toolchain.h"

typedef struct {
    const Options *options;
    GHashTable *visited, *elsewhere; /* the user's files, and the names of the headers that are not among them */
    bool mentionsKernels;            /* in the first file */
    Words *standIns;
    bool hasDeviceLambdas, hasExtendedVectors, mayUseCccl, namesCudaIntrinsics;
    bool namesPlatform, hasErrorDirective, definesMath, hasAmdDotProducts;
} Scan;

/* The functions of C's that the CPU back end replaces. */
static const char cardsMath[] = "fmin fminf fmax fmaxf lrint lrintf llrint llrintf lround lroundf llround llroundf";

static void scanFile(Scan *scan, const char *path, int depth);

/* NOLINTNEXTLINE(misc-no-recursion) */
static void followInclude(Scan *scan, const char *from, const char *name, bool quoted, int depth) {
    const Words *folders = scan->options->includeFolders;
    scan->mayUseCccl |= matchesWhole(CCCL_HEADERS, name);
    for (int i = quoted ? -1 : 0; i < (int)folders->len; i++) {
        const char *path = g_canonicalize_filename(
            name, g_canonicalize_filename(i < 0 ? g_path_get_dirname(from) : wordAt(folders, (guint)i), NULL));
        if (!g_file_test(path, G_FILE_TEST_IS_REGULAR)) continue;
        scanFile(scan, path, depth + 1);
        return;
    }
    g_hash_table_add(scan->elsewhere, (char *)name);
}

/* Takes every branch of each #if. */
/* NOLINTNEXTLINE(misc-no-recursion): as deep as the compilers go */
static void scanFile(Scan *scan, const char *path, int depth) {
    enum { MAX_DEPTH = 200 };
    GError *error = NULL;
    if (depth > MAX_DEPTH || !g_hash_table_add(scan->visited, (char *)path)) return;
    if (strcmp(path, "/dev/null") == 0) return; /* as build systems probe a compiler */
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    if (!file && depth == 0) fail("%s", error->message);
    if (!file || g_mapped_file_get_length(file) == 0) return;
    if (g_mapped_file_get_length(file) > MAX_SOURCE_BYTES) fail("%s is over 64 MiB", path);

    const GString *respaced = toolchain.vendor == VENDOR_AMD
                                  ? respaceChevrons(g_mapped_file_get_contents(file), g_mapped_file_get_length(file))
                                  : NULL;
    if (respaced) {
        const char *copy = temporaryPath("respaced");
        writeFile(copy, respaced->str, respaced->len);
        ADD(scan->standIns, "-Xclang", "-remap-file", "-Xclang", g_strconcat(path, ";", copy, NULL));
    }

    Lexer lexer = startLexer(g_mapped_file_get_contents(file), g_mapped_file_get_length(file));
    for (Token token, before = {0}; (token = nextToken(&lexer)).kind != TOKEN_END; before = token) {
        const bool isLaunch = isToken(token, "<") && lexer.end - token.start > 2 &&
                              memcmp(token.start, "<<<", 3) == 0 && !isToken(before, "operator");
        if (depth == 0 && (isLaunch || isToken(token, "__global__"))) scan->mentionsKernels = true;
        if (isTokenAmong(token, "ext_vector_type __ext_vector_type__")) scan->hasExtendedVectors = true;
        scan->namesCudaIntrinsics |= isCudasOwnIntrinsic(token);
        scan->namesPlatform |= isTokenAmong(token, "__HIP_PLATFORM_AMD__ __HIP_PLATFORM_HCC__ __HIP_PLATFORM_NVIDIA__");
        scan->hasErrorDirective |= before.startsDirective && isToken(token, "error");
        scan->definesMath |= isTokenAmong(before, "float double long int") && isTokenAmong(token, cardsMath);
        scan->hasAmdDotProducts |= token.kind == TOKEN_STRING && g_strstr_len(token.start, token.length, "v_dot");
        /* A name after a capture list is __device__, or a macro for it. */
        if (isToken(before, "]") && token.kind == TOKEN_NAME && token.line == before.line &&
            !g_ascii_islower(*token.start))
            scan->hasDeviceLambdas = true;
        if (!before.startsDirective || !isToken(token, "include")) continue;
        const Token first = nextToken(&lexer);
        Token last = first;
        while (isToken(first, "<") && last.inDirective && !isToken(last, ">")) last = nextToken(&lexer);
        const ptrdiff_t length = last.start + last.length - first.start - 2;
        if (last.inDirective && length > 0)
            followInclude(scan, path, g_strndup(first.start + 1, (size_t)length), first.kind == TOKEN_STRING, depth);
    }
}

/* Whether the compiler would find the header outside the user's folders. */
static bool isInstalled(const char *header) {
    Words *command = newWords();
    ADD(command, toolchain.hostCxx, "-E", "-P", "-w");
    addLocated(command, toolchain.options);
    const char *probe = temporaryPath("probe.cpp");
    const char *text = g_strdup_printf("#if __has_include(<%s>)\ninstalled\n#endif\n", header);
    writeFile(probe, text, strlen(text));
    ADD(command, probe);
    char *output = NULL, *errors = NULL;
    runProgram(command, &output, &errors);
    return output && strstr(output, "installed");
}

void writeStub(const char *folder, const char *header, const char *text) {
    if (strstr(header, "..")) return; /* which might lead out of the folder */
    const char *path = g_build_filename(folder, header, NULL);
    g_mkdir_with_parents(g_path_get_dirname(path), 0700);
    writeFile(path, text, strlen(text));
}

/* A header that this back end lacks is simply absent, unless another SDK has installed it. A stub hides that copy, and
 * makes the compiler stop only if it is really included. */
static const char *writeStubs(const Options *options, GHashTable *headers, Dialect dialect) {
    char *folder = NULL;
    for (GList *item = g_hash_table_get_keys(headers); item; item = item->next) {
        const char *header = item->data;
        const Feature *feature = featureOfHeader(header, toolchain.vendor);
        if (!feature && lacksCccl(options, dialect)) feature = ccclFeatureOfHeader(header, dialect);
        if (!feature || !isInstalled(header)) continue;
        if (!folder) folder = temporaryPath("include");
        const char *text =
            g_strdup_printf("#line 1 \"%s\"\n#error \"%s\"\n", g_strescape(header, NULL), describeLack(feature, NULL));
        writeStub(folder, header, text);
    }
    return folder;
}

/* Preprocesses the file without the system's folders, which is quick. */
static Words *listingCommand(const Options *options, Input input) {
    Words *command = newWords();
    ADD(command, toolchain.hostCxx, "-M", "-MG", "-nostdinc", "-w",
        g_strconcat("-DAMBI_BACKEND_", g_ascii_strup(toolchain.backend, -1), NULL));
    ADD(command, "-idirafter", g_path_get_dirname(temporaryPath("none"))); /* gcc wants some folder to search */
    if (input.language == LANGUAGE_CUDA) ADD(command, "-D__CUDACC__", "-D__NVCC__");
    if (input.language == LANGUAGE_HIP || (options->pose == DIALECT_HIP && input.language == LANGUAGE_CXX))
        ADD(command, "-D__HIPCC__", "-D__HIP__");
    addPreprocessorOptions(command, preprocessorOptions(options, input.language == LANGUAGE_HIP));
    ADD(command, "-x", input.language == LANGUAGE_C ? "c" : "c++", input.text);
    return command;
}

/* The headers outside the user's folders that the file includes under its own conditions, as one text. Any errors are
 * for the real compilation to report. */
static const char *listHeaders(const Options *options, Input input) {
    char *listed = NULL, *errors = NULL;
    runProgram(listingCommand(options, input), &listed, &errors);
    return listed;
}

static guint countErrorDirectives(const Options *options, Input input, const char *platform, const char *oldName) {
    Words *command = listingCommand(options, input);
    ADD(command, "-D__HIPCC__", platform, oldName);
    char *listed = NULL, *errors = NULL;
    runProgram(command, &listed, &errors);
    return g_strv_length(g_strsplit(errors, "#error", 0));
}

/* Other directives may fire on both platforms, for want of the system's macros. */
static bool insistsOnAmd(const Options *options, Input input) {
    return countErrorDirectives(options, input, "-D__HIP_PLATFORM_NVIDIA__", "-D__HIP_PLATFORM_NVCC__") >
           countErrorDirectives(options, input, "-D__HIP_PLATFORM_AMD__", "-D__HIP_PLATFORM_HCC__");
}

static bool lists(const char *listed, const char *pattern) {
    return g_regex_match_simple(g_strconcat("\\s(", pattern, ")\\s", NULL), listed, G_REGEX_RAW, 0);
}

/* A header that the compiler found is the program's own, whatever its name. */
static Words *vendorsHeaders(const char *listed, const char *pattern) {
    Words *headers = newWords();
    for (char **header = g_strsplit_set(listed, " \n", 0); *header; header++)
        if (matchesWhole(pattern, *header) && !g_file_test(*header, G_FILE_TEST_EXISTS)) ADD(headers, *header);
    return headers;
}

static bool listsVendors(const char *listed, const char *pattern) { return vendorsHeaders(listed, pattern)->len > 0; }

Source surveySource(const Options *options, Input input) {
    Scan scan = {.options = options,
                 .visited = g_hash_table_new(g_str_hash, g_str_equal),
                 .elsewhere = g_hash_table_new(g_str_hash, g_str_equal),
                 .standIns = newWords(),
                 .hasDeviceLambdas = options->deviceLambdas};
    scanFile(&scan, g_canonicalize_filename(input.text, NULL), 0);
    const char *listed = listHeaders(options, input);

    Source source = {.path = input.text,
                     .language = input.language,
                     .dialect = options->dialect,
                     .holdsKernels = input.language >= LANGUAGE_CUDA,
                     .files = newWords(),
                     .standIns = scan.standIns,
                     .hasDeviceLambdas = scan.hasDeviceLambdas,
                     .hasExtendedVectors = scan.hasExtendedVectors,
                     .hasAmdDotProducts = scan.hasAmdDotProducts,
                     .definesMath = scan.definesMath,
                     .namesCudaIntrinsics = scan.namesCudaIntrinsics,
                     .mayUseCccl = scan.mayUseCccl};
    for (GList *file = g_hash_table_get_keys(scan.visited); file; file = file->next) ADD(source.files, file->data);
    const Dialect assumed = options->pose ? options->pose : DIALECT_CUDA;
    const bool usesCccl = listsVendors(listed, CCCL_HEADERS); /* of which Thrust belongs to both dialects */
    if (!source.dialect)
        source.dialect = listsVendors(listed, HIP_HEADERS)                         ? DIALECT_HIP
                         : listsVendors(listed, CUDA_HEADERS)                      ? DIALECT_CUDA
                         : lists(listed, AMBI_HEADERS)                             ? DIALECT_AMBI
                         : input.language == LANGUAGE_HIP                          ? DIALECT_HIP
                         : source.holdsKernels || scan.mentionsKernels || usesCccl ? assumed
                                                                                   : DIALECT_NONE;
    /* hipcc takes any C++ for kernel source. Of the 16-bit types, only CUDA's own suit a host compiler, and CCCL
     * includes them. */
    if (input.language == LANGUAGE_CXX)
        source.holdsKernels = scan.mentionsKernels || lists(listed, "(hip/)?hip_(runtime|\\w*f\\w*(16|8))\\.h") ||
                              (toolchain.vendor == VENDOR_AMD && lists(listed, "cuda_(fp16|bf16|fp8)\\.h")) ||
                              (usesCccl && (source.dialect == DIALECT_HIP || toolchain.vendor == VENDOR_AMD));
    source.insistsOnAmd = toolchain.vendor != VENDOR_AMD && source.dialect == DIALECT_HIP && scan.namesPlatform &&
                          scan.hasErrorDirective && insistsOnAmd(options, input);
    source.libraryHeaders = vendorsHeaders(listed, HIP_HEADERS "|" CCCL_HEADERS);
    source.stubFolder = writeStubs(options, scan.elsewhere, source.dialect);
    source.compilesAtRunTime = lists(listed, "nvrtc\\.h|hip/hiprtc\\.h");
    return source;
}
