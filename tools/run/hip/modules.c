#include "modules.h"

#include <string.h>

#include "machine/allocations.h"
#include "machine/program.h"
#include "machine/start.h"
#include "settings.h"

enum { MAX_DEVICES = 64 };

typedef struct {
    CodeObject *object;
    Program *programs[2]; /* for waves of 32 lanes, and of 64 */
} Loaded;

typedef struct {
    const void *bundle; /* in the program, if it was registered */
    GBytes *file;       /* the target's code object, once it has been taken from there */
    bool complained;
    Loaded on[MAX_DEVICES];
} Module;

/* A kernel or a variable of a module. */
typedef struct {
    Module *module;
    char *name;
    bool isKernel;
    Code code[MAX_DEVICES];
    char *managed; /* a managed variable's memory, whose address the module's variable holds */
    size_t managedBytes;
} Member;

static GMutex lock;
static GHashTable *modules, *members; /* a set, and each Member by its handle */

static void lockTables(void) {
    g_mutex_lock(&lock);
    if (modules) return;
    modules = g_hash_table_new(NULL, NULL);
    members = g_hash_table_new(NULL, NULL);
}

static ambiError_t unlockTables(ambiError_t status) {
    g_mutex_unlock(&lock);
    return status;
}

#define EACH_VALUE(table, Type, item)                                                                                  \
    GHashTableIter item##Iterator;                                                                                     \
    g_hash_table_iter_init(&item##Iterator, table);                                                                    \
    for (Type * item; g_hash_table_iter_next(&item##Iterator, NULL, (void **)&item);)

/* HIP's calls give no size with an image, so a damaged one is kept within the readable mappings around it. */
static size_t readableBytes(const void *start) {
    g_autofree char *maps = NULL;
    if (!g_file_get_contents("/proc/self/maps", &maps, NULL, NULL))
        stopProgram(EXIT_REFUSED, "cannot read /proc/self/maps");
    uintptr_t end = (uintptr_t)start;
    char *position = NULL;
    for (char *line = strtok_r(maps, "\n", &position); line; line = strtok_r(NULL, "\n", &position)) {
        const uintptr_t first = strtoull(line, &line, 16), last = strtoull(line + 1, &line, 16);
        if (first <= end && end < last && line[1] == 'r') end = last;
    }
    return end - (uintptr_t)start;
}

/* A program's own code that is damaged stops it, since a launch's status so often goes unread. */
static ambiError_t refuse(Module *module, GError *error) {
    const bool damaged = error->code == LOAD_DAMAGED;
    if (damaged && module->bundle) stopProgram(EXIT_REFUSED, "cannot load the program's GPU code: %s", error->message);
    if (!module->complained) complain("cannot load the program's GPU code: %s", error->message);
    module->complained = true;
    g_error_free(error);
    if (damaged) return ERROR_INVALID_IMAGE;
    return module->bundle && runtimeMajor() >= 6 ? ambiErrorInvalidDeviceFunction : ambiErrorNoKernelImageForDevice;
}

/* The CPU back end checks copies and fills against the memory that it knows. It is harmless to tell it twice. A module
 * may be loaded by a launch within a capture, which this must not spoil. */
static void allowCopies(void *start, size_t bytes) {
    ambiStreamCaptureMode mode = ambiStreamCaptureModeRelaxed;
    (void)ambiThreadExchangeStreamCaptureMode(&mode);
    (void)ambiHostRegister(start, bytes, ambiHostRegisterDefault);
    (void)ambiThreadExchangeStreamCaptureMode(&mode);
}

static void bindManaged(const Module *module, CodeObject *object) {
    EACH_VALUE (members, Member, member) {
        const Symbol *symbol = member->module == module && member->managed ? findSymbol(object, member->name) : NULL;
        if (symbol && symbol->bytes == sizeof member->managed)
            memcpy(object->image + symbol->offset, &member->managed, sizeof member->managed);
    }
}

static ambiError_t load(Module *module, Loaded **loaded) {
    const Target *target = settings()->target;
    const int device = currentDevice();
    *loaded = &module->on[device];
    if (module->on[device].object) return ambiSuccess;
    GError *error = NULL;
    if (!module->file) module->file = extractCode(module->bundle, readableBytes(module->bundle), target, &error);
    CodeObject *object = module->file ? loadCodeObject(module->file, target, &error) : NULL;
    if (!object) return refuse(module, error);
    bindManaged(module, object);
    addAllocation(object->image, object->imageBytes, MEMORY_OF_MODULE, device);
    allowCopies(object->image, object->imageBytes);
    module->on[device].object = object;
    return ambiSuccess;
}

static ambiError_t resolveKernel(Member *member, Code *code) {
    if (!member || !member->isKernel) return ambiErrorInvalidDeviceFunction;
    Code *known = &member->code[currentDevice()];
    if (!known->kernel) {
        Loaded *loaded = NULL;
        AMBI_TRY(load(member->module, &loaded));
        const Kernel *kernel = findKernel(loaded->object, member->name);
        if (!kernel) return ambiErrorInvalidDeviceFunction;
        Program **program = &loaded->programs[waveSizeOf(kernel) == 64];
        if (!*program) *program = newProgram(loaded->object, settings()->target, waveSizeOf(kernel));
        *known = (Code){kernel, *program};
    }
    *code = *known;
    return ambiSuccess;
}

ambiError_t findCode(const void *handle, Code *code) {
    lockTables();
    return unlockTables(resolveKernel(g_hash_table_lookup(members, handle), code));
}

static ambiError_t resolveVariable(Module *module, const char *name, char **address, size_t *bytes) {
    Loaded *loaded = NULL;
    AMBI_TRY(load(module, &loaded));
    const Symbol *symbol = findSymbol(loaded->object, name);
    if (!symbol || symbol->isFunction) return module->bundle ? ambiErrorInvalidSymbol : ERROR_NOT_FOUND;
    if (address) *address = loaded->object->image + symbol->offset;
    if (bytes) *bytes = symbol->bytes;
    return ambiSuccess;
}

ambiError_t findVariable(const void *symbol, char **address, size_t *bytes) {
    lockTables();
    const Member *member = g_hash_table_lookup(members, symbol);
    if (!member || member->isKernel) return unlockTables(ambiErrorInvalidSymbol);
    if (!member->managed) return unlockTables(resolveVariable(member->module, member->name, address, bytes));
    if (address) *address = member->managed;
    if (bytes) *bytes = member->managedBytes;
    return unlockTables(ambiSuccess);
}

void registerVariablesAgain(void) {
    lockTables();
    EACH_VALUE (modules, Module, module) {
        const CodeObject *object = module->on[currentDevice()].object;
        if (object) allowCopies(object->image, object->imageBytes);
    }
    EACH_VALUE (members, Member, member) {
        if (member->managed) allowCopies(member->managed, member->managedBytes);
    }
    unlockTables(ambiSuccess);
}

/* Of several modules that have one template's kernel, the first serves. */
static void addMember(const void *handle, Member member) {
    if (g_hash_table_contains(members, handle)) return;
    member.name = g_strdup(member.name);
    g_hash_table_insert(members, (void *)handle, g_memdup2(&member, sizeof member));
}

static void forget(Module *module) {
    g_hash_table_remove(modules, module);
    EACH_VALUE (members, Member, member) {
        if (member->module != module) continue;
        g_hash_table_iter_remove(&memberIterator);
        g_free(member->name);
        g_free(member);
    }
}

/* What clang's constructors and destructors call, less the last arguments, which are of no use. */

Module *__hipRegisterFatBinary(const void *wrapper) {
    const struct {
        uint32_t magic, version;
        const void *bundle;
    } *fatBinary = wrapper;
    Module *module = g_new0(Module, 1);
    module->bundle = fatBinary->bundle;
    lockTables();
    g_hash_table_add(modules, module);
    unlockTables(ambiSuccess);
    return module;
}

/* The loaded code stays, because a kernel may still be running when the program exits. */
void __hipUnregisterFatBinary(Module *module) {
    lockTables();
    forget(module);
    unlockTables(ambiSuccess);
}

void __hipRegisterFunction(Module *module, const void *handle, char *name) {
    lockTables();
    addMember(handle, (Member){.module = module, .name = name, .isKernel = true});
    unlockTables(ambiSuccess);
}

void __hipRegisterVar(Module *module, const void *shadow, char *name) {
    lockTables();
    addMember(shadow, (Member){.module = module, .name = name});
    unlockTables(ambiSuccess);
}

void __hipRegisterManagedVar(Module *module, void **pointer, const void *initial, char *name, size_t bytes,
                             unsigned alignment) {
    char *memory = allocateForKernels(bytes, MAX(alignment, _Alignof(max_align_t)));
    if (!memory) stopProgram(EXIT_REFUSED, "there is no memory for the managed variable %s", name);
    *pointer = memcpy(memory, initial, bytes);
    allowCopies(memory, bytes);
    lockTables();
    addMember(memory, (Member){.module = module, .name = name, .managed = memory, .managedBytes = bytes});
    unlockTables(ambiSuccess);
}

/* The module API. */

static ambiError_t loadImage(Module **result, const void *image, size_t readable) {
    if (!result || !image) return ambiErrorInvalidValue;
    GError *error = NULL;
    GBytes *file = extractCode(image, readable, settings()->target, &error);
    if (!file) return refuse(&(Module){0}, error);
    Module *module = g_new0(Module, 1);
    module->file = file;
    Loaded *loaded = NULL;
    lockTables();
    const ambiError_t status = load(module, &loaded);
    if (status == ambiSuccess) {
        g_hash_table_add(modules, *result = module);
    } else {
        g_bytes_unref(file);
        g_free(module);
    }
    return unlockTables(status);
}

static ambiError_t loadFile(Module **result, const char *path) {
    if (!path) return ambiErrorInvalidValue;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, false, NULL);
    if (!file) return ERROR_FILE_NOT_FOUND;
    const size_t bytes = g_mapped_file_get_length(file);
    return loadImage(result, bytes > 0 ? g_mapped_file_get_contents(file) : "", bytes);
}

static ambiError_t unload(Module *module) {
    AMBI_TRY(ambiDeviceSynchronize());
    lockTables();
    if (!g_hash_table_contains(modules, module)) return unlockTables(ambiErrorInvalidResourceHandle);
    forget(module);
    unlockTables(ambiSuccess);
    for (Loaded *loaded = module->on; loaded < module->on + MAX_DEVICES; loaded++) {
        if (!loaded->object) continue;
        (void)ambiHostUnregister(loaded->object->image);
        removeAllocation(allocationAt((uintptr_t)loaded->object->image));
        for (int i = 0; i < 2; i++)
            if (loaded->programs[i]) freeProgram(loaded->programs[i]);
        freeCodeObject(loaded->object);
    }
    g_bytes_unref(module->file);
    g_free(module);
    return ambiSuccess;
}

static ambiError_t getFunction(const void **function, Module *module, const char *name) {
    if (!function || !name) return ambiErrorInvalidValue;
    Loaded *loaded = NULL;
    lockTables();
    if (!g_hash_table_contains(modules, module) || load(module, &loaded) != ambiSuccess)
        return unlockTables(ambiErrorInvalidResourceHandle);
    const Kernel *kernel = findKernel(loaded->object, name);
    if (!kernel) return unlockTables(ERROR_NOT_FOUND);
    addMember(kernel, (Member){.module = module, .name = kernel->name, .isKernel = true});
    *function = kernel;
    return unlockTables(ambiSuccess);
}

static ambiError_t getGlobal(char **address, size_t *bytes, Module *module, const char *name) {
    if (!name) return ambiErrorInvalidValue;
    lockTables();
    if (!g_hash_table_contains(modules, module)) return unlockTables(ambiErrorInvalidResourceHandle);
    return unlockTables(resolveVariable(module, name, address, bytes));
}

HIP_CALL(hipModuleLoad, (Module * *module, const char *path), loadFile(module, path))
HIP_CALL(hipModuleLoadData, (Module * *module, const void *image), loadImage(module, image, readableBytes(image)))
HIP_CALL(hipModuleLoadDataEx, (Module * *module, const void *image), loadImage(module, image, readableBytes(image)))
HIP_CALL(hipModuleUnload, (Module * module), unload(module))
HIP_CALL(hipModuleGetFunction, (const void **function, Module *module, const char *name),
         getFunction(function, module, name))
HIP_CALL(hipModuleGetGlobal, (char **address, size_t *bytes, Module *module, const char *name),
         getGlobal(address, bytes, module, name))
HIP_CALL(hipGetSymbolAddress, (char **address, const void *symbol),
         address ? findVariable(symbol, address, NULL) : ambiErrorInvalidValue)
HIP_CALL(hipGetSymbolSize, (size_t * bytes, const void *symbol),
         bytes ? findVariable(symbol, NULL, bytes) : ambiErrorInvalidValue)
