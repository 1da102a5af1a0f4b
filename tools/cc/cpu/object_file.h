/* An ELF object that this machine's compiler has just written with a section for each function and variable, and the
 * few changes to it that objcopy cannot make. */
#pragma once

#include <link.h>

#include "words.h"

typedef ElfW(Sym) Symbol;
typedef ElfW(Shdr) Section;

typedef struct {
    const char *path;
    GString *bytes;
    Section *sections;
    size_t sectionCount;
    const char *sectionNames;
    Symbol *symbols;
    size_t symbolCount;
    const char *symbolNames;
    const Elf32_Word *farSections; /* for each symbol, in a file of over 65,279 sections */
    GHashTable *definitions;       /* Symbol, by name */
} ObjectFile;

ObjectFile readObject(const char *path);
void saveObject(const ObjectFile *object);

static inline void *contentsOf(const ObjectFile *object, const Section *section) {
    return object->bytes->str + section->sh_offset;
}
static inline const char *nameOfSymbol(const ObjectFile *object, const Symbol *symbol) {
    return object->symbolNames + symbol->st_name;
}
static inline const char *nameOfSection(const ObjectFile *object, const Section *section) {
    return object->sectionNames + section->sh_name;
}
static inline unsigned bindingOf(const Symbol *symbol) { return ELF64_ST_BIND(symbol->st_info); }
static inline unsigned typeOf(const Symbol *symbol) { return ELF64_ST_TYPE(symbol->st_info); }

/* NULL for a symbol that is undefined, absolute or common. */
Section *sectionOf(const ObjectFile *object, const Symbol *symbol);
/* The function or variable of that name that the object defines, or NULL. */
Symbol *findDefinition(const ObjectFile *object, const char *name);

/* Makes these global definitions undefined, so that all their uses go to another object's. */
void yieldDefinitions(const ObjectFile *object, const Words *names);
/* Makes the linker keep the sections of these definitions, though another object has a COMDAT group of the same name.
 * NULL stands for all. */
void leaveGroups(const ObjectFile *object, const Words *names);
