/* Program control: branches, calls, barriers, waits, messages, clocks and the hardware registers. */
#include <time.h>

#include "machine/hostcall.h"
#include "machine/workgroup.h"
#include "operands.h"

static uint64_t imageOf(const Wave *wave) { return (uintptr_t)wave->workgroup->dispatch->kernel->object->image; }

/* Only going backward can make a loop, so that is where a wave gives the others their turn. */
static void jump(Wave *wave, uint64_t target) {
    if (target < wave->pc && --wave->branchesLeft <= 0) wave->state = YIELDED;
    wave->pc = target;
}

static void branch(Wave *wave, const Instruction *instruction) {
    jump(wave, wave->pc + 4 * (int64_t)(int16_t)instruction->control);
}

#define BRANCH_IF(name, condition)                                                                                     \
    static void name(Wave *wave, const Instruction *instruction) {                                                     \
        if (condition) branch(wave, instruction);                                                                      \
    }
BRANCH_IF(branchIfNotScc, !wave->s[SCC])
BRANCH_IF(branchIfScc, wave->s[SCC])
BRANCH_IF(branchIfNoVcc, !(scalarPair(wave, VCC) & wave->allLanes))
BRANCH_IF(branchIfVcc, scalarPair(wave, VCC) & wave->allLanes)
BRANCH_IF(branchIfNoExec, !activeLanes(wave))
BRANCH_IF(branchIfExec, activeLanes(wave))

static void getPc(Wave *wave, const Instruction *instruction) {
    writeScalar(wave, &instruction->results[0], imageOf(wave) + wave->pc);
}

static void setPc(Wave *wave, const Instruction *instruction) {
    jump(wave, readScalar(wave, &instruction->sources[0]) - imageOf(wave));
}

static void swapPc(Wave *wave, const Instruction *instruction) {
    const uint64_t target = readScalar(wave, &instruction->sources[0]) - imageOf(wave);
    getPc(wave, instruction);
    jump(wave, target);
}

static void end(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    endWave(wave);
}

static void trap(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    stopWave(wave, "the kernel trapped");
}

static void sleepAWhile(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    wave->state = YIELDED;
    wave->slept = true;
}

static void signalBarrier(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    arriveAtBarrier(wave);
}

static void waitAtBarrier(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    wave->state = AT_BARRIER;
}

static void barrier(Wave *wave, const Instruction *instruction) {
    signalBarrier(wave, instruction);
    waitAtBarrier(wave, instruction);
}

/* CDNA2's barrier between workgroups. The source is one less than the number that meet. The wave runs the instruction
 * again until they all have. */
static void gridBarrier(Wave *wave, const Instruction *instruction) {
    _Atomic uint64_t *arrivals = &wave->workgroup->dispatch->gridBarrierArrivals;
    const int lane = activeLanes(wave) ? __builtin_ctzll(activeLanes(wave)) : 0;
    const uint64_t members = (uint64_t)wave->v[instruction->sources[0].first][lane] + 1;
    if (!wave->gridBarrierAwaited) wave->gridBarrierAwaited = (atomic_fetch_add(arrivals, 1) / members + 1) * members;
    if (*arrivals >= wave->gridBarrierAwaited) {
        wave->gridBarrierAwaited = 0;
        return;
    }
    wave->pc = wave->current;
    sleepAWhile(wave, instruction);
}

static void waitForLdsAndScalar(Wave *wave, unsigned outstanding) {
    waitUntil(&wave->waits, COUNTER_LDS, outstanding);
    if (outstanding == 0) waitUntil(&wave->waits, COUNTER_SCALAR, 0);
}

static void waitForCounts(Wave *wave, const Instruction *instruction) {
    const uint32_t counts = instruction->control;
    const bool rdna = isRdna(targetOf(wave));
    waitUntil(&wave->waits, COUNTER_MEMORY, rdna ? counts >> 10 : (counts & 0xf) | counts >> 14 << 4);
    waitForLdsAndScalar(wave, rdna ? counts >> 4 & 0x3f : counts >> 8 & 0xf);
}

enum { COUNT_BITS = 0x3f };

static void waitForLoads(Wave *wave, const Instruction *instruction) {
    waitUntil(&wave->waits, COUNTER_MEMORY, instruction->control & COUNT_BITS);
}

static void waitForLds(Wave *wave, const Instruction *instruction) {
    waitUntil(&wave->waits, COUNTER_LDS, instruction->control & COUNT_BITS);
}

static void waitForLoadsAndLds(Wave *wave, const Instruction *instruction) {
    waitUntil(&wave->waits, COUNTER_MEMORY, instruction->control >> 8 & COUNT_BITS);
    waitForLds(wave, instruction);
}

static void waitForScalar(Wave *wave, const Instruction *instruction) {
    if ((instruction->control & COUNT_BITS) == 0) waitUntil(&wave->waits, COUNTER_SCALAR, 0);
}

static void waitForLgkm(Wave *wave, const Instruction *instruction) {
    waitForLdsAndScalar(wave, instruction->control & COUNT_BITS);
}

static void waitForAll(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    clearWaits(&wave->waits);
}

/* For hints to the hardware's scheduler, and waits for what has always happened here. */
static void doNothing(Wave *wave, const Instruction *instruction) { (void)wave, (void)instruction; }

/* There is no cache to write back or to invalidate, but the host's cores must agree on the order. The variant says
 * whether the instruction takes a place among the loads. */
static void fence(Wave *wave, const Instruction *instruction) {
    atomic_thread_fence(memory_order_seq_cst);
    if (instruction->definition->variant) issue(wave, COUNTER_MEMORY, instruction, false);
}

/* The host's time, in ticks of a clock of this rate. */
static uint64_t ticks(uint64_t kilohertz) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * kilohertz * 1000 + (uint64_t)now.tv_nsec * kilohertz / 1000000;
}

static void answerLater(Wave *wave, const Instruction *instruction, uint64_t value) {
    writeScalar(wave, &instruction->results[0], value);
    issue(wave, COUNTER_SCALAR, instruction, true);
}

static void readCycles(Wave *wave, const Instruction *instruction) {
    answerLater(wave, instruction, ticks(targetOf(wave)->clockKilohertz));
}

static void readRealTime(Wave *wave, const Instruction *instruction) {
    answerLater(wave, instruction, ticks(WALL_CLOCK_KILOHERTZ));
}

enum { MESSAGE_INTERRUPT = 1, MESSAGE_DEALLOCATE_VGPRS = 3, MESSAGE_GET_REAL_TIME = 131 };

static void sendMessage(Wave *wave, const Instruction *instruction) {
    if (instruction->control == MESSAGE_INTERRUPT) serveHostcalls(wave);
    else if (instruction->control != MESSAGE_DEALLOCATE_VGPRS || !isRdna(targetOf(wave)))
        stopWave(wave, "this message is not supported");
}

static void askMessage(Wave *wave, const Instruction *instruction) {
    if ((instruction->control & 0xff) != MESSAGE_GET_REAL_TIME) stopWave(wave, "this message is not supported");
    readRealTime(wave, instruction);
}

enum { REGISTER_MODE = 1, REGISTER_MEMORY_BASES = 15, REGISTER_CYCLES = 29, REGISTER_CYCLES_HIGH = 30 };
enum { REGISTER_HARDWARE_ID = 4, REGISTER_XCC_ID = 20, REGISTER_HARDWARE_ID1 = 23, REGISTER_HARDWARE_ID2 = 24 };

static uint32_t hardwareRegister(const Wave *wave, unsigned number) {
    enum { RDNA3_CYCLE_BITS = 20 };
    const Target *target = targetOf(wave);
    switch (number) {
    case REGISTER_MODE: return wave->mode;
    case REGISTER_MEMORY_BASES: return SHARED_APERTURE | PRIVATE_APERTURE >> 16;
    case REGISTER_CYCLES:
        return ticks(target->clockKilohertz) & lowBits(target->generation == RDNA3 ? RDNA3_CYCLE_BITS : 32);
    case REGISTER_CYCLES_HIGH: return ticks(target->clockKilohertz) >> 32;
    case REGISTER_HARDWARE_ID:
    case REGISTER_XCC_ID:
    case REGISTER_HARDWARE_ID1:
    case REGISTER_HARDWARE_ID2: return 0; /* every wave is on the first compute unit */
    default: stopWave(wave, "this hardware register is not supported");
    }
}

/* The immediate names a register, and a field of it by its offset and its width less one. */
static unsigned registerNumber(uint32_t immediate) { return immediate & 0x3f; }
static unsigned fieldOffset(uint32_t immediate) { return immediate >> 6 & 0x1f; }
static uint32_t fieldMask(uint32_t immediate) {
    return (uint32_t)(lowBits((immediate >> 11) + 1) << fieldOffset(immediate));
}

static void getRegister(Wave *wave, const Instruction *instruction) {
    const uint32_t field =
        hardwareRegister(wave, registerNumber(instruction->control)) & fieldMask(instruction->control);
    writeScalar(wave, &instruction->results[0], field >> fieldOffset(instruction->control));
}

static void setMode(Wave *wave, uint32_t mask, uint32_t bits) { wave->mode = (wave->mode & ~mask) | (bits & mask); }

static void setRegister(Wave *wave, const Instruction *instruction) {
    enum { MODE_FP16_OVERFLOW = 1 << 23 }; /* which makes overflows saturate */
    if (registerNumber(instruction->control) != REGISTER_MODE)
        stopWave(wave, "this hardware register is not supported");
    const uint32_t value = (uint32_t)readScalar(wave, &instruction->sources[0]);
    setMode(wave, fieldMask(instruction->control), value << fieldOffset(instruction->control));
    if (wave->mode & MODE_FP16_OVERFLOW) stopWave(wave, "the mode FP16_OVFL is not supported");
}

static void setRounding(Wave *wave, const Instruction *instruction) {
    setMode(wave, MODE_ROUNDING, instruction->control);
}

static void setSubnormals(Wave *wave, const Instruction *instruction) {
    setMode(wave, MODE_SUBNORMALS, instruction->control << 4);
}

/* M0 takes the index in its low byte, and in bits 12 to 15 the operands to which it applies. */
static void startIndexing(Wave *wave, const Instruction *instruction) {
    const uint32_t index = readScalar(wave, &instruction->sources[0]) & 0xff,
                   operands = instruction->control >> 8 & 0xf;
    wave->s[M0] = (wave->s[M0] & ~0xf0ffu) | operands << 12 | index;
    wave->mode |= MODE_GPR_INDEX;
}

static void stopIndexing(Wave *wave, const Instruction *instruction) {
    (void)instruction;
    wave->mode &= ~(uint32_t)MODE_GPR_INDEX;
}

static bool prepareControl(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    int next = 0;
    if (instruction->definition->result != NONE && syntax->operandCount > 0)
        instruction->results[0] = syntax->operands[next++];
    if (next < syntax->operandCount) instruction->sources[0] = bindConstant(syntax->operands[next], U32);
    takeAllModifiers(syntax);
    instruction->control = decoding->immediate;
    instruction->run = instruction->definition->run;
    return true;
}

#define CONTROL(name, class, function)                                                                                 \
    { name, CLASS_##class, prepareControl, .run = (function) }
#define ANSWER(name, class, function)                                                                                  \
    { name, CLASS_##class, prepareControl, U64, .run = (function) }
#define FENCE(name, counted)                                                                                           \
    { name, CLASS_WAIT, prepareControl, .variant = (counted), .run = fence }

static const Definition definitions[] = {
    CONTROL("s_branch", BRANCH, branch),
    CONTROL("s_cbranch_scc0", BRANCH, branchIfNotScc),
    CONTROL("s_cbranch_scc1", BRANCH, branchIfScc),
    CONTROL("s_cbranch_vccz", BRANCH, branchIfNoVcc),
    CONTROL("s_cbranch_vccnz", BRANCH, branchIfVcc),
    CONTROL("s_cbranch_execz", BRANCH, branchIfNoExec),
    CONTROL("s_cbranch_execnz", BRANCH, branchIfExec),
    ANSWER("s_getpc_b64", SCALAR, getPc),
    CONTROL("s_setpc_b64", BRANCH, setPc),
    ANSWER("s_swappc_b64", BRANCH, swapPc),
    CONTROL("s_endpgm", BRANCH, end),
    CONTROL("s_trap", BRANCH, trap),

    CONTROL("s_barrier", WAIT, barrier),
    CONTROL("s_barrier_signal", WAIT, signalBarrier),
    CONTROL("s_barrier_wait", WAIT, waitAtBarrier),
    CONTROL("ds_gws_barrier", WAIT, gridBarrier),
    CONTROL("s_sleep", WAIT, sleepAWhile),
    CONTROL("s_waitcnt", WAIT, waitForCounts),
    CONTROL("s_waitcnt_lgkmcnt", WAIT, waitForLgkm),
    CONTROL("s_wait_loadcnt", WAIT, waitForLoads),
    CONTROL("s_wait_dscnt", WAIT, waitForLds),
    CONTROL("s_wait_loadcnt_dscnt", WAIT, waitForLoadsAndLds),
    CONTROL("s_wait_kmcnt", WAIT, waitForScalar),
    CONTROL("s_wait_idle", WAIT, waitForAll),
    CONTROL("s_nop", WAIT, doNothing),
    FENCE("buffer_wbl2", true),
    FENCE("buffer_gl0_inv", false),

    ANSWER("s_memtime", SCALAR, readCycles),
    ANSWER("s_memrealtime", SCALAR, readRealTime),
    CONTROL("s_sendmsg", SCALAR, sendMessage),
    ANSWER("s_sendmsg_rtn_b64", SCALAR, askMessage),
    ANSWER("s_getreg_b32", SCALAR, getRegister),
    CONTROL("s_setreg_b32", SCALAR, setRegister),
    CONTROL("s_round_mode", SCALAR, setRounding),
    CONTROL("s_denorm_mode", SCALAR, setSubnormals),
    CONTROL("s_set_gpr_idx_on", SCALAR, startIndexing),
    CONTROL("s_set_gpr_idx_off", SCALAR, stopIndexing),
};

FAMILY(controlFamily, definitions);
