#include "addresses.h"

#include "machine/allocations.h"
#include "machine/counts.h"

static const char *verb(bool writes) { return writes ? "writes" : "reads"; }

static bool contains(Extent extent, uint64_t address, size_t bytes) {
    return address - extent.start < extent.bytes && bytes <= extent.bytes - (address - extent.start);
}

/* The allocation that holds the first byte; it has no bytes if there is none. */
static Extent extentAt(Workgroup *workgroup, uint64_t address) {
    const uint64_t removed = allocationsRemoved;
    if (workgroup->knownSince != removed) memset(workgroup->known, 0, sizeof workgroup->known);
    workgroup->knownSince = removed;
    for (int i = 0; i < KNOWN_EXTENTS; i++)
        if (contains(workgroup->known[i], address, 1)) return workgroup->known[i];
    return workgroup->known[workgroup->nextKnown++ % KNOWN_EXTENTS] = findAllocation(address);
}

/* NOLINTNEXTLINE(performance-no-int-to-ptr) */
static char *hostPointer(uint64_t address) { return (char *)(uintptr_t)address; }

static char *locateInMemory(const Wave *wave, unsigned lane, uint64_t address, unsigned bytes, bool writes) {
    if (contains(extentAt(wave->workgroup, address), address, bytes)) return hostPointer(address);
    stopWave(wave, "lane %u %s %u bytes at %#zx, %s", lane, verb(writes), bytes, (size_t)address,
             describeStray(address));
}

char *locateInLds(const Wave *wave, unsigned lane, uint64_t address, unsigned bytes, bool writes) {
    const uint32_t size = wave->workgroup->dispatch->ldsBytes;
    if (address + bytes <= size) return wave->workgroup->lds + address;
    stopWave(wave, "lane %u %s %u bytes at offset %d of LDS, of which the workgroup has %u bytes", lane, verb(writes),
             bytes, (int)address, size);
}

static char *locateInScratch(const Wave *wave, unsigned lane, uint32_t address, unsigned bytes, bool writes) {
    const uint32_t size = wave->workgroup->dispatch->scratchBytes;
    if ((uint64_t)address + bytes <= size) return wave->scratch + (size_t)lane * size + address;
    stopWave(wave, "lane %u %s %u bytes at offset %d of its stack, which has %u bytes (see hipLimitStackSize)", lane,
             verb(writes), bytes, (int)address, size);
}

size_t locateScalar(Wave *wave, uint64_t address, size_t bytes) {
    const Extent extent = extentAt(wave->workgroup, address);
    if (extent.bytes == 0)
        stopWave(wave, "the wave reads %zu bytes at %#zx, %s", bytes, (size_t)address, describeStray(address));
    return LEAST(bytes, extent.start + extent.bytes - address);
}

static const Row zeros;

static const uint32_t *addressRow(const Wave *wave, const Instruction *instruction, unsigned word) {
    const Operand *address = &instruction->sources[ADDRESS];
    return word < address->count ? wave->v[address->first + word] : zeros;
}

/* Usually every lane is in one allocation, and then one pass over them all shows it. */
static bool locateTogether(const Wave *wave, const uint64_t addresses[MAX_LANES], Extent extent, unsigned bytes,
                           uint64_t shift, Access *restrict access) {
    if (extent.bytes < bytes) return false;
    uint64_t strays = 0;
    for (int base = 0; base < wave->size; base += HALF_WAVE) {
        uint32_t half = 0;
        for (int lane = 0; lane < HALF_WAVE; lane++) {
            half |= laneBits[lane] & -(uint32_t)(addresses[base + lane] - extent.start > extent.bytes - bytes);
            access->places[base + lane] = hostPointer(addresses[base + lane] + shift);
        }
        strays |= (uint64_t)half << base;
    }
    return !(strays & access->lanes);
}

/* A flat address may also stand for LDS or scratch. */
static void locateGlobal(Wave *wave, const Instruction *instruction, int32_t offset, unsigned bytes, bool writes,
                         Access *access) {
    const uint32_t *low = addressRow(wave, instruction, 0), *high = addressRow(wave, instruction, 1);
    const uint64_t base = readScalar(wave, &instruction->sources[BASE]) + (int64_t)offset;
    uint64_t addresses[MAX_LANES];
    for (int lane = 0; lane < MAX_LANES; lane++) addresses[lane] = base + readU64(low[lane], high[lane]);
    const uint64_t first = addresses[__builtin_ctzll(access->lanes)];
    const bool isFlat = instruction->space == SPACE_FLAT;
    if (first >> 32 < SHARED_APERTURE &&
        locateTogether(wave, addresses, extentAt(wave->workgroup, first), bytes, 0, access))
        return;
    EACH_LANE (lane, access->lanes) {
        const uint64_t address = addresses[lane], aperture = isFlat ? address >> 32 : 0;
        if (aperture == SHARED_APERTURE)
            access->places[lane] = locateInLds(wave, lane, (uint32_t)address, bytes, writes);
        else if (aperture == PRIVATE_APERTURE)
            access->places[lane] = locateInScratch(wave, lane, address, bytes, writes);
        else access->places[lane] = locateInMemory(wave, lane, address, bytes, writes);
    }
}

/* The sum wraps at 32 bits, so a negative address with a larger offset is in range. */
static void locateLds(Wave *wave, const Instruction *instruction, int32_t offset, unsigned bytes, bool writes,
                      Access *restrict access) {
    const uint32_t *restrict row = addressRow(wave, instruction, 0);
    char *lds = wave->workgroup->lds;
    uint32_t highest = 0;
    for (int base = 0; base < wave->size; base += HALF_WAVE) {
        const uint32_t half = (uint32_t)(access->lanes >> base);
        for (int lane = 0; lane < HALF_WAVE; lane++) {
            const uint32_t address = (row[base + lane] + offset) & -(uint32_t)((half & laneBits[lane]) != 0);
            highest = MOST(highest, address);
            access->places[base + lane] = lds + address;
        }
    }
    if ((uint64_t)highest + bytes <= wave->workgroup->dispatch->ldsBytes) return;
    EACH_LANE (lane, access->lanes) locateInLds(wave, lane, row[lane] + offset, bytes, writes);
}

static void locateScratch(Wave *wave, const Instruction *instruction, uint32_t offset, unsigned bytes, bool writes,
                          Access *access) {
    const uint32_t *row = addressRow(wave, instruction, 0);
    EACH_LANE (lane, access->lanes)
        access->places[lane] = locateInScratch(wave, lane, row[lane] + offset, bytes, writes);
}

/* A descriptor has a 48-bit base, a stride, and a number of records, past which a load gives zero and a store is
 * dropped. One that adds the lane's number is CDNA2's scratch, whose base and scalar offset count a wave's bytes. */
static void locateBuffer(Wave *wave, const Instruction *instruction, int32_t offset, unsigned bytes, bool writes,
                         Access *access) {
    enum { ADDS_LANE = 1 << 23, SWIZZLE_SHIFT = 30, STRIDE_BITS = 0x3fff };
    const uint32_t *descriptor = &wave->s[instruction->sources[BASE].first];
    const uint32_t scalarOffset = (uint32_t)readScalar(wave, &instruction->sources[OTHER]);
    const uint64_t base = readU64(descriptor[0], descriptor[1] & 0xffff) + scalarOffset;
    if (descriptor[3] & ADDS_LANE) {
        locateScratch(wave, instruction, (uint32_t)base / wave->size + offset, bytes, writes, access);
        return;
    }
    if (descriptor[1] >> SWIZZLE_SHIFT) stopWave(wave, "swizzled buffers are not supported");
    const bool hasIndex = instruction->control & BUFFER_HAS_INDEX;
    const uint32_t *indices = hasIndex ? addressRow(wave, instruction, 0) : zeros;
    const uint32_t *offsets =
        instruction->control & BUFFER_HAS_OFFSET ? addressRow(wave, instruction, hasIndex) : zeros;
    const uint64_t stride = descriptor[1] >> 16 & STRIDE_BITS, records = descriptor[2];
    EACH_LANE (lane, access->lanes) {
        const uint64_t within = (uint32_t)(offsets[lane] + offset);
        const bool inRange = hasIndex && stride ? indices[lane] < records : within + scalarOffset + bytes <= records;
        if (inRange)
            access->places[lane] = locateInMemory(wave, lane, base + indices[lane] * stride + within, bytes, writes);
        else access->lanes &= ~(1ULL << lane);
    }
}

void locate(Wave *wave, const Instruction *instruction, int32_t offset, unsigned bytes, bool writes, Access *access) {
    access->lanes = activeLanes(wave);
    if (!access->lanes) return;
    switch (instruction->space) {
    case SPACE_LDS: locateLds(wave, instruction, offset, bytes, writes, access); break;
    case SPACE_BUFFER: locateBuffer(wave, instruction, offset, bytes, writes, access); break;
    case SPACE_SCRATCH:
        locateScratch(wave, instruction, (uint32_t)readScalar(wave, &instruction->sources[BASE]) + offset, bytes,
                      writes, access);
        break;
    default: locateGlobal(wave, instruction, offset, bytes, writes, access);
    }
    if (wave->workgroup->counts) countAccess(wave, access->places, access->lanes, bytes, writes);
}

/* These choose among caches, which there are none of here. */
static const char *const cacheModifiers[] = {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"};

/* A buffer instruction is "data, address, descriptor, offset", whose data is also its result. Any other is
 * "result, address, data..., base", less the parts that it lacks. */
bool bindAddress(Instruction *instruction, Decoding *decoding, bool hasResult, int dataCount) {
    Syntax *syntax = &decoding->syntax;
    const Operand *next = syntax->operands;
    Operand *sources = instruction->sources;
    const Space space = instruction->space = decoding->space;
    instruction->class = space == SPACE_LDS ? CLASS_LDS : CLASS_MEMORY;
    instruction->offsets[0] = takeNumber(syntax, "offset", 0);
    for (size_t i = 0; i < G_N_ELEMENTS(cacheModifiers); i++) takeModifier(syntax, cacheModifiers[i]);

    if (space == SPACE_BUFFER) {
        if (syntax->operandCount != 3 + (hasResult || dataCount)) return false;
        if (hasResult) instruction->results[0] = *next;
        if (dataCount) sources[DATA] = *next;
        next += hasResult || dataCount;
        sources[ADDRESS] = next[0];
        sources[BASE] = next[1];
        sources[OTHER] = bindConstant(next[2], U32);
        if (takeModifier(syntax, "idxen")) instruction->control |= BUFFER_HAS_INDEX;
        if (takeModifier(syntax, "offen")) instruction->control |= BUFFER_HAS_OFFSET;
        return true;
    }
    const bool hasBase = space == SPACE_GLOBAL || space == SPACE_SCRATCH;
    if (syntax->operandCount != hasResult + 1 + dataCount + hasBase) return false;
    if (hasResult) instruction->results[0] = *next++;
    sources[ADDRESS] = *next++;
    if (dataCount > 0) sources[DATA] = *next++;
    if (dataCount > 1) sources[OTHER] = *next++;
    if (hasBase) sources[BASE] = *next;
    return true;
}

/* A flat access counts as both kinds, since the wave does not know which it was. RDNA counts its stores apart. A load
 * into half of a register is not followed, because the other half may rightly be read meanwhile. */
void issueAccess(Wave *wave, const Instruction *instruction, bool returns) {
    const bool fills = returns && instruction->results[0].fieldBits == 0;
    if (instruction->space == SPACE_LDS || instruction->space == SPACE_FLAT)
        issue(wave, COUNTER_LDS, instruction, fills && instruction->space == SPACE_LDS);
    if (instruction->space != SPACE_LDS && (returns || !isRdna(targetOf(wave))))
        issue(wave, COUNTER_MEMORY, instruction, fills);
}
