/* On the CPU a module is a shared library with no runtime of its own and no exported names. Its kernels and variables
 * register themselves as it is loaded, as a program's do, and a function's handle is its kernel's address. */
#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <pthread.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include <ambi/backend/scheduler.h>

#include "loader.h"

#pragma weak ambiCheckedVariables /* which only a program with the checker has */

enum { PATH_BYTES = 32, NAME_BYTES = 1024 };

struct ambiModule {
    struct ambiModule *next;
    int file; /* in memory. It stays open, since the dynamic linker knows the library by its number */
    char path[PATH_BYTES];
    const char *elf; /* the file's bytes */
    size_t bytes;
    void *library;
    char *base; /* where it is loaded */
};

const ambiLoaderFacts ambiLoader = {"cpu", IMAGE_CPU};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct ambiModule *modules;

void ambiOptionsForDevice(char options[DEVICE_OPTIONS][DEVICE_OPTION_BYTES], const ambiDeviceProp *device) {
    (void)snprintf(options[0], DEVICE_OPTION_BYTES, "--wave=%d", device->warpSize);
    if (ambiCheckedVariables) (void)snprintf(options[1], DEVICE_OPTION_BYTES, "--check");
}

static ambiError_t checkModule(const char *call, ambiModule_t module) {
    pthread_mutex_lock(&lock);
    const struct ambiModule *found = modules;
    while (found && found != module) found = found->next;
    pthread_mutex_unlock(&lock);
    return found ? ambiSuccess : ambiFail(ambiErrorInvalidResourceHandle, "%s: there is no such module", call);
}

/* Code lies no further into the loaded library than the file is long. */
static ambiError_t checkFunction(const char *call, ambiFunction_t function) {
    pthread_mutex_lock(&lock);
    const struct ambiModule *found = modules;
    while (found && (uintptr_t)function - (uintptr_t)found->base >= found->bytes) found = found->next;
    pthread_mutex_unlock(&lock);
    return found ? ambiSuccess : ambiFail(ambiErrorInvalidResourceHandle, "%s: no module has that function", call);
}

/* A kernel holds the runtime's inline code, so only the ambi that compiled it can run it. */
static ambiError_t checkImage(const char *call, ambiImageView image) {
    char mark[NAME_BYTES];
    Elf64_Sym symbol;
    (void)snprintf(mark, sizeof mark, "ambi_module_%d_%d_%d", AMBI_VERSION_MAJOR, AMBI_VERSION_MINOR,
                   AMBI_VERSION_PATCH);
    if (ambiSizeOfElf(image) == 0) return ambiFail(ambiErrorInvalidKernelImage, "%s: the module is cut short", call);
    if (!ambiFindElfSymbol(image.start, mark, &symbol))
        return ambiFail(ambiErrorInvalidKernelImage, "%s: this version of ambicc did not make the module", call);
    if ((uintptr_t)dlsym(RTLD_DEFAULT, "ambiCpuRegisterKernel") == (uintptr_t)ambiCpuRegisterKernel) return ambiSuccess;
    const ambiError_t status = ambiFail(
        ambiErrorNotSupported, "%s: the program does not offer its runtime to modules. Link it with -rdynamic", call);
    (void)fprintf(stderr, "ambi: %s.\n", ambiGetErrorDetail());
    return status;
}

static void release(struct ambiModule *module) {
    if (module->library) dlclose(module->library);
    if (module->elf) munmap((char *)module->elf, module->bytes);
    /* A library stays while a thread has a destructor to run in it, and a later module must not get its name. */
    void *remains = module->library ? dlopen(module->path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (remains) dlclose(remains);
    else if (module->file >= 0) close(module->file);
    free(module);
}

static ambiError_t openLibrary(const char *call, struct ambiModule *module, const char *image) {
    module->file = memfd_create("ambi module", MFD_CLOEXEC);
    const bool isWritten = module->file >= 0 && write(module->file, image, module->bytes) == (ssize_t)module->bytes;
    void *mapped = isWritten ? mmap(NULL, module->bytes, PROT_READ, MAP_PRIVATE, module->file, 0) : MAP_FAILED;
    if (mapped == MAP_FAILED) return ambiFail(ambiErrorMemoryAllocation, "%s: %s", call, strerror(errno));
    module->elf = mapped;
    (void)snprintf(module->path, sizeof module->path, "/proc/self/fd/%d", module->file);
    module->library = dlopen(module->path, RTLD_NOW | RTLD_LOCAL);
    struct link_map *map = NULL;
    if (!module->library || dlinfo(module->library, RTLD_DI_LINKMAP, (void *)&map) != 0)
        return ambiFail(ambiErrorInvalidKernelImage, "%s: %s", call, dlerror());
    module->base = (char *)map->l_addr; /* NOLINT(performance-no-int-to-ptr) */
    return ambiSuccess;
}

ambiError_t ambiLoadImage(const char *call, ambiModule_t *result, ambiImageView image, const char *path) {
    (void)path;
    AMBI_TRY(checkImage(call, image));
    struct ambiModule *module = calloc(1, sizeof *module);
    if (!module) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    module->bytes = ambiSizeOfElf(image);
    const ambiError_t status = openLibrary(call, module, image.start);
    if (status != ambiSuccess) {
        release(module);
        return status;
    }
    pthread_mutex_lock(&lock);
    module->next = modules;
    *result = modules = module;
    pthread_mutex_unlock(&lock);
    return ambiSuccess;
}

/* A module serves every device, so any may still be running its code. Returns the first failure. */
static ambiError_t finishAllDevices(void) {
    int current = 0, count = 0;
    AMBI_TRY(ambiGetDevice(&current));
    AMBI_TRY(ambiGetDeviceCount(&count));
    ambiError_t status = ambiSuccess;
    for (int device = 0; device < count && status == ambiSuccess; device++) {
        status = ambiSetDevice(device);
        if (status == ambiSuccess) status = ambiDeviceSynchronize();
    }
    AMBI_TRY(ambiSetDevice(current));
    return status;
}

ambiError_t ambiModuleUnload(ambiModule_t module) {
    AMBI_TRY(checkModule(__func__, module));
    AMBI_TRY(finishAllDevices());
    pthread_mutex_lock(&lock);
    struct ambiModule **link = &modules;
    while (*link && *link != module) link = &(*link)->next;
    const bool isListed = *link != NULL;
    if (isListed) *link = module->next;
    pthread_mutex_unlock(&lock);
    if (isListed) release(module);
    return ambiSuccess;
}

ambiError_t ambiModuleGetFunction(ambiFunction_t *function, ambiModule_t module, const char *name) {
    if (!function || !name) return ambiFail(ambiErrorInvalidValue, "%s: the function or its name is NULL", __func__);
    AMBI_TRY(checkModule(__func__, module));
    Elf64_Sym symbol;
    if (!ambiFindElfSymbol(module->elf, name, &symbol) || !ambiCpuParametersOf(module->base + symbol.st_value))
        return ambiFail(ambiErrorSymbolNotFound, "%s: the module has no kernel %s, or its name is overloaded", __func__,
                        name);
    *function = (ambiFunction_t)(module->base + symbol.st_value);
    return ambiSuccess;
}

ambiError_t ambiModuleGetGlobal(void **address, size_t *bytes, ambiModule_t module, const char *name) {
    if (!name) return ambiFail(ambiErrorInvalidValue, "%s: name is NULL", __func__);
    AMBI_TRY(checkModule(__func__, module));
    char staticName[NAME_BYTES]; /* which a header's variable has, and a constant */
    (void)snprintf(staticName, sizeof staticName, "_ZL%zu%s", strlen(name), name);
    Elf64_Sym symbol;
    const bool isFound =
        ambiFindElfSymbol(module->elf, name, &symbol) || ambiFindElfSymbol(module->elf, staticName, &symbol);
    if (!isFound || ELF64_ST_TYPE(symbol.st_info) != STT_OBJECT)
        return ambiFail(ambiErrorSymbolNotFound, "%s: the module has no variable %s", __func__, name);
    if (bytes) *bytes = symbol.st_size;
    return address ? ambiGetSymbolAddress(address, module->base + symbol.st_value) : ambiSuccess;
}

ambiError_t ambiFunctionGetAttribute(int *value, ambiFunctionAttribute attribute, ambiFunction_t function) {
    enum { DEFAULT_CARVEOUT = -1 };
    ambiFuncAttributes all;
    AMBI_TRY(checkFunction(__func__, function));
    AMBI_TRY(ambiFuncGetAttributes(&all, function));
    const int values[] = {[ambiFunctionMaxThreadsPerBlock] = all.maxThreadsPerBlock,
                          [ambiFunctionSharedBytes] = (int)all.sharedSizeBytes,
                          [ambiFunctionConstantBytes] = (int)all.constSizeBytes,
                          [ambiFunctionLocalBytes] = (int)all.localSizeBytes,
                          [ambiFunctionRegisters] = all.numRegs,
                          [ambiFunctionPtxVersion] = all.ptxVersion,
                          [ambiFunctionBinaryVersion] = all.binaryVersion,
                          [ambiFunctionMaxDynamicSharedBytes] = all.maxDynamicSharedSizeBytes,
                          [ambiFunctionSharedCarveout] = DEFAULT_CARVEOUT};
    if (!value || attribute > ambiFunctionSharedCarveout) return ambiRecordFailure(ambiErrorInvalidValue, __func__);
    *value = values[attribute];
    return ambiSuccess;
}

ambiError_t ambiFunctionSetAttribute(ambiFunction_t function, ambiFunctionAttribute attribute, int value) {
    _Static_assert((int)ambiFunctionSharedCarveout == (int)ambiFuncAttributePreferredSharedMemoryCarveout &&
                       (int)ambiFunctionMaxDynamicSharedBytes == (int)ambiFuncAttributeMaxDynamicSharedMemorySize,
                   "the runtime numbers them as the driver does");
    AMBI_TRY(checkFunction(__func__, function));
    return ambiFuncSetAttribute(function, (ambiFuncAttribute)attribute, value);
}

ambiError_t ambiFunctionResidentBlocks(int *blocks, ambiFunction_t function, int blockSize, size_t sharedBytes) {
    AMBI_TRY(checkFunction(__func__, function));
    return ambiOccupancyMaxActiveBlocksPerMultiprocessor(blocks, function, blockSize, sharedBytes);
}

ambiError_t ambiFunctionBestBlockSize(int *minGridSize, int *blockSize, ambiFunction_t function, size_t sharedBytes,
                                      int blockSizeLimit) {
    AMBI_TRY(checkFunction(__func__, function));
    return ambiOccupancyMaxPotentialBlockSize(minGridSize, blockSize, function, sharedBytes, blockSizeLimit);
}

static ambiError_t launchWith(ambiFunction_t function, const ambiFunctionLaunch *launch, void **addresses) {
    const dim3 grid = {launch->grid[0], launch->grid[1], launch->grid[2]};
    const dim3 block = {launch->block[0], launch->block[1], launch->block[2]};
    return (launch->isCooperative ? ambiLaunchCooperativeKernel : ambiLaunchKernel)(
        function, grid, block, addresses, launch->sharedBytes, launch->stream);
}

/* The program's buffer may have any alignment, so the launch reads a copy. The addresses follow it in one block. */
static ambiError_t launchFromBuffer(ambiFunction_t function, const ambiFunctionLaunch *launch,
                                    ambiFunctionArguments arguments) {
    enum { ALIGNMENT = 256, MAX_BUFFER_BYTES = 32 << 10 };
    size_t count = 0, end = 0;
    const ambiCpuParameter *parameters = ambiCpuParametersOf(function);
    while (parameters && parameters[count].bytes > 0) count++;
    if (arguments.bufferBytes > MAX_BUFFER_BYTES)
        return ambiFail(ambiErrorInvalidValue, "launch: the buffer of arguments is over %d bytes", MAX_BUFFER_BYTES);
    const size_t copyBytes = (arguments.bufferBytes + ALIGNMENT) / ALIGNMENT * ALIGNMENT;
    char *copy = NULL;
    if (posix_memalign((void **)&copy, ALIGNMENT, copyBytes + count * sizeof(void *)) != 0)
        return ambiRecordFailure(ambiErrorMemoryAllocation, "launch");
    memcpy(copy, arguments.buffer, arguments.bufferBytes);
    void **addresses = (void **)(copy + copyBytes);
    for (size_t i = 0; i < count; i++) {
        const size_t start = (end + parameters[i].alignment - 1) / parameters[i].alignment * parameters[i].alignment;
        end = start + parameters[i].bytes;
        addresses[i] = end <= arguments.bufferBytes ? copy + start : NULL;
    }
    const ambiError_t status =
        end <= arguments.bufferBytes
            ? launchWith(function, launch, addresses)
            : ambiFail(ambiErrorInvalidValue, "launch: the buffer has %zu bytes, and the kernel's parameters take %zu",
                       arguments.bufferBytes, end);
    free(copy);
    return status;
}

ambiError_t ambiStartFunction(ambiFunction_t function, const ambiFunctionLaunch *launch,
                              ambiFunctionArguments arguments) {
    AMBI_TRY(checkFunction("launch", function));
    return arguments.buffer ? launchFromBuffer(function, launch, arguments)
                            : launchWith(function, launch, arguments.addresses);
}
