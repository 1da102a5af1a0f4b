/* An image may lie at any address, so its fields are copied out. */
#include "images.h"

#include <ctype.h>
#include <string.h>

#include <ambi/dialect/module_text.h>

static bool startsWith(ambiImageView image, const char *prefix) {
    return image.bytes >= strlen(prefix) && strncmp(image.start, prefix, strlen(prefix)) == 0;
}

static bool isElf(ambiImageView image) { return image.bytes >= sizeof(Elf64_Ehdr) && startsWith(image, ELFMAG "\2"); }

static Elf64_Ehdr headerOf(const char *elf) {
    Elf64_Ehdr header;
    memcpy(&header, elf, sizeof header);
    return header;
}

ambiImageKind ambiKindOfImage(ambiImageView image) {
    static const struct {
        const char *magic;
        ambiImageKind kind;
    } forms[] = {{AMBI_MODULE_TEXT_HEADING, IMAGE_TEXT},
                 {"\x50\xed\x55\xba", IMAGE_NVIDIA},      /* a fat binary */
                 {"\xb1\x43\x62\x46", IMAGE_NVIDIA},      /* its wrapper */
                 {"__CLANG_OFFLOAD_BUNDLE__", IMAGE_AMD}, /* a bundle of code objects */
                 {"CCOB", IMAGE_AMD}};                    /* a compressed one */
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++)
        if (startsWith(image, forms[i].magic)) return forms[i].kind;
    if (!isElf(image))
        return strstr(image.start, ".version") && strstr(image.start, ".target") ? IMAGE_PTX : IMAGE_UNKNOWN;
    const unsigned machine = headerOf(image.start).e_machine;
    return machine == EM_CUDA ? IMAGE_NVIDIA : machine == EM_AMDGPU ? IMAGE_AMD : IMAGE_CPU;
}

/* Moves past the next hexadecimal digit, and returns its value; or -1 if something else comes. */
static int takeDigit(const char **text) {
    while (isspace((unsigned char)**text)) ++*text;
    if (!isxdigit((unsigned char)**text)) return -1;
    const int digit = tolower(*(*text)++);
    return isdigit(digit) ? digit - '0' : digit - 'a' + 10;
}

ambiError_t ambiDecodeImage(const char *call, ambiImageView text, ambiImageView *decoded) {
    enum { MAX_BYTES = 1 << 30 };
    char *afterSize = NULL;
    const size_t bytes = strtoul(text.start + strlen(AMBI_MODULE_TEXT_HEADING), &afterSize, 10);
    if (bytes > MAX_BYTES) return ambiFail(ambiErrorInvalidKernelImage, "%s: the module is over 1 GiB", call);
    char *start = calloc(bytes + 1, 1);
    if (!start) return ambiRecordFailure(ambiErrorMemoryAllocation, call);
    const char *next = afterSize;
    for (size_t i = 0; i < bytes; i++) {
        const int high = takeDigit(&next), low = takeDigit(&next);
        if (low < 0) {
            free(start);
            return ambiFail(ambiErrorInvalidKernelImage, "%s: the module ends at byte %zu of %zu", call, i, bytes);
        }
        start[i] = (char)(high * 16 + low);
    }
    *decoded = (ambiImageView){start, bytes};
    return ambiSuccess;
}

/* An empty section stands for one that the file does not have. */
static Elf64_Shdr sectionAt(const char *elf, size_t index) {
    const Elf64_Ehdr header = headerOf(elf);
    Elf64_Shdr section = {0};
    if (index < header.e_shnum) memcpy(&section, elf + header.e_shoff + index * sizeof section, sizeof section);
    return section;
}

static bool liesWithin(size_t offset, size_t bytes, size_t limit) { return offset <= limit && bytes <= limit - offset; }

size_t ambiSizeOfElf(ambiImageView image) {
    if (!isElf(image)) return 0;
    const Elf64_Ehdr header = headerOf(image.start);
    const size_t tableBytes = header.e_shnum * sizeof(Elf64_Shdr);
    if (!liesWithin(header.e_shoff, tableBytes, image.bytes)) return 0;
    size_t end = header.e_shoff + tableBytes;
    for (size_t i = 0; i < header.e_shnum; i++) {
        const Elf64_Shdr section = sectionAt(image.start, i);
        if (section.sh_type == SHT_NOBITS) continue;
        if (!liesWithin(section.sh_offset, section.sh_size, image.bytes)) return 0;
        if (section.sh_offset + section.sh_size > end) end = section.sh_offset + section.sh_size;
    }
    return end;
}

typedef struct {
    Elf64_Sym fields;
    const char *name; /* NULL beyond the table's end */
} Symbol;

static Symbol symbolAt(const char *elf, Elf64_Shdr table, size_t index) {
    Symbol symbol = {.name = NULL};
    if (index >= table.sh_size / sizeof symbol.fields) return symbol;
    memcpy(&symbol.fields, elf + table.sh_offset + index * sizeof symbol.fields, sizeof symbol.fields);
    const Elf64_Shdr names = sectionAt(elf, table.sh_link);
    const bool hasName = names.sh_type == SHT_STRTAB && symbol.fields.st_name < names.sh_size &&
                         elf[names.sh_offset + names.sh_size - 1] == 0;
    symbol.name = hasName ? elf + names.sh_offset + symbol.fields.st_name : "";
    return symbol;
}

/* The function or variable that has the name, or if that is NULL, the address. */
static Symbol findDefinition(const char *elf, const char *name, Elf64_Addr address) {
    for (size_t i = 0; i < headerOf(elf).e_shnum; i++) {
        const Elf64_Shdr table = sectionAt(elf, i);
        Symbol symbol;
        for (size_t j = 0; table.sh_type == SHT_SYMTAB && (symbol = symbolAt(elf, table, j)).name; j++) {
            const unsigned type = ELF64_ST_TYPE(symbol.fields.st_info);
            const bool isThere = (type == STT_FUNC || type == STT_OBJECT) && symbol.fields.st_value == address;
            if (symbol.fields.st_shndx != SHN_UNDEF && (name ? strcmp(symbol.name, name) == 0 : isThere)) return symbol;
        }
    }
    return (Symbol){.name = NULL};
}

bool ambiFindElfSymbol(const char *elf, const char *name, Elf64_Sym *symbol) {
    const Symbol found = findDefinition(elf, name, 0);
    *symbol = found.fields;
    return found.name != NULL;
}

/* The pointer's relocation names a symbol, or gives an address within the file. */
const char *ambiNameOfPointee(const char *elf, const char *pointer) {
    const Symbol place = findDefinition(elf, pointer, 0);
    for (size_t i = 0; place.name && i < headerOf(elf).e_shnum; i++) {
        const Elf64_Shdr table = sectionAt(elf, i);
        for (size_t j = 0; table.sh_type == SHT_RELA && j < table.sh_size / sizeof(Elf64_Rela); j++) {
            Elf64_Rela relocation;
            memcpy(&relocation, elf + table.sh_offset + j * sizeof relocation, sizeof relocation);
            if (relocation.r_offset != place.fields.st_value) continue;
            const size_t symbol = ELF64_R_SYM(relocation.r_info);
            return symbol ? symbolAt(elf, sectionAt(elf, table.sh_link), symbol).name
                          : findDefinition(elf, NULL, (Elf64_Addr)relocation.r_addend).name;
        }
    }
    return NULL;
}
