/* The forms in which programs hold device code, and as much of ELF as it takes to find a symbol. */
#pragma once

#include <elf.h>
#include <stdbool.h>

#include <ambi/dialect/modules.h>

/* `bytes` is SIZE_MAX where the program has not said it. Text ends with a zero. */
typedef struct {
    const char *start;
    size_t bytes;
} ambiImageView;

typedef enum { IMAGE_UNKNOWN, IMAGE_TEXT, IMAGE_PTX, IMAGE_NVIDIA, IMAGE_AMD, IMAGE_CPU } ambiImageKind;

ambiImageKind ambiKindOfImage(ambiImageView image);
/* Of an IMAGE_TEXT. The caller frees the result's start. */
ambiError_t ambiDecodeImage(const char *call, ambiImageView text, ambiImageView *decoded);

/* An ELF file's own size, or 0 if it is none, or is cut short. The calls below need a whole one. */
size_t ambiSizeOfElf(ambiImageView image);
/* False if the file defines nothing of that name. */
bool ambiFindElfSymbol(const char *elf, const char *name, Elf64_Sym *symbol);
/* The name of the function or variable to which the pointer of that name points, or NULL. */
const char *ambiNameOfPointee(const char *elf, const char *pointer);
