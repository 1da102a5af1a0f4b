#include "code_object.h"

#include <gelf.h>
#include <string.h>
#include <sys/mman.h>

#include "metadata.h"

enum { MACHINE_BITS = 0xff, NOTE_METADATA = 32, RELOCATION_ABS64 = 3, RELOCATION_RELATIVE64 = 13 };
/* So that decoding the last instruction, or a widened scalar load, stays in the mapping. */
enum { IMAGE_SLACK_BYTES = 64 };

static bool within(uint64_t offset, uint64_t bytes, uint64_t size) { return offset <= size && bytes <= size - offset; }

static bool checkHeader(Elf *elf, const Target *target, GError **error) {
    GElf_Ehdr header;
    if (!elf || !gelf_getehdr(elf, &header) || header.e_ident[EI_CLASS] != ELFCLASS64 ||
        header.e_ident[EI_DATA] != ELFDATA2LSB || header.e_machine != EM_AMDGPU)
        return refuseCode(error, "it is not an ELF file for an AMD GPU");
    if (header.e_type != ET_DYN) return refuseCode(error, "it has not been linked");
    const unsigned machine = header.e_flags & MACHINE_BITS;
    if (machine == target->machine || machine == target->genericMachine) return true;
    g_set_error(error, LOAD_ERROR, LOAD_WRONG_TARGET, "it has no code for %s, but for ELF machine %#x", target->name,
                machine);
    return false;
}

static bool loadSegments(CodeObject *object, GError **error) {
    size_t fileBytes = 0;
    const char *file = g_bytes_get_data(object->file, &fileBytes);
    GElf_Phdr segment;
    for (int i = 0; gelf_getphdr(object->elf, i, &segment); i++) {
        if (segment.p_type != PT_LOAD) continue;
        if (!within(segment.p_offset, segment.p_filesz, fileBytes) || segment.p_filesz > segment.p_memsz)
            return refuseCode(error, "segment %d lies outside the file", i);
        if (!within(segment.p_vaddr, segment.p_memsz, MAX_CODE_BYTES))
            return refuseCode(error, "its code and variables may take at most %d bytes", MAX_CODE_BYTES);
        object->imageBytes = MAX(object->imageBytes, segment.p_vaddr + segment.p_memsz);
        if (!(segment.p_flags & PF_X)) continue;
        if (object->textEnd || segment.p_vaddr % 4) return refuseCode(error, "its code is not one aligned segment");
        object->textStart = segment.p_vaddr;
        object->textEnd = segment.p_vaddr + segment.p_filesz;
    }
    if (object->imageBytes == 0) return refuseCode(error, "it has no segment to load");
    void *image =
        mmap(NULL, object->imageBytes + IMAGE_SLACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (image == MAP_FAILED) return refuseCode(error, "there is no memory for its %zu bytes", object->imageBytes);
    object->image = image;
    for (int i = 0; gelf_getphdr(object->elf, i, &segment); i++)
        if (segment.p_type == PT_LOAD)
            memcpy(object->image + segment.p_vaddr, file + segment.p_offset, segment.p_filesz);
    return true;
}

static bool readSymbols(CodeObject *object, Elf_Data *data, size_t names, GError **error) {
    GElf_Sym entry;
    for (int i = 0; gelf_getsym(data, i, &entry); i++) {
        const int type = GELF_ST_TYPE(entry.st_info);
        if ((type != STT_FUNC && type != STT_OBJECT) || entry.st_shndx == SHN_UNDEF) continue;
        const char *name = elf_strptr(object->elf, names, entry.st_name);
        if (!name || !within(entry.st_value, entry.st_size, object->imageBytes))
            return refuseCode(error, "symbol %d lies outside the image", i);
        const Symbol symbol = {entry.st_value, entry.st_size, type == STT_FUNC};
        g_hash_table_insert(object->symbols, g_strdup(name), g_memdup2(&symbol, sizeof symbol));
    }
    return true;
}

static bool relocate(CodeObject *object, Elf_Data *data, size_t symbolSection, GError **error) {
    Elf_Data *symbols = elf_getdata(elf_getscn(object->elf, symbolSection), NULL);
    GElf_Rela entry;
    for (int i = 0; gelf_getrela(data, i, &entry); i++) {
        const unsigned type = GELF_R_TYPE(entry.r_info);
        uint64_t address = (uintptr_t)object->image + (uint64_t)entry.r_addend;
        if (type == RELOCATION_ABS64) {
            GElf_Sym symbol;
            if (!gelf_getsym(symbols, (int)GELF_R_SYM(entry.r_info), &symbol) || symbol.st_shndx == SHN_UNDEF)
                return refuseCode(error, "relocation %d needs a symbol that it does not define", i);
            address += symbol.st_value;
        } else if (type != RELOCATION_RELATIVE64) {
            return refuseCode(error, "relocation %d has the unknown type %u", i, type);
        }
        if (!within(entry.r_offset, sizeof address, object->imageBytes))
            return refuseCode(error, "relocation %d lies outside the image", i);
        memcpy(object->image + entry.r_offset, &address, sizeof address);
    }
    return true;
}

static bool readNotes(CodeObject *object, Elf_Data *data, bool *described, GError **error) {
    GElf_Nhdr note;
    size_t name = 0, contents = 0;
    for (size_t next = 0; (next = gelf_getnote(data, next, &note, &name, &contents)) > 0;) {
        if (note.n_type != NOTE_METADATA) continue;
        if (!readMetadata((const char *)data->d_buf + contents, note.n_descsz, object->kernels, error)) return false;
        *described = true;
    }
    return true;
}

static bool readSections(CodeObject *object, GError **error) {
    bool described = false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object->elf, section));) {
        GElf_Shdr header;
        Elf_Data *data = elf_getdata(section, NULL);
        if (!gelf_getshdr(section, &header) || (!data && header.sh_size > 0))
            return refuseCode(error, "section %zu cannot be read", elf_ndxscn(section));
        const unsigned type = data ? header.sh_type : SHT_NULL;
        if ((type == SHT_SYMTAB || type == SHT_DYNSYM) && !readSymbols(object, data, header.sh_link, error))
            return false;
        if (type == SHT_RELA && (header.sh_flags & SHF_ALLOC) && !relocate(object, data, header.sh_link, error))
            return false;
        if (type == SHT_NOTE && !readNotes(object, data, &described, error)) return false;
    }
    return described || refuseCode(error, "it lacks the metadata of code object version 3 or later");
}

static bool readDescriptor(CodeObject *object, Kernel *kernel, GError **error) {
    const Symbol *symbol = findSymbol(object, kernel->descriptorName);
    if (!symbol || !within(symbol->offset, sizeof kernel->descriptor, object->imageBytes))
        return refuseCode(error, "kernel %s has no descriptor", kernel->name);
    memcpy(&kernel->descriptor, object->image + symbol->offset, sizeof kernel->descriptor);
    kernel->object = object;
    kernel->entry = symbol->offset + (uint64_t)kernel->descriptor.entryOffset;
    if (kernel->entry < object->textStart || kernel->entry >= object->textEnd || kernel->entry % 4)
        return refuseCode(error, "kernel %s starts outside the code", kernel->name);
    return true;
}

CodeObject *loadCodeObject(GBytes *file, const Target *target, GError **error) {
    CodeObject *object = g_new0(CodeObject, 1);
    object->file = g_bytes_ref(file);
    object->symbols = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    object->kernels = g_ptr_array_new_with_free_func(freeKernel);
    elf_version(EV_CURRENT);
    object->elf = elf_memory((char *)g_bytes_get_data(file, NULL), g_bytes_get_size(file));
    bool loaded = checkHeader(object->elf, target, error) && loadSegments(object, error) && object->image &&
                  readSections(object, error);
    for (unsigned i = 0; loaded && i < object->kernels->len; i++)
        loaded = readDescriptor(object, object->kernels->pdata[i], error);
    if (loaded) return object;
    freeCodeObject(object);
    return NULL;
}

void freeCodeObject(CodeObject *object) {
    if (object->image) munmap(object->image, object->imageBytes + IMAGE_SLACK_BYTES);
    elf_end(object->elf);
    g_ptr_array_unref(object->kernels);
    g_hash_table_unref(object->symbols);
    g_bytes_unref(object->file);
    g_free(object);
}

const Kernel *findKernel(const CodeObject *object, const char *name) {
    for (unsigned i = 0; i < object->kernels->len; i++) {
        const Kernel *kernel = object->kernels->pdata[i];
        if (strcmp(kernel->name, name) == 0) return kernel;
    }
    return NULL;
}

const Symbol *findSymbol(const CodeObject *object, const char *name) {
    return g_hash_table_lookup(object->symbols, name);
}

const char *functionAt(const CodeObject *object, uint64_t offset) {
    GHashTableIter each;
    g_hash_table_iter_init(&each, object->symbols);
    for (void *name, *value; g_hash_table_iter_next(&each, &name, &value);) {
        const Symbol *symbol = value;
        if (symbol->isFunction && offset - symbol->offset < symbol->bytes) return name;
    }
    return NULL;
}
