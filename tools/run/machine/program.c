#include "program.h"

#include <llvm-c/Disassembler.h>
#include <llvm-c/Target.h>

#include "isa/lookup.h"
#include "isa/vector.h"
#include "settings.h"

static GMutex lock; /* LLVM's disassembler serves one thread at a time */

static unsigned hashEncoding(const void *key) {
    static const uint32_t goldenRatio = 0x9e3779b1;
    const Encoding *encoding = key;
    uint32_t hash = encoding->bytes;
    for (int i = 0; i < MAX_SHARED_WORDS; i++) hash = (hash ^ hash >> 15 ^ encoding->words[i]) * goldenRatio;
    return hash;
}

static gboolean isSameEncoding(const void *a, const void *b) { return memcmp(a, b, sizeof(Encoding)) == 0; }

static void freeInstruction(void *data) {
    Instruction *instruction = data;
    for (int i = 0; i < 2; i++) g_free(instruction->parts[i]);
    g_free(instruction->dpp);
    g_free(instruction->text);
    g_free(instruction);
}

Program *newProgram(const CodeObject *object, const Target *target, int waveSize) {
    Program *program = g_new0(Program, 1);
    *program = (Program){.object = object,
                         .target = target,
                         .waveSize = waveSize,
                         .textStart = object->textStart,
                         .textBytes = object->textEnd - object->textStart,
                         .byEncoding = g_hash_table_new(hashEncoding, isSameEncoding),
                         .instructions = g_ptr_array_new_with_free_func(freeInstruction)};
    program->decoded = g_malloc0_n(program->textBytes / 4 + 1, sizeof *program->decoded);
    return program;
}

void freeProgram(Program *program) {
    g_hash_table_unref(program->byEncoding);
    g_ptr_array_unref(program->instructions);
    if (program->disassembler) LLVMDisasmDispose(program->disassembler);
    g_free((void *)program->decoded);
    g_free(program);
}

/* With real-true16, RDNA's halves of registers are printed as such, whichever way the compiler thought of them. */
static void *openDisassembler(const Program *program) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    const char *features = !isRdna(program->target)  ? ""
                           : program->waveSize == 32 ? "+wavefrontsize32,+real-true16"
                                                     : "+wavefrontsize64,+real-true16";
    void *disassembler =
        LLVMCreateDisasmCPUFeatures("amdgcn-amd-amdhsa", program->target->name, features, NULL, 0, NULL, NULL);
    if (!disassembler) stopProgram(EXIT_REFUSED, "this LLVM cannot disassemble %s", program->target->name);
    return disassembler;
}

static void runUnknown(Wave *wave, const Instruction *instruction) {
    stopWave(wave,
             instruction->definition ? "this form of the instruction is not supported" : "the instruction is unknown");
}

static bool prepare(Instruction *instruction, const char *text, Decoding decoding) {
    if (!parseSyntax(text, &decoding.syntax)) return false;
    instruction->definition = findDefinition(&decoding);
    if (!instruction->definition) return false;
    instruction->class = instruction->definition->class;
    bool understood = instruction->definition->prepare(instruction, &decoding);
    for (int i = 0; i < decoding.syntax.modifierCount; i++) understood &= decoding.syntax.modifiers[i].understood;
    return understood;
}

/* RDNA's dual issue is printed as two instructions with "::" between them. */
static bool prepareWhole(Instruction *instruction, const Decoding *decoding) {
    g_auto(GStrv) parts = g_strsplit(instruction->text, "::", 2);
    if (g_strv_length(parts) < 2) return prepare(instruction, instruction->text, *decoding);
    for (int i = 0; i < 2; i++) {
        instruction->parts[i] = g_new0(Instruction, 1);
        if (!prepare(instruction->parts[i], parts[i], *decoding)) return false;
    }
    joinDual(instruction);
    return true;
}

static Encoding encodingAt(const Program *program, uint64_t address, uint32_t bytes) {
    Encoding encoding = {.bytes = bytes};
    memcpy(encoding.words, (const char *)program->object->image + address, bytes);
    return encoding;
}

/* An instruction's first words tell its length, so no valid encoding is the start of another. */
static Instruction *findShared(const Program *program, uint64_t address) {
    const uint64_t longest = LEAST(4 * (uint64_t)MAX_SHARED_WORDS, program->object->textEnd - address);
    for (uint32_t bytes = 4; bytes <= longest; bytes += 4) {
        const Encoding encoding = encodingAt(program, address, bytes);
        Instruction *known = g_hash_table_lookup(program->byEncoding, &encoding);
        if (known) return known;
    }
    return NULL;
}

static Instruction *decode(Program *program, uint64_t address) {
    if (!program->disassembler) program->disassembler = openDisassembler(program);
    uint8_t *code = (uint8_t *)program->object->image + address;
    uint32_t word = 0;
    memcpy(&word, code, sizeof word);
    char text[MAX_TEXT];
    Instruction *instruction = g_new0(Instruction, 1);
    g_ptr_array_add(program->instructions, instruction);
    instruction->bytes =
        LLVMDisasmInstruction(program->disassembler, code, program->object->textEnd - address, 0, text, sizeof text);
    instruction->text = instruction->bytes ? g_strdup(g_strstrip(text)) : g_strdup_printf(".long %#010x", word);

    const Decoding decoding = {.target = program->target, .waveSize = program->waveSize, .immediate = (uint16_t)word};
    if (!prepareWhole(instruction, &decoding)) {
        instruction->run = runUnknown;
        return instruction;
    }
    listReads(instruction);
    if (instruction->bytes <= sizeof instruction->encoding.words) {
        instruction->encoding = encodingAt(program, address, instruction->bytes);
        g_hash_table_insert(program->byEncoding, &instruction->encoding, instruction);
    }
    return instruction;
}

const Instruction *decodeAt(Program *program, uint64_t address) {
    Instruction *_Atomic *slot = &program->decoded[(address - program->textStart) / 4];
    g_mutex_lock(&lock);
    if (!*slot) *slot = findShared(program, address);
    if (!*slot) *slot = decode(program, address);
    g_mutex_unlock(&lock);
    return *slot;
}
