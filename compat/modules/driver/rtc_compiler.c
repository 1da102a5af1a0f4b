/* Runs ambicc on a program's source, in a temporary folder:
 *
 *     include/          the headers that came with the program
 *     include/SOURCE    its source, beside them so that "name.h" finds them first
 *     module, log       what ambicc writes */
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <limits.h>
#include <spawn.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "files.h"
#include "loader.h"
#include "rtc_program.h"

#define SOURCE "include/ambi_rtc_program"

typedef struct {
    ambiRtcProgram_t program;
    bool isHip;
    bool defaultsToDevice; /* a function with no qualifier is the device's */
    char folder[PATH_MAX];
    char **words; /* ambicc's command, which ends with NULL */
    size_t count;
    bool isOutOfMemory;
} Compilation;

__attribute__((format(printf, 2, 3))) static void addWord(Compilation *compilation, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *word = NULL;
    if (vasprintf(&word, format, arguments) < 0) compilation->isOutOfMemory = true;
    else compilation->words[compilation->count++] = word;
    va_end(arguments);
}

/* Logs why nothing was compiled. */
static ambiRtcResult refuse(const Compilation *compilation, ambiRtcResult result, const char *subject,
                            const char *reason) {
    if (asprintf(&compilation->program->log, "ambi: %s: %s\n", subject, reason) < 0) compilation->program->log = NULL;
    return result;
}

/* Whether a list that has a space on both sides of each name holds the option, with or without a value. */
static bool isAmong(const char *option, const char *list) {
    const size_t length = strcspn(option, "= ");
    for (const char *name = list; (name = strchr(name, ' ')) && *++name;)
        if (strncmp(name, option, length) == 0 && name[length] == ' ') return true;
    return false;
}

/* ambicc takes the rest of both vendors' options as they are. */
static ambiRtcResult addOption(Compilation *compilation, const char *option) {
    static const char withoutEffect[] = " --minimal -minimal --no-source-include -no-source-include --device-int128 "
                                        "-device-int128 --builtin-move-forward -builtin-move-forward "
                                        "--builtin-initializer-list -builtin-initializer-list --pch -pch ";
    static const char takeValues[] = " -I -D -U -include -isystem --include-path --pre-include --define-macro "
                                     "--undefine-macro -mllvm ";
    if (!option) return refuse(compilation, ambiRtcInvalidOption, "NULL", "this is no option");
    const int nameLength = (int)strcspn(option, " =");
    if (!*option || isAmong(option, withoutEffect)) return ambiRtcSuccess;
    if (isAmong(option, " --device-as-default-execution-space -default-device ")) {
        compilation->defaultsToDevice = true;
    } else if (isAmong(option, " --offload-arch --gpu-architecture -arch ") && compilation->isHip) {
        /* HIP source names the card by the device's properties, and is compiled for that device. */
    } else if (option[nameLength] == ' ' && isAmong(option, takeValues)) {
        addWord(compilation, "%.*s", nameLength, option);
        addWord(compilation, "%s", option + nameLength + 1);
    } else {
        addWord(compilation, "%s", option);
    }
    return ambiRtcSuccess;
}

/* With no device, ambicc chooses an architecture. That is no error of the runtime's. */
static void addDeviceOptions(Compilation *compilation) {
    char options[DEVICE_OPTIONS][DEVICE_OPTION_BYTES] = {""};
    ambiDeviceProp properties;
    int device = 0;
    const bool wasClear = ambiPeekAtLastError() == ambiSuccess;
    if (ambiGetDevice(&device) == ambiSuccess && ambiGetDeviceProperties(&properties, device) == ambiSuccess)
        ambiOptionsForDevice(options, &properties);
    else if (wasClear) (void)ambiGetLastError();
    for (int i = 0; i < DEVICE_OPTIONS; i++)
        if (*options[i]) addWord(compilation, "%s", options[i]);
}

static ambiRtcResult makeCommand(Compilation *compilation, const char *compiler, int count,
                                 const char *const *options) {
    enum { OWN_WORDS = 16 };
    char name[PATH_MAX];
    (void)snprintf(name, sizeof name, "%s", compilation->program->name);
    compilation->words = calloc(OWN_WORDS + 2 * (size_t)count, sizeof(char *));
    if (!compilation->words) return ambiRtcOutOfMemory;
    addWord(compilation, "%s", compiler);
    addWord(compilation, "-ptx");
    addWord(compilation, "--keep-commas");
    addWord(compilation, "--dialect=%s", compilation->isHip ? "hip" : "cuda");
    addWord(compilation, "-x%s", compilation->isHip ? "hip" : "cu");
    addWord(compilation, "%s/" SOURCE, compilation->folder);
    addWord(compilation, "-o%s/module", compilation->folder);
    addWord(compilation, "-idirafter%s/include", compilation->folder); /* or a <stdint.h> there would be ambi's too */
    addWord(compilation, "-iquote%s", dirname(name));
    addDeviceOptions(compilation);
    for (int i = 0; i < count; i++) {
        const ambiRtcResult result = addOption(compilation, options[i]);
        if (result != ambiRtcSuccess) return result;
    }
    return compilation->isOutOfMemory ? ambiRtcOutOfMemory : ambiRtcSuccess;
}

/* Returns false if it is too long. */
static bool makePath(char path[PATH_MAX], const Compilation *compilation, const char *prefix, const char *name) {
    errno = ENAMETOOLONG;
    return snprintf(path, PATH_MAX, "%s/%s%s", compilation->folder, prefix, name) < PATH_MAX;
}

/* With the folders that lead to it. */
static FILE *createFile(const Compilation *compilation, const char *prefix, const char *name) {
    char path[PATH_MAX];
    if (!makePath(path, compilation, prefix, name)) return NULL;
    for (char *slash = path + strlen(compilation->folder); (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = 0;
        (void)mkdir(path, S_IRWXU);
    }
    return fopen(path, "we");
}

static bool finishFile(FILE *file) {
    const bool isWhole = !ferror(file);
    return fclose(file) == 0 && isWhole;
}

/* Makes the compiler's messages name the program's own file. A byte order mark may only start a file. */
static void writeNamedText(FILE *file, const char *name, const char *text) {
    static const char byteOrderMark[] = "\xef\xbb\xbf";
    (void)fputs("#line 1 \"", file);
    for (; *name; name++) (void)fputc(strchr("\"\\\n\r", *name) ? '_' : *name, file);
    if (strncmp(text, byteOrderMark, strlen(byteOrderMark)) == 0) text += strlen(byteOrderMark);
    (void)fprintf(file, "\"\n%s\n\n", text);
}

/* An expression names a kernel or a variable, with or without &. */
static void writeNameExpressions(FILE *file, const ambiRtcPairs *names) {
    for (size_t i = 0; i < names->count; i++) {
        const char *expression = names->items[i].key + strspn(names->items[i].key, " ");
        (void)fprintf(file,
                      "#line 1 \"name expression\"\nextern \"C\" { __device__ __attribute__((used)) "
                      "const volatile void *" NAME_POINTER " = (const volatile void *)%s%s; }\n",
                      i, *expression == '&' ? "" : "&", expression);
    }
}

static bool writeSources(const Compilation *compilation) {
    static const char ifClangForAmd[] =
        "#if defined __clang__ && defined __HIP__\n#pragma clang force_cuda_host_device";
    const struct ambiRtcProgram *program = compilation->program;
    for (size_t i = 0; i < program->headers.count; i++) {
        const ambiRtcPair header = program->headers.items[i];
        FILE *file = createFile(compilation, "include/", header.key);
        if (!file) return false;
        writeNamedText(file, header.key, header.value);
        if (!finishFile(file)) return false;
    }
    FILE *file = createFile(compilation, "", SOURCE);
    if (!file) return false;
    /* After the runtime's headers, which would take the macro to mean that there is no C library. */
    (void)fprintf(file, "#define %s 1\n", compilation->isHip ? "__HIPCC_RTC__" : "__CUDACC_RTC__");
    if (compilation->defaultsToDevice) (void)fprintf(file, "%s begin\n#endif\n", ifClangForAmd);
    writeNamedText(file, program->name, program->source);
    if (compilation->defaultsToDevice) (void)fprintf(file, "%s end\n#endif\n", ifClangForAmd);
    writeNameExpressions(file, &program->names);
    return finishFile(file);
}

/* Returns 0, or why it could not be started. A program that ignores SIGCHLD is told no status, so the module's file is
 * the sign of success. */
static int runCommand(const Compilation *compilation, const char *log) {
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error) return error;
    error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log, O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
    if (!error) error = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    pid_t child = 0;
    if (!error) error = posix_spawnp(&child, *compilation->words, &actions, NULL, compilation->words, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!error && waitpid(child, NULL, 0) < 0 && errno == EINTR) continue;
    return error;
}

static ambiRtcResult compileInFolder(const Compilation *compilation) {
    char log[PATH_MAX], module[PATH_MAX];
    if (!makePath(log, compilation, "", "log") || !makePath(module, compilation, "", "module") ||
        !writeSources(compilation))
        return refuse(compilation, ambiRtcInternalError, compilation->folder, strerror(errno));
    const int error = runCommand(compilation, log);
    if (error) return refuse(compilation, ambiRtcBuiltinFailure, *compilation->words, strerror(error));
    size_t bytes = 0;
    compilation->program->log = ambiReadWholeFile(log, &bytes);
    compilation->program->code = ambiReadWholeFile(module, &bytes);
    return compilation->program->code ? ambiRtcSuccess : ambiRtcCompilation;
}

static int removeEntry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

ambiRtcResult ambiRtcRunCompiler(ambiRtcProgram_t program, const char *compiler, bool isHip, int optionCount,
                                 const char *const *options) {
    enum { OPEN_FOLDERS = 8 };
    Compilation compilation = {.program = program, .isHip = isHip};
    const char *temporary = getenv("TMPDIR"), *chosen = getenv("AMBICC");
    (void)snprintf(compilation.folder, PATH_MAX, "%s/ambi-rtc-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(compilation.folder))
        return refuse(&compilation, ambiRtcInternalError, compilation.folder, strerror(errno));
    ambiRtcResult result = makeCommand(&compilation, chosen && *chosen ? chosen : compiler, optionCount, options);
    if (result == ambiRtcSuccess) result = compileInFolder(&compilation);
    (void)nftw(compilation.folder, removeEntry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    for (size_t i = 0; i < compilation.count; i++) free(compilation.words[i]);
    free((void *)compilation.words);
    return result;
}
