#include "object_file.h"

#include "process.h"

static void indexDefinitions(ObjectFile *object) {
    object->definitions = g_hash_table_new(g_str_hash, g_str_equal);
    for (Symbol *symbol = object->symbols; symbol < object->symbols + object->symbolCount; symbol++)
        if (sectionOf(object, symbol) && typeOf(symbol) != STT_SECTION)
            g_hash_table_insert(object->definitions, (char *)nameOfSymbol(object, symbol), symbol);
}

ObjectFile readObject(const char *path) {
    ObjectFile object = {.path = path, .bytes = readFile(path)};
    const ElfW(Ehdr) *header = (const void *)object.bytes->str;
    if (object.bytes->len < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_type != ET_REL)
        fail("ambicc must read what the compiler makes of this file, so that must be a 64-bit ELF object");
    object.sections = (Section *)(object.bytes->str + header->e_shoff);
    /* Numbers too large for the header are in the first section's. */
    object.sectionCount = header->e_shnum ? header->e_shnum : object.sections->sh_size;
    const size_t names = header->e_shstrndx == SHN_XINDEX ? object.sections->sh_link : header->e_shstrndx;
    object.sectionNames = contentsOf(&object, &object.sections[names]);
    for (const Section *section = object.sections; section < object.sections + object.sectionCount; section++) {
        if (section->sh_type == SHT_SYMTAB_SHNDX) object.farSections = contentsOf(&object, section);
        if (section->sh_type != SHT_SYMTAB) continue;
        object.symbols = contentsOf(&object, section);
        object.symbolCount = section->sh_size / sizeof(Symbol);
        object.symbolNames = contentsOf(&object, &object.sections[section->sh_link]);
    }
    indexDefinitions(&object);
    return object;
}

void saveObject(const ObjectFile *object) { writeFile(object->path, object->bytes->str, object->bytes->len); }

Section *sectionOf(const ObjectFile *object, const Symbol *symbol) {
    if (symbol->st_shndx == SHN_XINDEX && object->farSections)
        return &object->sections[object->farSections[symbol - object->symbols]];
    return symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= SHN_LORESERVE ? NULL
                                                                              : &object->sections[symbol->st_shndx];
}

Symbol *findDefinition(const ObjectFile *object, const char *name) {
    return g_hash_table_lookup(object->definitions, name);
}

/* A function's unwinding and debugging records, and its own jumps, stay with its code. */
static bool staysWithCode(const ObjectFile *object, const Section *user, const Section *code) {
    return user == code || !(user->sh_flags & SHF_ALLOC) || strcmp(nameOfSection(object, user), ".eh_frame") == 0;
}

/* The assembler has turned the uses of a local symbol into offsets in its section. */
static void referBySymbol(const ObjectFile *object, const Section *relocations, GHashTable *symbolsBySection) {
    ElfW(Rela) *first = contentsOf(object, relocations);
    for (ElfW(Rela) *use = first; use < first + relocations->sh_size / sizeof *use; use++) {
        const Symbol *target = &object->symbols[ELF64_R_SYM(use->r_info)];
        const Section *section = sectionOf(object, target);
        const Symbol *symbol = bindingOf(target) == STB_LOCAL ? g_hash_table_lookup(symbolsBySection, section) : NULL;
        if (!symbol) continue;
        if (typeOf(symbol) == STT_FUNC && staysWithCode(object, &object->sections[relocations->sh_info], section))
            continue;
        use->r_info = ELF64_R_INFO(symbol - object->symbols, ELF64_R_TYPE(use->r_info));
        use->r_addend += (Elf64_Sxword)(target->st_value - symbol->st_value);
    }
}

void yieldDefinitions(const ObjectFile *object, const Words *names) {
    GHashTable *symbolsBySection = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < names->len; i++) {
        Symbol *symbol = findDefinition(object, wordAt(names, i));
        Section *section = sectionOf(object, symbol);
        if (symbol->st_value + symbol->st_size == section->sh_size &&
            (symbol->st_value == 0 || typeOf(symbol) == STT_FUNC))
            g_hash_table_insert(symbolsBySection, section, symbol);
    }
    for (const Section *section = object->sections; section < object->sections + object->sectionCount; section++)
        if (section->sh_type == SHT_RELA) referBySymbol(object, section, symbolsBySection);
    for (guint i = 0; i < names->len; i++) {
        Symbol *symbol = findDefinition(object, wordAt(names, i));
        Section *section = sectionOf(object, symbol);
        if (section->sh_type == SHT_NOBITS && g_hash_table_contains(symbolsBySection, section)) section->sh_size = 0;
        *symbol = (Symbol){
            .st_name = symbol->st_name, .st_info = ELF64_ST_INFO(STB_GLOBAL, STT_NOTYPE), .st_other = symbol->st_other};
    }
}

void leaveGroups(const ObjectFile *object, const Words *names) {
    GHashTable *leaving = g_hash_table_new(NULL, NULL);
    for (guint i = 0; names && i < names->len; i++)
        g_hash_table_add(leaving, sectionOf(object, findDefinition(object, wordAt(names, i))));
    for (const Section *group = object->sections; group < object->sections + object->sectionCount; group++) {
        if (group->sh_type != SHT_GROUP) continue;
        Elf32_Word *words = contentsOf(object, group); /* its flags, and then its sections */
        for (size_t i = 1; i < group->sh_size / sizeof *words; i++)
            if (!names || g_hash_table_contains(leaving, &object->sections[words[i]]))
                words[0] &= ~(Elf32_Word)GRP_COMDAT;
    }
}
