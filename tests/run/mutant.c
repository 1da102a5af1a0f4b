/* Linked into a copy of the runtime, this makes the operation that WRONG_OPERATION names flip the lowest bit of its
 * result, in every lane. */
#include <stdlib.h>

#include "machine/program.h"

const Instruction *__real_decodeAt(Program *program, uint64_t address);

static GMutex lock;
static GHashTable *rightFunctions; /* by instruction */

static bool isChosen(const Instruction *instruction) {
    const char *name = getenv("WRONG_OPERATION");
    return instruction && instruction->definition && name && strcmp(instruction->definition->name, name) == 0;
}

static void runWrongly(Wave *wave, const Instruction *instruction) {
    const uint64_t lanes = activeLanes(wave);
    g_mutex_lock(&lock);
    const Instruction *right = g_hash_table_lookup(rightFunctions, instruction);
    g_mutex_unlock(&lock);
    right->run(wave, instruction);

    /* The second part of a dual instruction has the second result, as has v_cmpx on RDNA. */
    const bool isSecond = instruction->results[0].kind == ABSENT || !isChosen(instruction);
    const Operand *result = &instruction->results[isSecond];
    if (result->kind == SCALAR) wave->s[result->first] ^= 1;
    else if (result->kind != VECTOR) wave->s[SCC] ^= 1;
    EACH_LANE (lane, result->kind == VECTOR ? lanes : 0) wave->v[result->first][lane] ^= 1u << result->fieldShift;
}

const Instruction *__wrap_decodeAt(Program *program, uint64_t address) {
    g_mutex_lock(&lock);
    Instruction *instruction = (Instruction *)__real_decodeAt(program, address);
    const bool inSecondPart = instruction->results[1].kind == VECTOR && isChosen(instruction->parts[1]);
    if ((isChosen(instruction) || inSecondPart) && instruction->run != runWrongly) {
        if (!rightFunctions) rightFunctions = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(rightFunctions, instruction, g_memdup2(instruction, sizeof *instruction));
        instruction->run = runWrongly;
    }
    g_mutex_unlock(&lock);
    return instruction;
}
