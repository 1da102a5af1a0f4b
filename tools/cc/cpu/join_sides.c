/* Both objects hold the whole file, and so define mostly the same names. Each name goes to one of them:
 *
 *     kernels, device variables, external __device__ functions    the device's, and the host's uses go there
 *     the host's variables                                        the host's, and the device's uses go there
 *     all else, such as inline functions and tables               the host's, and the device's own is NAME.device
 *
 * rewrite_sides.c has marked the first kind. Of the device's initialisers, only those of its module are kept. */
#include "join_sides.h"

#include <stdlib.h>

#include "object_file.h"
#include "rewrite.h"
#include "toolchain.h"

static const char deviceSuffix[] = ".device";

typedef struct {
    ObjectFile file;
    Words *changes; /* objcopy's options */
    Words *yielded; /* to the other side */
    Words *private; /* which were weak, and must not stand in for another file's */
} Half;

typedef struct {
    Half host, device;
    Words *local; /* objcopy's options for the names that are global only so that the halves can meet */
} Plan;

static bool isMarked(const ObjectFile *file, const Symbol *symbol) {
    return sectionOf(file, symbol)->sh_flags & SHF_GNU_RETAIN;
}

/* Not a function's static variable, nor a class's tables, nor anything that the compiler made for itself. */
static bool isPlainVariable(const ObjectFile *file, const Symbol *symbol) {
    const Section *section = sectionOf(file, symbol);
    const char *name = nameOfSymbol(file, symbol);
    return typeOf(symbol) == STT_OBJECT && section->sh_flags & SHF_WRITE &&
           !g_str_has_prefix(nameOfSection(file, section), ".data.rel.ro") && !g_str_has_prefix(name, "_ZZ") &&
           !g_str_has_prefix(name, "_ZGVZ") && (bindingOf(symbol) != STB_LOCAL || g_str_has_prefix(name, "_Z"));
}

static void yield(Plan *plan, Half *from, Half *to, const char *name) {
    ADD(from->yielded, name);
    if (bindingOf(findDefinition(&from->file, name)) == STB_LOCAL) ADD(from->changes, "--globalize-symbol", name);
    if (bindingOf(findDefinition(&to->file, name)) != STB_LOCAL) return;
    ADD(to->changes, "--globalize-symbol", name);
    ADD(plan->local, "--localize-symbol", name);
}

static void addSuffix(Half *device, const char *name) {
    ADD(device->changes, "--redefine-sym", g_strconcat(name, "=", name, deviceSuffix, NULL));
}

static void placeDevicesName(Plan *plan, const Symbol *symbol) {
    const ObjectFile *device = &plan->device.file, *host = &plan->host.file;
    const char *name = nameOfSymbol(device, symbol);
    const Symbol *twin = findDefinition(host, name);
    const bool isOwn = isMarked(device, symbol), isVariable = !isOwn && isPlainVariable(device, symbol);
    if (isOwn && twin && (isMarked(host, twin) || g_str_has_prefix(name, "_ZZ")) && typeOf(twin) == typeOf(symbol))
        yield(plan, &plan->host, &plan->device, name);
    else if (isVariable && twin && isPlainVariable(host, twin) && twin->st_size == symbol->st_size)
        yield(plan, &plan->device, &plan->host, name);
    else if (bindingOf(symbol) != STB_LOCAL && (twin || !(isOwn || (isVariable && bindingOf(symbol) != STB_GLOBAL))))
        addSuffix(&plan->device, name);
}

/* A marked function of one half that the other has not marked. */
static bool isUnmatched(const ObjectFile *file, const ObjectFile *other, const Symbol *symbol) {
    if (!sectionOf(file, symbol) || typeOf(symbol) != STT_FUNC || !isMarked(file, symbol)) return false;
    const Symbol *twin = findDefinition(other, nameOfSymbol(file, symbol));
    return !twin || !isMarked(other, twin);
}

static bool hasUnmatchedLambda(const ObjectFile *file, const ObjectFile *other) {
    for (const Symbol *symbol = file->symbols; symbol < file->symbols + file->symbolCount; symbol++)
        if (isUnmatched(file, other, symbol) && matches("Ul\\w*E\\d*_|\\$_\\d", nameOfSymbol(file, symbol)) &&
            !strchr(nameOfSymbol(file, symbol), '.'))
            return true;
    return false;
}

/* Whether it is a template's variable that is initialised as the program starts. One that files share has a guard. */
static bool isComputedInstance(const ObjectFile *file, const Symbol *symbol) {
    const char *name = nameOfSymbol(file, symbol);
    if (!sectionOf(file, symbol) || !isPlainVariable(file, symbol) ||
        !matches("^_Z(?!GV|N4ambi|N?St).*I.+E(\\d+\\w+E)?$", name))
        return false;
    if (bindingOf(symbol) == STB_LOCAL)
        return !isMarked(file, symbol) && sectionOf(file, symbol)->sh_type == SHT_NOBITS;
    return findDefinition(file, g_strconcat("_ZGV", name + strlen("_Z"), NULL));
}

/* Only the host's initialisers run. */
static void requireHostInitialisers(const Job *job, const Plan *plan) {
    const ObjectFile *device = &plan->device.file;
    for (const Symbol *symbol = device->symbols; symbol < device->symbols + device->symbolCount; symbol++)
        if (isComputedInstance(device, symbol) && !findDefinition(&plan->host.file, nameOfSymbol(device, symbol)))
            fail("%s: only device code uses the variable %s, so its initialiser must be a constant", job->source.path,
                 nameOfSymbol(device, symbol));
}

/* Those of the sanitizers have priorities that no program may use. */
static bool initialisesHost(const char *section) {
    enum { FIRST_PROGRAM_PRIORITY = 101 };
    if (!g_str_has_prefix(section, ".init_array") && !g_str_has_prefix(section, ".fini_array")) return false;
    const char *dot = strchr(section + 1, '.');
    const long priority = dot ? strtol(dot + 1, NULL, 10) : LONG_MAX;
    return priority >= FIRST_PROGRAM_PRIORITY && priority != MODULE_PRIORITY;
}

static void makePlan(Plan *plan) {
    const ObjectFile *device = &plan->device.file, *host = &plan->host.file;
    for (const Symbol *symbol = device->symbols; symbol < device->symbols + device->symbolCount; symbol++)
        if (sectionOf(device, symbol) && typeOf(symbol) != STT_SECTION) placeDevicesName(plan, symbol);
    for (const Symbol *symbol = host->symbols; symbol < host->symbols + host->symbolCount; symbol++) {
        if (bindingOf(symbol) != STB_WEAK || !isUnmatched(host, device, symbol)) continue;
        ADD(plan->host.private, nameOfSymbol(host, symbol));
        ADD(plan->host.changes, "--localize-symbol", nameOfSymbol(host, symbol));
    }
    for (const Section *section = device->sections; section < device->sections + device->sectionCount; section++)
        if (initialisesHost(nameOfSection(device, section)) &&
            !hasWord(plan->device.changes, nameOfSection(device, section)))
            ADD(plan->device.changes, "--remove-section", nameOfSection(device, section));
}

/* The functions that the device's half calls and another file defines. Only a mangled name shows that it is one. */
static Words *findImports(const ObjectFile *device, const char *prototypes) {
    Words *imports = newWords(), *demangle = newWords();
    ADD(demangle, "c++filt");
    for (const Symbol *symbol = device->symbols; symbol < device->symbols + device->symbolCount; symbol++) {
        const char *name = nameOfSymbol(device, symbol);
        if (symbol->st_shndx != SHN_UNDEF || bindingOf(symbol) != STB_GLOBAL || matches("^_ZT[^hvc]", name))
            continue; /* tables, but not thunks */
        if (g_str_has_prefix(name, "_Z")) ADD(demangle, name);
        else if (isListed(name, prototypes)) ADD(imports, name);
    }
    char *output = "";
    if (demangle->len > 1 && runProgram(demangle, &output, NULL) != 0) exit(EXIT_FAILURE);
    char **lines = g_strsplit(output, "\n", 0);
    for (guint i = 0; lines[i] && i + 1 < demangle->len; i++)
        if (matches("\\)( const| volatile| &&?)*$", lines[i])) ADD(imports, wordAt(demangle, i + 1));
    return imports;
}

/* A file with one pass defines no NAME.device. So each gets a weak definition that is a tail call of NAME, which leaves
 * the arguments and the result where they are, whatever their types. */
static const char *compileFallbacks(const Job *job, const Words *imports) {
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < imports->len; i++)
        g_string_append_printf(text,
                               "void plain%u(void) __asm__(\"%s\"), fallback%u(void) __asm__(\"%s%s\");\n"
                               "__attribute__((weak, visibility(\"hidden\"))) void fallback%u(void) { plain%u(); }\n",
                               i, wordAt(imports, i), i, wordAt(imports, i), deviceSuffix, i, i);
    const char *source = temporaryPath("fallbacks.c"), *object = temporaryPath("fallbacks.o");
    writeFile(source, text->str, text->len);
    Words *command = newWords();
    ADD(command, toolchain.hostC, "-O2", "-fPIC", "-c", source, "-o", object);
    runCompiler(job, command);
    return object;
}

static void runObjcopy(const Job *job, const Words *changes, const char *input, const char *output) {
    Words *command = newWords();
    ADD(command, toolchain.objcopy);
    addWords(command, changes);
    ADD(command, input, output);
    runCompiler(job, command);
}

/* Returns the changed object. */
static const char *carryOut(const Job *job, const Half *half, bool isDevice) {
    const char *path = temporaryPath("half.o");
    runObjcopy(job, half->changes, half->file.path, path);
    const ObjectFile file = readObject(path);
    leaveGroups(&file, isDevice ? NULL : half->private);
    leaveGroups(&file, half->yielded);
    yieldDefinitions(&file, half->yielded);
    for (Symbol *symbol = file.symbols; symbol < file.symbols + file.symbolCount && isDevice; symbol++) {
        if (bindingOf(symbol) == STB_GNU_UNIQUE) symbol->st_info = ELF64_ST_INFO(STB_WEAK, typeOf(symbol));
        if (g_str_has_suffix(nameOfSymbol(&file, symbol), deviceSuffix)) symbol->st_other = STV_HIDDEN;
    }
    saveObject(&file);
    return path;
}

static Half readHalf(const char *path) { return (Half){readObject(path), newWords(), newWords(), newWords()}; }

void joinSides(const Job *job, const char *host, const char *device, const char *prototypes, const char *output) {
    Plan plan = {readHalf(host), readHalf(device), newWords()};
    /* A lambda's name is its number in its function, so the host might launch a kernel with another's. */
    if (hasUnmatchedLambda(&plan.host.file, &plan.device.file) &&
        hasUnmatchedLambda(&plan.device.file, &plan.host.file))
        fail("%s: a kernel takes a lambda from a function whose lambdas are not the same for the host as for the "
             "device. Move them out of #ifdef __CUDA_ARCH__ and its kin",
             job->source.path);
    requireHostInitialisers(job, &plan);
    makePlan(&plan);
    const Words *imports = prototypes ? findImports(&plan.device.file, prototypes) : newWords();
    for (guint i = 0; i < imports->len; i++) addSuffix(&plan.device, wordAt(imports, i));

    const char *joined = temporaryPath("joined.o");
    Words *command = newWords();
    ADD(command, "ld", "-r", "-o", joined, carryOut(job, &plan.host, false), carryOut(job, &plan.device, true));
    if (imports->len > 0) ADD(command, compileFallbacks(job, imports));
    runCompiler(job, command);
    runObjcopy(job, plan.local, joined, output);
}
