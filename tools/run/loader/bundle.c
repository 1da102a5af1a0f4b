#include "bundle.h"

#include <elf.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

static const char plainMagic[] = "__CLANG_OFFLOAD_BUNDLE__", compressedMagic[] = "CCOB";
enum { MAX_ENTRY_NAME_BYTES = 256, HASH_BYTES = 8, METHOD_ZLIB = 0, METHOD_ZSTD = 1 };

typedef struct {
    const char *bytes;
    size_t size, position;
    bool overrun;
} Reader;

bool refuseCode(GError **error, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(LOAD_ERROR, LOAD_DAMAGED, format, arguments));
    va_end(arguments);
    return false;
}

static bool holds(const Reader *reader, uint64_t offset, uint64_t bytes) {
    return offset <= reader->size && bytes <= reader->size - offset;
}

/* A little-endian number of up to 8 bytes. */
static uint64_t readNumber(Reader *reader, size_t bytes) {
    uint64_t number = 0;
    reader->overrun |= !holds(reader, reader->position, bytes);
    if (reader->overrun) return 0;
    memcpy(&number, reader->bytes + reader->position, bytes);
    reader->position += bytes;
    return number;
}

static bool skipMagic(Reader *reader, const char *magic) {
    if (!holds(reader, 0, strlen(magic)) || memcmp(reader->bytes, magic, strlen(magic)) != 0) return false;
    reader->position = strlen(magic);
    return true;
}

static GBytes *copyCode(const Reader *reader, uint64_t offset, uint64_t bytes, GError **error) {
    if (bytes > MAX_CODE_BYTES)
        refuseCode(error, "it claims %" G_GUINT64_FORMAT " bytes, and may have at most %d", bytes, MAX_CODE_BYTES);
    else if (!holds(reader, offset, bytes)) refuseCode(error, "it is cut short");
    else return g_bytes_new(reader->bytes + offset, bytes);
    return NULL;
}

/* A linker puts the table of sections last. */
static GBytes *fromElf(const Reader *reader, GError **error) {
    Elf64_Ehdr header;
    if (!holds(reader, 0, sizeof header)) return copyCode(reader, 0, sizeof header, error);
    memcpy(&header, reader->bytes, sizeof header);
    const uint64_t table = (uint64_t)header.e_shnum * sizeof(Elf64_Shdr);
    return copyCode(reader, 0, MIN(header.e_shoff, G_MAXUINT64 - table) + table, error);
}

/* An entry's name is such as hipv4-amdgcn-amd-amdhsa--gfx90a:xnack-. */
static GBytes *fromPlain(Reader *reader, const Target *target, GError **error) {
    g_autoptr(GString) others = g_string_new("");
    uint64_t genericOffset = 0, genericBytes = 0;
    for (uint64_t left = readNumber(reader, 8); left > 0 || reader->overrun; left--) {
        const uint64_t offset = readNumber(reader, 8), bytes = readNumber(reader, 8), length = readNumber(reader, 8);
        if (reader->overrun || length > MAX_ENTRY_NAME_BYTES || !holds(reader, reader->position, length)) {
            refuseCode(error, "the bundle's table of contents is cut short");
            return NULL;
        }
        g_autofree char *name = g_strndup(reader->bytes + reader->position, length);
        reader->position += length;
        char *processor = strstr(name, "gfx");
        if (!processor) continue;
        processor[strcspn(processor, ":")] = '\0';
        if (strcmp(processor, target->name) == 0) return copyCode(reader, offset, bytes, error);
        if (strcmp(processor, target->genericName) == 0) genericOffset = offset, genericBytes = bytes;
        g_string_append_printf(others, " %s", g_strcanon(processor, G_CSET_a_2_z G_CSET_DIGITS "-", '?'));
    }
    if (genericBytes > 0) return copyCode(reader, genericOffset, genericBytes, error);
    g_set_error(error, LOAD_ERROR, LOAD_WRONG_TARGET, "it has no code for %s, but for:%s", target->name,
                others->len ? others->str : " no AMD processor");
    return NULL;
}

static bool unpack(unsigned method, const char *packed, size_t readable, char *unpacked, size_t bytes) {
    if (method == METHOD_ZLIB) {
        uLongf written = bytes;
        return uncompress((Bytef *)unpacked, &written, (const Bytef *)packed, readable) == Z_OK && written == bytes;
    }
    const size_t frame = ZSTD_findFrameCompressedSize(packed, readable);
    return method == METHOD_ZSTD && !ZSTD_isError(frame) && ZSTD_decompress(unpacked, bytes, packed, frame) == bytes;
}

/* Version 2 added the packed size, and version 3 widened both sizes. */
static GBytes *fromCompressed(Reader *reader, const Target *target, GError **error) {
    const unsigned version = readNumber(reader, 2), method = readNumber(reader, 2);
    const size_t sizeBytes = version < 3 ? 4 : 8;
    if (version > 1) readNumber(reader, sizeBytes);
    const uint64_t bytes = readNumber(reader, sizeBytes);
    readNumber(reader, HASH_BYTES);
    if (reader->overrun || version < 1 || version > 3) {
        refuseCode(error, "the compressed bundle has an unknown header");
        return NULL;
    }
    if (bytes > MAX_CODE_BYTES) return copyCode(reader, 0, bytes, error);
    char *unpacked = g_malloc(bytes + 1);
    Reader inner = {.bytes = unpacked, .size = bytes};
    GBytes *code = NULL;
    if (unpack(method, reader->bytes + reader->position, reader->size - reader->position, unpacked, bytes) &&
        skipMagic(&inner, plainMagic))
        code = fromPlain(&inner, target, error);
    else refuseCode(error, "the compressed bundle does not unpack");
    g_free(unpacked);
    return code;
}

GBytes *extractCode(const void *bundle, size_t readable, const Target *target, GError **error) {
    Reader reader = {.bytes = bundle, .size = readable};
    if (skipMagic(&reader, ELFMAG)) return fromElf(&reader, error);
    if (skipMagic(&reader, plainMagic)) return fromPlain(&reader, target, error);
    if (skipMagic(&reader, compressedMagic)) return fromCompressed(&reader, target, error);
    refuseCode(error, "it is neither an offload bundle nor an ELF file");
    return NULL;
}
