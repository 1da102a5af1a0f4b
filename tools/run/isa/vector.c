#include "vector.h"

#include <fenv.h>

static void applyToLanes(const Wave *wave, LaneFunction *function, const uint32_t *const sources[MAX_SOURCES],
                         Lanes *result) {
    function(result->rows[LOW_ROW], sources[0], sources[1], sources[2], sources[3], wave->size);
}

static double laneValue(const Lanes *lanes, int lane, Type type) {
    const uint32_t low = lanes->rows[LOW_ROW][lane];
    return type == F16 ? fromHalf(low) : type == F32 ? asFloat(low) : readF64(low, lanes->rows[HIGH_ROW][lane]);
}

/* The output modifiers: a factor, and then a clamp to [0, 1] that turns NaN into 0. */
static void scaleAndClamp(const Wave *wave, const Instruction *instruction, Lanes *result) {
    const Type type = instruction->definition->result;
    for (int lane = 0; lane < wave->size; lane++) {
        double value = laneValue(result, lane, type) * instruction->outputScale;
        if (instruction->clamp) value = value > 0 ? LEAST(value, 1) : 0;
        const uint64_t bits = type == F16   ? bitsF16((float)value)
                              : type == F32 ? bitsF32((float)value)
                                            : bitsF64(value);
        result->rows[LOW_ROW][lane] = (uint32_t)bits;
        result->rows[HIGH_ROW][lane] = (uint32_t)(bits >> 32);
    }
}

/* The two bits of the mode that apply to this type. */
static unsigned modeFor(uint32_t field, Type type) { return field >> (type == F32 ? 0 : 2) & 3; }

static void flushSubnormals(const Wave *wave, Type type, Lanes *lanes) {
    const double leastNormal = type == F16 ? 0x1p-14 : type == F32 ? 0x1p-126 : 0x1p-1022;
    for (int lane = 0; lane < wave->size; lane++) {
        if (!(fabs(laneValue(lanes, lane, type)) < leastNormal)) continue;
        lanes->rows[LOW_ROW][lane] &= type == F16 ? floatSign >> 16 : type == F32 ? floatSign : 0;
        if (type == F64) lanes->rows[HIGH_ROW][lane] &= floatSign;
    }
}

/* The default mode rounds to nearest and keeps subnormals, as the host does. This serves all the others. */
static void applyInMode(const Wave *wave, const Instruction *instruction, const uint32_t *sources[MAX_SOURCES],
                        Lanes *result) {
    enum { KEEPS_INPUTS = 1, KEEPS_OUTPUTS = 2, SUBNORMALS_SHIFT = 4 };
    static const int directions[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    const Definition *definition = instruction->definition;
    const uint32_t subnormals = wave->mode >> SUBNORMALS_SHIFT;
    Lanes copies[MAX_SOURCES];
    for (int i = 0; i < MAX_SOURCES; i++) {
        const Type type = definition->sources[i];
        if (!isReal(type) || (modeFor(subnormals, type) & KEEPS_INPUTS)) continue;
        memcpy(copies[i].rows, sources[i], (1 + isWide(type)) * sizeof(Row));
        flushSubnormals(wave, type, &copies[i]);
        sources[i] = copies[i].rows[LOW_ROW];
    }
    const int direction =
        isReal(definition->result) ? directions[modeFor(wave->mode, definition->result)] : FE_TONEAREST;
    if (direction != FE_TONEAREST && definition->result == F16)
        stopWave(wave, "FP16 results are supported only when the mode rounds to nearest");
    if (direction != FE_TONEAREST) fesetround(direction);
    applyToLanes(wave, definition->lanes, sources, result);
    if (direction != FE_TONEAREST) fesetround(FE_TONEAREST);
    if (isReal(definition->result) && !(modeFor(subnormals, definition->result) & KEEPS_OUTPUTS))
        flushSubnormals(wave, definition->result, result);
}

static bool inDefaultMode(const Wave *wave) { return (wave->mode & MODE_UNUSUAL) == MODE_SUBNORMALS; }

void noteConversions(Instruction *instruction) {
    for (int i = 0; i < MAX_SOURCES; i++) {
        const Operand *source = &instruction->sources[i];
        if (instruction->definition->sources[i] != NONE && (source->kind != VECTOR || !isPlain(source)))
            instruction->converted |= 1 << i;
    }
}

static inline void fetchSources(const Wave *wave, const Instruction *instruction, const uint32_t *sources[MAX_SOURCES],
                                Lanes spares[MAX_SOURCES]) {
    for (int i = 0; i < MAX_SOURCES; i++) sources[i] = wave->v[instruction->sources[i].first];
    for (unsigned left = instruction->converted; left; left &= left - 1) {
        const int i = __builtin_ctz(left);
        sources[i] = fetchConverted(wave, &instruction->sources[i], instruction->definition->sources[i], &spares[i]);
    }
}

uint64_t computeLanes(const Wave *wave, const Instruction *instruction, Lanes *result) {
    const Definition *definition = instruction->definition;
    uint64_t mask = activeLanes(wave);
    Lanes spares[MAX_SOURCES];
    const uint32_t *sources[MAX_SOURCES];
    fetchSources(wave, instruction, sources, spares);
    if (instruction->dpp) {
        mask = gatherDpp(wave, instruction, &spares[0]);
        sources[0] = spares[0].rows[LOW_ROW];
    }
    if (inDefaultMode(wave)) applyToLanes(wave, definition->lanes, sources, result);
    else applyInMode(wave, instruction, sources, result);
    if (instruction->clamp || instruction->outputScale != 1) scaleAndClamp(wave, instruction, result);
    return mask;
}

/* After s_set_gpr_idx_on, M0 holds an index to add, and says to which operands. */
static Instruction withIndexedRegisters(const Wave *wave, const Instruction *instruction) {
    enum { INDEX_BITS = 0xff, CHOICE_SHIFT = 12, DESTINATION = 3 };
    Instruction indexed = *instruction;
    for (int i = 0; i <= DESTINATION; i++) {
        Operand *operand = i == DESTINATION ? &indexed.results[0] : &indexed.sources[i];
        if (operand->kind != VECTOR || !(wave->s[M0] >> (CHOICE_SHIFT + i) & 1)) continue;
        /* As on a card, an index past the last register is harmless: its result is never used. */
        operand->first = LEAST(operand->first + (wave->s[M0] & INDEX_BITS), VECTOR_REGISTERS - 2);
    }
    return indexed;
}

static void runAsWritten(Wave *wave, const Instruction *instruction) {
    Lanes result;
    const uint64_t mask = computeLanes(wave, instruction, &result);
    commit(wave, &instruction->results[0], instruction->rest, &result, mask);
    if (instruction->definition->variant & WRITES_FLAG)
        writeScalar(wave, &instruction->results[1], lanesWith(wave, result.rows[FLAG_ROW], 1) & mask);
}

__attribute__((noinline)) static void runVector(Wave *wave, const Instruction *instruction) {
    if (!(wave->mode & MODE_GPR_INDEX)) {
        runAsWritten(wave, instruction);
        return;
    }
    const Instruction indexed = withIndexedRegisters(wave, instruction);
    runAsWritten(wave, &indexed);
}

static bool isUsual(const Wave *wave) { return activeLanes(wave) == wave->allLanes && inDefaultMode(wave); }

/* Most instructions have no output modifier. With every lane active, they can write their registers directly. */
static void runDirect(Wave *wave, const Instruction *instruction) {
    if (!isUsual(wave)) {
        runVector(wave, instruction);
        return;
    }
    Lanes spares[MAX_SOURCES];
    const uint32_t *sources[MAX_SOURCES];
    fetchSources(wave, instruction, sources, spares);
    applyToLanes(wave, instruction->definition->lanes, sources, (Lanes *)wave->v[instruction->results[0].first]);
}

/* The same, where every source is a plain register too. */
static inline void runOnRegisters(Wave *wave, const Instruction *instruction) {
    const Operand *sources = instruction->sources;
    Row *v = wave->v;
    if (!isUsual(wave)) runVector(wave, instruction);
    else
        instruction->definition->lanes(v[instruction->results[0].first], v[sources[0].first], v[sources[1].first],
                                       v[sources[2].first], v[sources[3].first], wave->size);
}

static bool canWriteDirectly(const Instruction *instruction) {
    return !instruction->definition->variant && !instruction->dpp && !instruction->results[0].fieldBits &&
           !instruction->clamp && instruction->outputScale == 1;
}

/* RDNA4's scalar unit has floating-point instructions, which mean what the vector ones do. */
static void runForScalar(Wave *wave, const Instruction *instruction) {
    Lanes result;
    computeLanes(wave, instruction, &result);
    writeScalar(wave, &instruction->results[0], result.rows[LOW_ROW][0]);
}

/* Both parts read before either writes. */
static void runDual(Wave *wave, const Instruction *instruction) {
    Lanes results[2];
    uint64_t mask = 0;
    for (int i = 0; i < 2; i++) mask = computeLanes(wave, instruction->parts[i], &results[i]);
    for (int i = 0; i < 2; i++) commit(wave, &instruction->parts[i]->results[0], REST_KEPT, &results[i], mask);
}

static bool overlap(const Operand *a, const Operand *b) {
    return a->kind == b->kind && a->first < b->first + b->count && b->first < a->first + a->count;
}

static bool readsResultOf(const Instruction *reader, const Instruction *writer) {
    for (int i = 0; i < MAX_SOURCES; i++)
        if (overlap(&reader->sources[i], &writer->results[0])) return true;
    return false;
}

/* `control` says which part goes first. */
static void runInTurn(Wave *wave, const Instruction *instruction) {
    for (unsigned i = 0; i < 2; i++) {
        const Instruction *part = instruction->parts[i ^ instruction->control];
        if (part->converted) runDirect(wave, part);
        else runOnRegisters(wave, part);
    }
}

void separateParts(Instruction *instruction) {
    Instruction *const *parts = instruction->parts;
    if (!canWriteDirectly(parts[0]) || !canWriteDirectly(parts[1])) return;
    instruction->control = readsResultOf(parts[1], parts[0]);
    if (!instruction->control || !readsResultOf(parts[0], parts[1])) instruction->run = runInTurn;
}

void joinDual(Instruction *instruction) {
    instruction->run = runDual;
    instruction->definition = instruction->parts[0]->definition;
    for (int i = 0; i < 2; i++) instruction->results[i] = instruction->parts[i]->results[0];
    separateParts(instruction);
}

/* SDWA names a field: BYTE_0 to BYTE_3, WORD_0, WORD_1 or DWORD. */
static void selectField(Operand *operand, const char *name) {
    if (!name || strcmp(name, "DWORD") == 0) return;
    operand->fieldBits = *name == 'B' ? 8 : 16;
    operand->fieldShift = operand->fieldBits * (name[strlen(name) - 1] & 3) % 32;
}

static void selectHighHalf(Operand *operand) { operand->fieldBits = operand->fieldShift = 16; }

/* Takes the sources from the operands at `next` onwards. Returns how many the text gives, or -1 if it has more. */
static int bindSources(Instruction *instruction, Decoding *decoding, int next) {
    Syntax *syntax = &decoding->syntax;
    const int start = next;
    for (int i = 0; i < MAX_SOURCES; i++) {
        const Type type = instruction->definition->sources[i];
        Operand *source = &instruction->sources[i];
        if (type == NONE || type == LANE) continue;
        if (type == SIGNS) *source = (Operand){.kind = CONSTANT, .bits = takeBits(syntax, "neg_lo", 0)};
        else if (type == TRUTH) *source = (Operand){.kind = CONSTANT, .bits = takeNumber(syntax, "bitop3", 0)};
        else if (next < syntax->operandCount) *source = bindConstant(syntax->operands[next++], type);
        else if (type == MASK) *source = (Operand){.kind = SCALAR, .first = VCC, .count = decoding->waveSize / 32};
        else *source = syntax->operands[0];
    }
    selectField(&instruction->sources[0], takeModifier(syntax, "src0_sel"));
    selectField(&instruction->sources[1], takeModifier(syntax, "src1_sel"));
    instruction->dpp = parseDpp(decoding);
    return next == syntax->operandCount ? next - start : -1;
}

/* op_sel chooses the high half of each 16-bit source and, in its last place, of the destination. Returns false for
 * any other use of it. */
static bool selectHalves(Instruction *instruction, Syntax *syntax, int written) {
    int high[MAX_LIST];
    const int length = takeList(syntax, "op_sel", high);
    for (int i = 0; i < length; i++) {
        const bool isResult = i == length - 1 && i >= written;
        if (!high[i]) continue;
        if (!isResult && i >= MAX_SOURCES) return false;
        if (!isNarrow(isResult ? instruction->definition->result : instruction->definition->sources[i])) return false;
        selectHighHalf(isResult ? &instruction->results[0] : &instruction->sources[i]);
    }
    /* A 16-bit type reads only the low half anyway. */
    for (int i = 0; i < MAX_SOURCES; i++) {
        Operand *source = &instruction->sources[i];
        if (isNarrow(instruction->definition->sources[i]) && source->fieldBits == 16 && source->fieldShift == 0)
            source->fieldBits = 0;
    }
    return true;
}

/* A 16-bit result keeps its register's other half, except that CDNA's instructions from before op_sel zero it. */
static void placeNarrowResult(Instruction *instruction, const Decoding *decoding, int written) {
    const char *mnemonic = decoding->syntax.mnemonic;
    const bool hasOpSel = (written > 2 && !strstr(mnemonic, "legacy") && !strstr(mnemonic, "cndmask")) ||
                          strstr(mnemonic, "cvt_pk_") || strstr(mnemonic, "add_i16") || strstr(mnemonic, "sub_i16");
    if (!isRdna(decoding->target) && !hasOpSel) return;
    instruction->results[0].fieldBits = 16;
    instruction->rest = REST_KEPT;
}

bool prepareVector(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    const Definition *definition = instruction->definition;
    const int results = definition->variant & WRITES_FLAG ? 2 : 1;
    if (syntax->operandCount <= results) return false;
    memcpy(instruction->results, syntax->operands, results * sizeof *instruction->results);
    const int written = bindSources(instruction, decoding, results);
    if (written < 0 || !selectHalves(instruction, syntax, written)) return false;

    const int byte = takeNumber(syntax, "byte_sel", 0);
    if (byte) instruction->sources[0].fieldBits = 8, instruction->sources[0].fieldShift = 8 * (byte & 3);
    const char *field = takeModifier(syntax, "dst_sel"), *rest = takeModifier(syntax, "dst_unused");
    selectField(&instruction->results[0], field);
    if (rest)
        instruction->rest = strstr(rest, "PAD") ? REST_ZEROED : strstr(rest, "SEXT") ? REST_SIGN_EXTENDED : REST_KEPT;
    else if (isNarrow(definition->result)) placeNarrowResult(instruction, decoding, written);

    instruction->outputScale = 1;
    if (isReal(definition->result)) {
        instruction->clamp = takeModifier(syntax, "clamp") != NULL;
        instruction->outputScale = (float)takeNumber(syntax, "mul", 1) / (float)takeNumber(syntax, "div", 1);
    }
    noteConversions(instruction);
    if (instruction->results[0].kind != VECTOR) instruction->run = runForScalar;
    else if (!canWriteDirectly(instruction)) instruction->run = runVector;
    else instruction->run = instruction->converted ? runDirect : runOnRegisters;
    if (*syntax->mnemonic == 's') instruction->class = CLASS_SCALAR;
    return true;
}

static void runComparison(Wave *wave, const Instruction *instruction) {
    Lanes relations;
    const uint64_t mask = computeLanes(wave, instruction, &relations);
    const uint64_t holds = lanesWith(wave, relations.rows[LOW_ROW], instruction->control) & mask;
    for (int i = 0; i < 2; i++)
        if (instruction->results[i].kind != ABSENT) writeScalar(wave, &instruction->results[i], holds);
}

/* v_cmpx also writes EXEC, and on RDNA nothing else. */
bool prepareComparison(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    const int results = syntax->operandCount - 2;
    if (results < 0 || results > 1) return false;
    if (results) instruction->results[0] = syntax->operands[0];
    if (g_str_has_prefix(syntax->mnemonic, "v_cmpx"))
        instruction->results[1] = (Operand){.kind = SCALAR, .first = EXEC, .count = decoding->waveSize / 32};
    instruction->control = decoding->condition;
    instruction->outputScale = 1;
    instruction->run = runComparison;
    if (!selectHalves(instruction, syntax, bindSources(instruction, decoding, results))) return false;
    noteConversions(instruction);
    return true;
}
