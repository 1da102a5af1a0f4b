#include "metadata.h"

#include <msgpack.h>
#include <string.h>

/* NULL if there is no such key, or its value has another type. */
static const msgpack_object *field(const msgpack_object *map, const char *key, msgpack_object_type type) {
    for (uint32_t i = 0; map->type == MSGPACK_OBJECT_MAP && i < map->via.map.size; i++) {
        const msgpack_object_kv *pair = &map->via.map.ptr[i];
        if (pair->key.type == MSGPACK_OBJECT_STR && pair->key.via.str.size == strlen(key) &&
            memcmp(pair->key.via.str.ptr, key, strlen(key)) == 0)
            return pair->val.type == type ? &pair->val : NULL;
    }
    return NULL;
}

static char *textField(const msgpack_object *map, const char *key) {
    const msgpack_object *value = field(map, key, MSGPACK_OBJECT_STR);
    return value ? g_strndup(value->via.str.ptr, value->via.str.size) : NULL;
}

/* UINT32_MAX, which is past every limit, if it is missing or larger. */
static uint32_t numberField(const msgpack_object *map, const char *key) {
    const msgpack_object *value = field(map, key, MSGPACK_OBJECT_POSITIVE_INTEGER);
    return value ? (uint32_t)MIN(value->via.u64, UINT32_MAX) : UINT32_MAX;
}

static void clearArgument(void *argument) { g_free(((Argument *)argument)->kind); }

static bool readKernel(const msgpack_object *map, Kernel *kernel, GError **error) {
    kernel->name = textField(map, ".name");
    kernel->descriptorName = textField(map, ".symbol");
    kernel->kernargBytes = numberField(map, ".kernarg_segment_size");
    kernel->maxThreads = MIN(numberField(map, ".max_flat_workgroup_size"), MAX_BLOCK_THREADS);
    kernel->vectorRegisters = numberField(map, ".vgpr_count");
    kernel->arguments = g_array_new(false, false, sizeof(Argument));
    g_array_set_clear_func(kernel->arguments, clearArgument);
    if (!kernel->name || !kernel->descriptorName) return refuseCode(error, "its metadata has a kernel with no name");
    if (kernel->kernargBytes > MAX_KERNARG_BYTES)
        return refuseCode(error, "the arguments of %s may take at most %d bytes", kernel->name, MAX_KERNARG_BYTES);

    const msgpack_object *list = field(map, ".args", MSGPACK_OBJECT_ARRAY);
    for (uint32_t i = 0; list && i < list->via.array.size; i++) {
        const msgpack_object *item = &list->via.array.ptr[i];
        const Argument argument = {textField(item, ".value_kind"), numberField(item, ".offset"),
                                   numberField(item, ".size")};
        g_array_append_val(kernel->arguments, argument);
        if (!argument.kind || (uint64_t)argument.offset + argument.bytes > kernel->kernargBytes)
            return refuseCode(error, "argument %u of %s is not described, or lies outside its segment", i,
                              kernel->name);
    }
    return true;
}

bool readMetadata(const char *note, size_t bytes, GPtrArray *kernels, GError **error) {
    msgpack_unpacked document;
    msgpack_unpacked_init(&document);
    const bool parsed = msgpack_unpack_next(&document, note, bytes, NULL) == MSGPACK_UNPACK_SUCCESS;
    const msgpack_object *list = parsed ? field(&document.data, "amdhsa.kernels", MSGPACK_OBJECT_ARRAY) : NULL;
    bool read = list || refuseCode(error, "its metadata cannot be read");
    for (uint32_t i = 0; list && read && i < list->via.array.size; i++) {
        Kernel *kernel = g_new0(Kernel, 1);
        g_ptr_array_add(kernels, kernel);
        read = readKernel(&list->via.array.ptr[i], kernel, error);
    }
    msgpack_unpacked_destroy(&document);
    return read;
}

void freeKernel(void *kernel) {
    Kernel *own = kernel;
    g_array_unref(own->arguments);
    g_free(own->name);
    g_free(own->descriptorName);
    g_free(own);
}
