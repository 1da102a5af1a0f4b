#include "waits.h"

#include "report.h"
#include "wave.h"

static unsigned firstBit(const Operand *operand) {
    return operand->first + (operand->kind == SCALAR ? VECTOR_REGISTERS : 0);
}

static unsigned bitCount(const Operand *operand) {
    return operand->kind == SCALAR || operand->kind == VECTOR ? operand->count : 0;
}

/* An operand spans two words at most. */
static inline void markRegisters(uint64_t words[REGISTER_WORDS], unsigned first, unsigned count, bool set) {
    const unsigned word = first / 64, shift = first % 64;
    const uint64_t low = lowBits(count) << shift;
    words[word] = set ? words[word] | low : words[word] & ~low;
    if (shift + count <= 64) return;
    const uint64_t high = lowBits(shift + count - 64);
    words[word + 1] = set ? words[word + 1] | high : words[word + 1] & ~high;
}

static RegisterSummary summarize(const uint64_t words[REGISTER_WORDS]) {
    RegisterSummary summary = {0};
    for (int word = 0; word < REGISTER_WORDS; word++)
        *(word < VECTOR_REGISTERS / 64 ? &summary.vector : &summary.scalar) |= words[word];
    return summary;
}

static void markSources(uint64_t words[REGISTER_WORDS], const Instruction *instruction) {
    for (int i = 0; instruction && i < MAX_SOURCES; i++)
        markRegisters(words, firstBit(&instruction->sources[i]), bitCount(&instruction->sources[i]), true);
}

void listReads(Instruction *instruction) {
    markSources(instruction->reads, instruction);
    markSources(instruction->reads, instruction->parts[0]);
    markSources(instruction->reads, instruction->parts[1]);
    instruction->readSummary = summarize(instruction->reads);
}

void clearWaits(Waits *waits) {
    waits->summary = (RegisterSummary){0};
    memset(waits->loading, 0, sizeof waits->loading);
    for (int counter = 0; counter < COUNTERS; counter++)
        waits->queues[counter].issued = waits->queues[counter].retired = 0;
}

void waitUntil(Waits *waits, Counter counter, unsigned outstanding) {
    AccessQueue *queue = &waits->queues[counter];
    if (queue->issued - queue->retired <= outstanding) return;
    while (queue->issued - queue->retired > outstanding) {
        const Outstanding *oldest = &queue->entries[queue->retired++ % MAX_OUTSTANDING];
        markRegisters(waits->loading, oldest->first, oldest->count, false);
    }
    waits->summary = summarize(waits->loading);
}

void issue(Wave *wave, Counter counter, const Instruction *instruction, bool fills) {
    Waits *waits = &wave->waits;
    AccessQueue *queue = &waits->queues[counter];
    const Outstanding access = {wave->current, firstBit(instruction->results),
                                fills ? bitCount(instruction->results) : 0};
    waitUntil(waits, counter, MAX_OUTSTANDING - 1);
    queue->entries[queue->issued++ % MAX_OUTSTANDING] = access;
    if (!fills) return;
    markRegisters(waits->loading, access.first, access.count, true);
    const uint64_t bits = lowBits(access.count);
    const uint64_t rotated = bits << access.first % 64 | bits >> (64 - access.first % 64) % 64;
    *(access.first < VECTOR_REGISTERS ? &waits->summary.vector : &waits->summary.scalar) |= rotated;
}

static uint64_t addressOfLoad(const Waits *waits, unsigned bit) {
    for (const AccessQueue *queue = waits->queues; queue < waits->queues + COUNTERS; queue++) {
        for (unsigned i = queue->retired; i != queue->issued; i++) {
            const Outstanding *load = &queue->entries[i % MAX_OUTSTANDING];
            if (bit - load->first < load->count) return load->address;
        }
    }
    g_assert_not_reached();
}

static _Noreturn void reportEarlyRead(const Wave *wave, unsigned bit) {
    const bool scalar = bit >= VECTOR_REGISTERS;
    char name[REGISTER_NAME_BYTES];
    nameRegister(name, scalar ? SCALAR : VECTOR, scalar ? bit - VECTOR_REGISTERS : bit);
    stopWave(wave, "%s is read before its load was waited for\n  the load is %s", name,
             describeInstruction(wave->workgroup->dispatch->program, addressOfLoad(&wave->waits, bit)));
}

void checkReads(const Wave *wave, const Instruction *instruction) {
    for (int word = 0; word < REGISTER_WORDS; word++) {
        const uint64_t clash = wave->waits.loading[word] & instruction->reads[word];
        if (clash) reportEarlyRead(wave, word * 64 + __builtin_ctzll(clash));
    }
}
