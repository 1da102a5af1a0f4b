/* Loads and stores. One row serves global, flat, scratch, buffer and LDS instructions, whose prefix is dropped. An
 * access may have any alignment, as on a card under ROCm. */
#include "addresses.h"
#include "machine/counts.h"

/* A variant is the size of each lane's access in bytes, with these. */
enum { BYTES = 0xff, SIGNED = 1 << 8, LOW_HALF = 1 << 9, HIGH_HALF = 1 << 10, PAIR = 1 << 11, STRIDE_64 = 1 << 12 };

static unsigned bytesOf(const Instruction *instruction) { return instruction->definition->variant & BYTES; }

typedef uint32_t Quad __attribute__((vector_size(16)));

/* Loads four words for each of four lanes, and transposes them in the host's registers. */
static inline void loadSquare(Row *rows, char *const places[MAX_LANES], int first) {
    Quad own[4];
    for (int i = 0; i < 4; i++) memcpy(&own[i], places[first + i], sizeof(Quad));
    Quad pairs[2][2]; /* two lanes' low words, and their high ones */
    for (size_t i = 0; i < 2; i++) {
        const Quad a = own[2 * i], b = own[2 * i + 1];
        pairs[0][i] = (Quad){a[0], b[0], a[1], b[1]};
        pairs[1][i] = (Quad){a[2], b[2], a[3], b[3]};
    }
    for (size_t i = 0; i < 2; i++) {
        const Quad a = pairs[i][0], b = pairs[i][1];
        const Quad even = {a[0], a[1], b[0], b[1]}, odd = {a[2], a[3], b[2], b[3]};
        memcpy(&rows[2 * i][first], &even, sizeof even);
        memcpy(&rows[2 * i + 1][first], &odd, sizeof odd);
    }
}

/* Inlined for each constant number of words, and for the usual case of whole halves of a wave. */
__attribute__((always_inline)) static inline void moveWords(Row *restrict rows, const Access *access, int words,
                                                            bool stores) {
    for (int base = 0; base < MAX_LANES; base += HALF_WAVE) {
        const uint64_t half = access->lanes & (uint64_t)UINT32_MAX << base;
        if (half >> base == UINT32_MAX && !stores && words == 4) {
            for (int lane = base; lane < base + HALF_WAVE; lane += 4) loadSquare(rows, access->places, lane);
            continue;
        }
        if (half >> base == UINT32_MAX && !stores) {
            for (int lane = base; lane < base + HALF_WAVE; lane++)
                for (int i = 0; i < words; i++) memcpy(&rows[i][lane], access->places[lane] + 4 * i, 4);
            continue;
        }
        EACH_LANE (lane, half) {
            uint32_t value[4]; /* moved whole, so that another core never sees half of an aligned 64-bit value */
            if (!stores) memcpy(value, access->places[lane], words * sizeof *value);
            for (int i = 0; i < words; i++) {
                if (stores) value[i] = rows[i][lane];
                else rows[i][lane] = value[i];
            }
            if (stores) memcpy(access->places[lane], value, words * sizeof *value);
        }
    }
}

static void loadWords(Row *rows, const Access *access, int words) {
    if (words == 1) moveWords(rows, access, 1, false);
    else if (words == 2) moveWords(rows, access, 2, false);
    else if (words == 3) moveWords(rows, access, 3, false);
    else moveWords(rows, access, 4, false);
}

static void storeWords(Row *rows, const Access *access, int words) {
    if (words == 1) moveWords(rows, access, 1, true);
    else if (words == 2) moveWords(rows, access, 2, true);
    else if (words == 3) moveWords(rows, access, 3, true);
    else moveWords(rows, access, 4, true);
}

/* An access of whole words is one piece. An LDS pair is two, and a buffer checks its range word by word. */
typedef struct {
    int count, words;
    int32_t offsets[4];
} Pieces;

static Pieces piecesOf(const Instruction *instruction) {
    const int words = (int)bytesOf(instruction) / 4, offset = instruction->offsets[0];
    if (instruction->definition->variant & PAIR) return (Pieces){2, words, {offset, instruction->offsets[1]}};
    if (instruction->space == SPACE_BUFFER) return (Pieces){words, 1, {offset, offset + 4, offset + 8, offset + 12}};
    return (Pieces){1, words, {offset}};
}

static void runLoad(Wave *wave, const Instruction *instruction) {
    const Pieces pieces = piecesOf(instruction);
    Access accesses[4]; /* all found first, since the result may overwrite the address */
    for (int i = 0; i < pieces.count; i++)
        locate(wave, instruction, pieces.offsets[i], 4 * pieces.words, false, &accesses[i]);
    for (int i = 0; i < pieces.count; i++) {
        Row *rows = &wave->v[instruction->results[0].first + i * pieces.words];
        loadWords(rows, &accesses[i], pieces.words);
        EACH_LANE (lane, activeLanes(wave) & ~accesses[i].lanes) rows[0][lane] = 0;
    }
    issueAccess(wave, instruction, true);
}

/* CDNA4's loads for matrix operands. Each group of 16 lanes reads a matrix of 16 columns, 8 bytes a lane and row
 * after row, and lane i of the group gets column i. */
static void runTransposingLoad(Wave *wave, const Instruction *instruction) {
    enum { COLUMNS = 16, LANE_BYTES = 8 };
    const size_t elementBytes = bytesOf(instruction);
    if (activeLanes(wave) != wave->allLanes) stopWave(wave, "a transposing load needs every lane to be active");
    Access access;
    locate(wave, instruction, instruction->offsets[0], LANE_BYTES, false, &access);
    char matrices[MAX_LANES * LANE_BYTES];
    for (size_t lane = 0; lane < MAX_LANES; lane++) {
        if ((access.places[lane] - wave->workgroup->lds) % LANE_BYTES != 0)
            stopWave(wave, "the address of lane %zu's transposing load is not a multiple of 8", lane);
        memcpy(&matrices[lane * LANE_BYTES], access.places[lane], LANE_BYTES);
    }
    for (size_t lane = 0; lane < MAX_LANES; lane++) {
        const char *top = &matrices[lane / COLUMNS * COLUMNS * LANE_BYTES + lane % COLUMNS * elementBytes];
        uint32_t column[2];
        for (size_t at = 0; at < LANE_BYTES; at += elementBytes)
            memcpy((char *)column + at, top + at * COLUMNS, elementBytes);
        for (int i = 0; i < 2; i++) wave->v[instruction->results[0].first + i][lane] = column[i];
    }
    issueAccess(wave, instruction, true);
}

/* Only a wave that seems to spin has its stores compared with what they replace. */
static void noteChanges(Wave *wave, const Access *access, Row *rows, unsigned bytes) {
    EACH_LANE (lane, wave->spin.repeats ? access->lanes : 0)
        for (unsigned at = 0; at < bytes; at += 4)
            wave->spin.changedMemory |= memcmp(access->places[lane] + at, &rows[at / 4][lane], LEAST(bytes, 4)) != 0;
}

static void runStore(Wave *wave, const Instruction *instruction) {
    const Pieces pieces = piecesOf(instruction);
    const bool isPair = instruction->definition->variant & PAIR;
    for (int i = 0; i < pieces.count; i++) {
        Row *rows =
            &wave->v[isPair && i == 1 ? instruction->sources[OTHER].first : instruction->sources[DATA].first + i];
        Access access;
        locate(wave, instruction, pieces.offsets[i], 4 * pieces.words, true, &access);
        noteChanges(wave, &access, rows, 4 * pieces.words);
        storeWords(rows, &access, pieces.words);
    }
    issueAccess(wave, instruction, false);
}

static void runSmallLoad(Wave *wave, const Instruction *instruction) {
    const unsigned bytes = bytesOf(instruction);
    const bool isSigned = instruction->definition->variant & SIGNED;
    Access access;
    Lanes values;
    locate(wave, instruction, instruction->offsets[0], bytes, false, &access);
    memset(values.rows[LOW_ROW], 0, sizeof(Row));
    EACH_LANE (lane, access.lanes) {
        uint16_t value = (uint8_t)*access.places[lane];
        if (bytes == 2) memcpy(&value, access.places[lane], 2);
        values.rows[LOW_ROW][lane] = isSigned ? (uint32_t)signExtend(value, 8 * bytes) : value;
    }
    commit(wave, &instruction->results[0], REST_KEPT, &values, activeLanes(wave));
    issueAccess(wave, instruction, true);
}

static void runSmallStore(Wave *wave, const Instruction *instruction) {
    const unsigned bytes = bytesOf(instruction);
    Access access;
    Lanes values;
    locate(wave, instruction, instruction->offsets[0], bytes, true, &access);
    const uint32_t *row = fetchConverted(wave, &instruction->sources[DATA], U32, &values);
    noteChanges(wave, &access, values.rows, bytes);
    EACH_LANE (lane, access.lanes) {
        if (bytes == 2) memcpy(access.places[lane], &row[lane], 2);
        else *access.places[lane] = (char)row[lane];
    }
    issueAccess(wave, instruction, false);
}

/* CDNA loads straight to LDS: at M0 plus the instruction's offset, with the lanes side by side. */
static void runLoadToLds(Wave *wave, const Instruction *instruction) {
    const unsigned bytes = bytesOf(instruction);
    Access access;
    char *places[MAX_LANES];
    locate(wave, instruction, instruction->offsets[0], bytes, false, &access);
    EACH_LANE (lane, activeLanes(wave)) {
        places[lane] =
            locateInLds(wave, lane, (uint32_t)(wave->s[M0] + instruction->offsets[0] + lane * bytes), bytes, true);
        if (access.lanes >> lane & 1) memcpy(places[lane], access.places[lane], bytes);
        else memset(places[lane], 0, bytes);
    }
    if (wave->workgroup->counts) countAccess(wave, places, activeLanes(wave), bytes, true);
    wave->spin.changedMemory = true;
    issue(wave, COUNTER_MEMORY, instruction, false);
}

static void selectHalf(Operand *operand, unsigned variant) {
    if (variant & (LOW_HALF | HIGH_HALF)) operand->fieldBits = 16;
    if (variant & HIGH_HALF) operand->fieldShift = 16;
}

/* A pair's offsets count elements, or 64 of them. */
static void bindPairOffsets(Instruction *instruction, Syntax *syntax) {
    const int unit = (int)bytesOf(instruction) * (instruction->definition->variant & STRIDE_64 ? 64 : 1);
    instruction->offsets[0] = unit * takeNumber(syntax, "offset0", 0);
    instruction->offsets[1] = unit * takeNumber(syntax, "offset1", 0);
}

static bool prepareLoadToLds(Instruction *instruction, Decoding *decoding) {
    instruction->run = runLoadToLds;
    return (bytesOf(instruction) == 4 || bytesOf(instruction) == 16) && bindAddress(instruction, decoding, false, 0);
}

static bool prepareLoad(Instruction *instruction, Decoding *decoding) {
    if (takeModifier(&decoding->syntax, "lds")) return prepareLoadToLds(instruction, decoding);
    if (!bindAddress(instruction, decoding, true, 0)) return false;
    selectHalf(&instruction->results[0], instruction->definition->variant);
    if (instruction->definition->variant & PAIR) bindPairOffsets(instruction, &decoding->syntax);
    instruction->run = bytesOf(instruction) < 4 ? runSmallLoad : runLoad;
    return true;
}

static bool prepareTransposingLoad(Instruction *instruction, Decoding *decoding) {
    instruction->run = runTransposingLoad;
    return bindAddress(instruction, decoding, true, 0);
}

static bool prepareStore(Instruction *instruction, Decoding *decoding) {
    const bool isPair = instruction->definition->variant & PAIR;
    if (!bindAddress(instruction, decoding, false, 1 + isPair)) return false;
    selectHalf(&instruction->sources[DATA], instruction->definition->variant);
    if (isPair) bindPairOffsets(instruction, &decoding->syntax);
    instruction->run = bytesOf(instruction) < 4 ? runSmallStore : runStore;
    return true;
}

/* The low bits of the address are ignored. The base is a pair of registers, or a buffer's descriptor. */
static void runScalarLoad(Wave *wave, const Instruction *instruction) {
    const unsigned bytes = bytesOf(instruction);
    const Operand *base = &instruction->sources[0], *result = &instruction->results[0];
    const int64_t offset = (uint32_t)readScalar(wave, &instruction->sources[1]) + (int64_t)instruction->offsets[0];
    const bool isBuffer = base->count == 4;
    const uint64_t start = scalarPair(wave, base->first) & lowBits(isBuffer ? 48 : 64);
    const uint64_t address = (start + offset) & ~(uint64_t)(LEAST(bytes, 4) - 1);
    const size_t wanted = isBuffer ? (size_t)LEAST(bytes, MOST(wave->s[base->first + 2] - offset, 0)) : bytes;

    uint32_t words[16] = {0};
    /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
    if (wanted > 0) memcpy(words, (const void *)(uintptr_t)address, locateScalar(wave, address, wanted));
    if (instruction->definition->variant & SIGNED) words[0] = (uint32_t)signExtend(words[0], 8 * bytes);
    for (unsigned i = 0; i < result->count; i++) wave->s[result->first + i] = words[i];
    if (wave->workgroup->counts) countScalarLoad(wave, bytes);
    issue(wave, COUNTER_SCALAR, instruction, true);
}

static bool prepareScalarLoad(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    if (syntax->operandCount != 3 || syntax->operands[1].kind != SCALAR) return false;
    instruction->results[0] = syntax->operands[0];
    instruction->sources[0] = syntax->operands[1];
    instruction->offsets[0] = takeNumber(syntax, "offset", 0);
    if (syntax->operands[2].kind == CONSTANT) instruction->offsets[0] += (int32_t)syntax->operands[2].bits;
    else instruction->sources[1] = syntax->operands[2];
    takeAllModifiers(syntax); /* which choose among caches */
    instruction->run = runScalarLoad;
    return true;
}

#define LOAD(name, detail)                                                                                             \
    { name, CLASS_MEMORY, prepareLoad, .variant = (detail) }
#define STORE(name, detail)                                                                                            \
    { name, CLASS_MEMORY, prepareStore, .variant = (detail) }
#define SCALAR_LOAD(name, detail)                                                                                      \
    { name, CLASS_SCALAR_LOAD, prepareScalarLoad, .variant = (detail) }

static const Definition definitions[] = {
    LOAD("load_u8", 1),
    LOAD("load_i8", 1 | SIGNED),
    LOAD("load_u16", 2),
    LOAD("load_i16", 2 | SIGNED),
    LOAD("load_b32", 4),
    LOAD("load_b64", 8),
    LOAD("load_b96", 12),
    LOAD("load_b128", 16),
    LOAD("load_d16_u8", 1 | LOW_HALF),
    LOAD("load_d16_i8", 1 | SIGNED | LOW_HALF),
    LOAD("load_d16_b16", 2 | LOW_HALF),
    LOAD("load_d16_hi_u8", 1 | HIGH_HALF),
    LOAD("load_d16_hi_i8", 1 | SIGNED | HIGH_HALF),
    LOAD("load_d16_hi_b16", 2 | HIGH_HALF),
    LOAD("load_2addr_b32", 4 | PAIR),
    LOAD("load_2addr_b64", 8 | PAIR),
    LOAD("load_2addr_stride64_b32", 4 | PAIR | STRIDE_64),
    LOAD("load_2addr_stride64_b64", 8 | PAIR | STRIDE_64),
    {"load_lds_dword", CLASS_MEMORY, prepareLoadToLds, .variant = 4},
    {"load_lds_dwordx4", CLASS_MEMORY, prepareLoadToLds, .variant = 16},
    {"load_b64_tr_b8", CLASS_LDS, prepareTransposingLoad, .variant = 1}, /* the size of an element */
    {"load_b64_tr_b16", CLASS_LDS, prepareTransposingLoad, .variant = 2},

    STORE("store_b8", 1),
    STORE("store_b16", 2),
    STORE("store_b32", 4),
    STORE("store_b64", 8),
    STORE("store_b96", 12),
    STORE("store_b128", 16),
    STORE("store_d16_hi_b8", 1 | HIGH_HALF),
    STORE("store_d16_hi_b16", 2 | HIGH_HALF),
    STORE("store_2addr_b32", 4 | PAIR),
    STORE("store_2addr_b64", 8 | PAIR),
    STORE("store_2addr_stride64_b32", 4 | PAIR | STRIDE_64),
    STORE("store_2addr_stride64_b64", 8 | PAIR | STRIDE_64),

    SCALAR_LOAD("s_load_u8", 1),
    SCALAR_LOAD("s_load_i8", 1 | SIGNED),
    SCALAR_LOAD("s_load_u16", 2),
    SCALAR_LOAD("s_load_i16", 2 | SIGNED),
    SCALAR_LOAD("s_load_b32", 4),
    SCALAR_LOAD("s_load_b64", 8),
    SCALAR_LOAD("s_load_b96", 12),
    SCALAR_LOAD("s_load_b128", 16),
    SCALAR_LOAD("s_load_b256", 32),
    SCALAR_LOAD("s_load_b512", 64),
};

FAMILY(memoryFamily, definitions);
