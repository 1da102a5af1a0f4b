#include "waits.h"

#include "report.h"
#include "wave.h"

static unsigned firstBit(const Operand *operand) {
    return operand->first + (operand->kind == SCALAR ? VECTOR_REGISTERS : 0);
}

/* An operand spans two words at most. */
static void markRegisters(uint64_t words[REGISTER_WORDS], const Operand *operand, bool set) {
    if (operand->kind != SCALAR && operand->kind != VECTOR) return;
    const unsigned word = firstBit(operand) / 64, shift = firstBit(operand) % 64;
    const uint64_t low = lowBits(operand->count) << shift;
    words[word] = set ? words[word] | low : words[word] & ~low;
    if (shift + operand->count <= 64) return;
    const uint64_t high = lowBits(shift + operand->count - 64);
    words[word + 1] = set ? words[word + 1] | high : words[word + 1] & ~high;
}

static void markSources(uint64_t words[REGISTER_WORDS], const Instruction *instruction) {
    for (int i = 0; instruction && i < MAX_SOURCES; i++) markRegisters(words, &instruction->sources[i], true);
}

void listReads(Instruction *instruction) {
    uint64_t words[REGISTER_WORDS] = {0};
    markSources(words, instruction);
    markSources(words, instruction->parts[0]);
    markSources(words, instruction->parts[1]);
    for (int word = 0; word < REGISTER_WORDS; word++) {
        if (!words[word]) continue;
        instruction->reads[instruction->readWords].word = word;
        instruction->reads[instruction->readWords++].bits = words[word];
    }
}

void clearWaits(Waits *waits) {
    memset(waits->loading, 0, sizeof waits->loading);
    for (int counter = 0; counter < COUNTERS; counter++)
        waits->queues[counter].issued = waits->queues[counter].retired = 0;
}

void waitUntil(Waits *waits, Counter counter, unsigned outstanding) {
    while (waits->queues[counter].issued - waits->queues[counter].retired > outstanding) {
        const unsigned oldest = waits->queues[counter].retired++ % MAX_OUTSTANDING;
        if (waits->queues[counter].entries[oldest].fills)
            markRegisters(waits->loading, waits->queues[counter].entries[oldest].instruction->results, false);
    }
}

void issue(Waits *waits, Counter counter, const Instruction *instruction, bool fills) {
    waitUntil(waits, counter, MAX_OUTSTANDING - 1);
    const unsigned newest = waits->queues[counter].issued++ % MAX_OUTSTANDING;
    waits->queues[counter].entries[newest].instruction = instruction;
    waits->queues[counter].entries[newest].fills = fills;
    if (fills) markRegisters(waits->loading, instruction->results, true);
}

static const Instruction *loadOf(const Waits *waits, unsigned bit) {
    for (int counter = 0; counter < COUNTERS; counter++) {
        for (unsigned i = waits->queues[counter].retired; i != waits->queues[counter].issued; i++) {
            const Instruction *load = waits->queues[counter].entries[i % MAX_OUTSTANDING].instruction;
            if (waits->queues[counter].entries[i % MAX_OUTSTANDING].fills &&
                bit - firstBit(load->results) < load->results->count)
                return load;
        }
    }
    g_assert_not_reached();
}

void reportEarlyRead(const Wave *wave, const Instruction *instruction) {
    unsigned bit = 0;
    for (int i = instruction->readWords - 1; i >= 0; i--) {
        const uint64_t clash = wave->waits.loading[instruction->reads[i].word] & instruction->reads[i].bits;
        if (clash) bit = instruction->reads[i].word * 64 + __builtin_ctzll(clash);
    }
    const bool scalar = bit >= VECTOR_REGISTERS;
    char name[REGISTER_NAME_BYTES];
    nameRegister(name, scalar ? SCALAR : VECTOR, scalar ? bit - VECTOR_REGISTERS : bit);
    stopWave(wave, "%s is read before its load was waited for\n  the load is %s", name,
             describeInstruction(wave->workgroup->dispatch->kernel->object, loadOf(&wave->waits, bit)));
}
