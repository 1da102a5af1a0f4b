/* Copies and fills. Each is a box of rows, checked against the allocations that it touches. */
#include "copy.h"

#include <stdatomic.h>
#include <string.h>

#include "graph/capture.h"
#include "regions.h"
#include "runtime/devices.h"
#include "runtime/enqueue.h"
#include "runtime/observer.h"
#include "runtime/queue.h"
#include "scheduler/fault.h"
#include "variables.h"

/* CUDA stages a copy from pageable memory of up to this many bytes, and returns at once. */
enum { MOST_STAGED_BYTES = 64 << 10 };

typedef struct {
    char *start;
    size_t rowPitch, slicePitch;
} Rows;

typedef struct {
    Rows to, from; /* a fill has no source */
    ambiExtent extent;
    uint32_t fill; /* repeats along a row */
    bool isStaged; /* the source's rows follow this struct */
} Transfer;

typedef enum { PAGEABLE, PINNED, MANAGED, ON_DEVICE } Side;

/* When a call returns, by the rules of CUDA's "API synchronization behavior". */
typedef enum {
    AT_ONCE,
    MAYBE_EARLY,    /* a GPU returns at once. Here it waits a little, so that what is lucky on a GPU is lucky too */
    SOURCE_IS_READ, /* the destination may be unwritten yet */
    WHEN_DONE,
} Return;

typedef struct {
    const char *name;
    ambiStream_t stream;
    bool isSynchronous;
} Call;

#define SYNCHRONOUS ((Call){__func__, NULL, true})
#define IN_STREAM(stream) ((Call){__func__, stream, false})

static char *rowAt(Rows rows, size_t row, size_t slice) {
    return rows.start + slice * rows.slicePitch + row * rows.rowPitch;
}

static uint32_t repeatByte(unsigned value) { return (value & 0xff) * 0x01010101u; }

static void fillRow(char *row, uint32_t pattern, size_t bytes) {
    if (pattern == repeatByte(pattern)) memset(row, (int)(pattern & 0xff), bytes);
    else
        for (size_t i = 0; i < bytes; i++) row[i] = ((const char *)&pattern)[i % sizeof pattern];
}

static void runTransfer(void *data, ambiPlace place) {
    (void)place;
    Transfer *transfer = data;
    if (transfer->isStaged) transfer->from.start = (char *)(transfer + 1);
    for (size_t slice = 0; slice < transfer->extent.depth && !ambiHasFaulted(); slice++) {
        for (size_t row = 0; row < transfer->extent.height; row++) {
            char *to = rowAt(transfer->to, row, slice);
            const char *from = transfer->from.start ? rowAt(transfer->from, row, slice) : NULL;
            AMBI_TELL(ambiRuntimeChecker, transfers(to, from, transfer->extent.width));
            if (from) memmove(to, from, transfer->extent.width);
            else fillRow(to, transfer->fill, transfer->extent.width);
        }
    }
}

/* A program has a variable's device address only from a symbol call, or from a kernel. */
static atomic_bool hasNamedSymbol;

static void warnIfHostsStatic(const char *call, const char *side, const void *address) {
    static atomic_flag hasWarned = ATOMIC_FLAG_INIT;
    if (hasNamedSymbol || ambiIsRecorded(address) || atomic_flag_test_and_set(&hasWarned)) return;
    fprintf(stderr,
            "ambi: %s: the %s, %p, is a static variable and is taken for device memory. A GPU refuses one of the "
            "host's. Compile its file with ambicc, which tells them apart.\n",
            call, side, address);
}

static ambiError_t checkSide(const char *call, const char *side, Rows rows, ambiExtent extent, bool onDevice) {
    if (!rows.start) return ambiFail(ambiErrorInvalidValue, "%s: the %s is NULL", call, side);
    const ambiRegion region = ambiFindRegion(rows.start);
    if (region.type == ambiMemoryTypeUnregistered) {
        if (!onDevice) return ambiSuccess;
        if (!ambiMayBeVariable(rows.start))
            return ambiFail(ambiErrorInvalidValue, "%s: the %s, %p, is not device memory", call, side,
                            (void *)rows.start);
        warnIfHostsStatic(call, side, rows.start);
        return ambiSuccess;
    }
    const size_t room =
        ambiIsMapping(region) ? ambiRoomAt(rows.start) : (size_t)(region.start + region.bytes - rows.start);
    size_t rowBytes, sliceBytes;
    if (__builtin_mul_overflow(extent.height - 1, rows.rowPitch, &rowBytes) ||
        __builtin_mul_overflow(extent.depth - 1, rows.slicePitch, &sliceBytes) || extent.width > room ||
        rowBytes > room - extent.width || sliceBytes > room - extent.width - rowBytes)
        return ambiFail(ambiErrorInvalidValue, "%s: it overruns the %s, whose allocation has %zu bytes left", call,
                        side, room);
    return ambiSuccess;
}

static Side sideOf(Rows rows, bool isSaidOnDevice) {
    switch (ambiFindRegion(rows.start).type) {
    case ambiMemoryTypeHost: return PINNED;
    case ambiMemoryTypeManaged: return MANAGED;
    case ambiMemoryTypeDevice: return ON_DEVICE;
    default: return isSaidOnDevice ? ON_DEVICE : PAGEABLE;
    }
}

static Return whenCopyReturns(Call call, Side to, Side from) {
    const bool isWithinHost = to <= PINNED && from <= PINNED;
    if (to == PAGEABLE || isWithinHost) return WHEN_DONE;
    if (from == PAGEABLE) return call.isSynchronous && to == MANAGED ? WHEN_DONE : SOURCE_IS_READ;
    if (!call.isSynchronous) return AT_ONCE;
    return to == ON_DEVICE && from == ON_DEVICE ? MAYBE_EARLY : WHEN_DONE;
}

static bool isEmpty(ambiExtent extent) { return !extent.width || !extent.height || !extent.depth; }

static ambiError_t submit(Call call, const Transfer *transfer, size_t bytes, Return when) {
    const ambiGraphNodeType type = transfer->from.start ? ambiGraphNodeTypeMemcpy : ambiGraphNodeTypeMemset;
    const bool isBehindOthers = when == MAYBE_EARLY && !ambiIsIdleQueue(call.stream);
    if (call.isSynchronous && when == SOURCE_IS_READ) {
        AMBI_TRY(ambiRefuseInCapture(call.name, call.stream));
        AMBI_TRY(ambiDrainQueue(call.name, call.stream, true));
    }
    ambiPlace place;
    AMBI_TRY(ambiEnqueue(call.name, call.stream, (ambiWork){type, runTransfer, transfer, .bytes = bytes}, &place));
    if (when == AT_ONCE) return ambiSuccess;
    if (when == WHEN_DONE) ambiAwait(place);
    else if (isBehindOthers) ambiAwaitBriefly(place);
    else ambiAwaitUnseen(place);
    return ambiReportFault(call.name);
}

static bool isSmall(ambiExtent extent) {
    return extent.width <= MOST_STAGED_BYTES && extent.height <= MOST_STAGED_BYTES &&
           extent.depth <= MOST_STAGED_BYTES && extent.width * extent.height * extent.depth <= MOST_STAGED_BYTES;
}

static ambiError_t submitStaged(Call call, Transfer transfer) {
    const ambiExtent extent = transfer.extent;
    const size_t bytes = sizeof transfer + extent.width * extent.height * extent.depth;
    Transfer *staged = malloc(bytes);
    if (!staged) return ambiRecordFailure(ambiErrorMemoryAllocation, call.name);
    *staged = transfer;
    staged->from = (Rows){(char *)(staged + 1), extent.width, extent.width * extent.height};
    staged->isStaged = true;
    for (size_t slice = 0; slice < extent.depth; slice++)
        for (size_t row = 0; row < extent.height; row++)
            memcpy(rowAt(staged->from, row, slice), rowAt(transfer.from, row, slice), extent.width);
    const ambiError_t status = submit(call, staged, bytes, AT_ONCE);
    free(staged);
    return status;
}

/* A synchronous copy is ordered with the null stream of each device whose memory it uses. */
static bool isAnothersMemory(Rows rows, int *owner) {
    const ambiRegion region = ambiFindRegion(rows.start);
    *owner = region.device;
    return region.type == ambiMemoryTypeDevice && region.device != ambiCurrentDevice();
}

static ambiError_t copyBox(Call call, Rows to, Rows from, ambiExtent extent, ambiMemcpyKind kind) {
    if (kind > ambiMemcpyDefault) return ambiRecordFailure(ambiErrorInvalidMemcpyDirection, call.name);
    if (isEmpty(extent)) return ambiSuccess;
    if (extent.width > to.rowPitch || extent.width > from.rowPitch)
        return ambiFail(ambiErrorInvalidPitchValue,
                        "%s: rows of %zu bytes exceed a pitch; the destination's is %zu, and the source's %zu",
                        call.name, extent.width, to.rowPitch, from.rowPitch);
    AMBI_TRY(ambiCheckStreamsCapture(call.name, call.stream));
    const bool toDevice = kind == ambiMemcpyHostToDevice || kind == ambiMemcpyDeviceToDevice;
    const bool fromDevice = kind == ambiMemcpyDeviceToHost || kind == ambiMemcpyDeviceToDevice;
    AMBI_TRY(checkSide(call.name, "destination", to, extent, toDevice));
    AMBI_TRY(checkSide(call.name, "source", from, extent, fromDevice));
    const Transfer transfer = {to, from, .extent = extent};
    Return when = whenCopyReturns(call, sideOf(to, toDevice), sideOf(from, fromDevice));
    if (when == SOURCE_IS_READ && kind == ambiMemcpyDefault && ambiMayBeVariable(from.start))
        when = WHEN_DONE; /* it may be a device's */
    if (when == SOURCE_IS_READ && !call.isSynchronous && isSmall(extent) && !ambiIsCaptured(call.stream))
        return submitStaged(call, transfer);
    for (int side = 0, owner; side < 2 && call.isSynchronous && ambiDeviceTotal() > 1; side++) {
        if (!isAnothersMemory(side ? to : from, &owner)) continue;
        AMBI_TRY(ambiDrainQueue(call.name, ambiNullStreamOf(owner), true));
        when = WHEN_DONE;
    }
    return submit(call, &transfer, sizeof transfer, when);
}

static Rows plane(const void *start, size_t pitch) { return (Rows){(char *)start, pitch, 0}; }

static ambiError_t copyBytes(Call call, const void *to, const void *from, size_t bytes, ambiMemcpyKind kind) {
    return copyBox(call, plane(to, bytes), plane(from, bytes), make_ambiExtent(bytes, 1, 1), kind);
}

ambiError_t ambiMemcpy(void *to, const void *from, size_t bytes, ambiMemcpyKind kind) {
    return copyBytes(SYNCHRONOUS, to, from, bytes, kind);
}

ambiError_t ambiMemcpyAsync(void *to, const void *from, size_t bytes, ambiMemcpyKind kind, ambiStream_t stream) {
    return copyBytes(IN_STREAM(stream), to, from, bytes, kind);
}

ambiError_t ambiMemcpy2D(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
                         ambiMemcpyKind kind) {
    return copyBox(SYNCHRONOUS, plane(to, toPitch), plane(from, fromPitch), make_ambiExtent(width, height, 1), kind);
}

ambiError_t ambiMemcpy2DAsync(void *to, size_t toPitch, const void *from, size_t fromPitch, size_t width, size_t height,
                              ambiMemcpyKind kind, ambiStream_t stream) {
    return copyBox(IN_STREAM(stream), plane(to, toPitch), plane(from, fromPitch), make_ambiExtent(width, height, 1),
                   kind);
}

static Rows volume(ambiPitchedPtr pitched, ambiPos corner) {
    Rows rows = {pitched.ptr, pitched.pitch, pitched.pitch * pitched.ysize};
    if (rows.start) rows.start = rowAt(rows, corner.y, corner.z) + corner.x;
    return rows;
}

/* A width past the pitch alone is copyBox's to refuse. */
static ambiError_t checkVolume(const char *call, ambiPitchedPtr pitched, ambiPos corner, ambiExtent extent) {
    if (isEmpty(extent) || extent.width > pitched.pitch) return ambiSuccess;
    if (corner.x > pitched.pitch - extent.width)
        return ambiFail(ambiErrorInvalidValue, "%s: the rows pass the end of their pitch", call);
    if (pitched.ysize != 0 && extent.height > pitched.ysize)
        return ambiFail(ambiErrorInvalidValue, "%s: %zu rows exceed a slice of %zu", call, extent.height,
                        pitched.ysize);
    return ambiSuccess;
}

static ambiError_t copyVolume(Call call, const ambiMemcpy3DParms *copy) {
    if (!copy) return ambiFail(ambiErrorInvalidValue, "%s: copy is NULL", call.name);
    if (copy->srcArray || copy->dstArray)
        return ambiFail(ambiErrorNotSupported, "%s: the CPU has no texture arrays", call.name);
    AMBI_TRY(checkVolume(call.name, copy->dstPtr, copy->dstPos, copy->extent));
    AMBI_TRY(checkVolume(call.name, copy->srcPtr, copy->srcPos, copy->extent));
    return copyBox(call, volume(copy->dstPtr, copy->dstPos), volume(copy->srcPtr, copy->srcPos), copy->extent,
                   copy->kind);
}

ambiError_t ambiMemcpy3D(const ambiMemcpy3DParms *copy) { return copyVolume(SYNCHRONOUS, copy); }
ambiError_t ambiMemcpy3DAsync(const ambiMemcpy3DParms *copy, ambiStream_t stream) {
    return copyVolume(IN_STREAM(stream), copy);
}

static ambiError_t copyPeer(Call call, void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
    AMBI_TRY(ambiCheckDevice(call.name, toDevice));
    AMBI_TRY(ambiCheckDevice(call.name, fromDevice));
    return copyBytes(call, to, from, bytes, ambiMemcpyDeviceToDevice);
}

ambiError_t ambiMemcpyPeer(void *to, int toDevice, const void *from, int fromDevice, size_t bytes) {
    return copyPeer(SYNCHRONOUS, to, toDevice, from, fromDevice, bytes);
}

ambiError_t ambiMemcpyPeerAsync(void *to, int toDevice, const void *from, int fromDevice, size_t bytes,
                                ambiStream_t stream) {
    return copyPeer(IN_STREAM(stream), to, toDevice, from, fromDevice, bytes);
}

static ambiError_t fillBox(Call call, Rows to, uint32_t pattern, ambiExtent extent) {
    if (isEmpty(extent)) return ambiSuccess;
    AMBI_TRY(ambiCheckStreamsCapture(call.name, call.stream));
    if (extent.width > to.rowPitch && (extent.height > 1 || extent.depth > 1))
        return ambiFail(ambiErrorInvalidValue, "%s: rows of %zu bytes exceed the pitch, %zu", call.name, extent.width,
                        to.rowPitch);
    AMBI_TRY(checkSide(call.name, "destination", to, extent, true));
    const Transfer transfer = {.to = to, .extent = extent, .fill = pattern};
    int owner = 0;
    const bool isLocal = sideOf(to, true) == ON_DEVICE && !isAnothersMemory(to, &owner);
    return submit(call, &transfer, sizeof transfer, !call.isSynchronous ? AT_ONCE : isLocal ? MAYBE_EARLY : WHEN_DONE);
}

static ambiError_t fillRows(Call call, Rows to, int value, size_t width, size_t height) {
    return fillBox(call, to, repeatByte((unsigned)value), make_ambiExtent(width, height, 1));
}

ambiError_t ambiFillElements(const char *call, const ambiMemsetParams *fill, ambiStream_t stream) {
    const unsigned size = fill->elementSize;
    if ((size != 1 && size != 2 && size != 4) || fill->width > SIZE_MAX / 4)
        return ambiFail(ambiErrorInvalidValue, "%s: cannot fill %zu elements of %u bytes", call, fill->width, size);
    const uint32_t pattern = size == 1   ? repeatByte(fill->value)
                             : size == 2 ? (fill->value & 0xffff) * 0x10001u
                                         : fill->value;
    const size_t bytes = fill->width * size;
    return fillBox((Call){call, stream, false}, plane(fill->dst, fill->height > 1 ? fill->pitch : bytes), pattern,
                   make_ambiExtent(bytes, fill->height, 1));
}

static ambiError_t fillVolume(Call call, ambiPitchedPtr to, int value, ambiExtent extent) {
    const ambiPos origin = make_ambiPos(0, 0, 0);
    if (extent.depth > 1) AMBI_TRY(checkVolume(call.name, to, origin, extent));
    return fillBox(call, volume(to, origin), repeatByte((unsigned)value), extent);
}

ambiError_t ambiMemset3D(ambiPitchedPtr to, int value, ambiExtent extent) {
    return fillVolume(SYNCHRONOUS, to, value, extent);
}

ambiError_t ambiMemset3DAsync(ambiPitchedPtr to, int value, ambiExtent extent, ambiStream_t stream) {
    return fillVolume(IN_STREAM(stream), to, value, extent);
}

ambiError_t ambiMemset(void *to, int value, size_t bytes) {
    return fillRows(SYNCHRONOUS, plane(to, bytes), value, bytes, 1);
}

ambiError_t ambiMemsetAsync(void *to, int value, size_t bytes, ambiStream_t stream) {
    return fillRows(IN_STREAM(stream), plane(to, bytes), value, bytes, 1);
}

ambiError_t ambiMemset2D(void *to, size_t pitch, int value, size_t width, size_t height) {
    return fillRows(SYNCHRONOUS, plane(to, pitch), value, width, height);
}

ambiError_t ambiMemset2DAsync(void *to, size_t pitch, int value, size_t width, size_t height, ambiStream_t stream) {
    return fillRows(IN_STREAM(stream), plane(to, pitch), value, width, height);
}

/* Moves the address to the current device's copy. */
static ambiError_t findSymbol(const char *call, const char **symbol, size_t offset, size_t bytes) {
    if (!ambiMayBeVariable(*symbol))
        return ambiFail(ambiErrorInvalidSymbol, "%s: %p is not a __device__ or __constant__ variable", call,
                        (const void *)*symbol);
    hasNamedSymbol = true;
    AMBI_TRY(ambiLoadVariables(call, ambiCurrentDevice()));
    const ambiVariablePart found = ambiFindVariable(*symbol, ambiCurrentDevice());
    if (!found.start) return ambiSuccess;
    if (found.offset != 0)
        return ambiFail(ambiErrorInvalidSymbol, "%s: %p is within a variable. Name the variable, and give an offset",
                        call, (const void *)*symbol);
    if (offset > found.bytes || bytes > found.bytes - offset)
        return ambiFail(ambiErrorInvalidValue, "%s: %zu bytes at offset %zu overrun a variable of %zu", call, bytes,
                        offset, found.bytes);
    *symbol = found.start;
    return ambiSuccess;
}

/* The devices share a variable that ambicc has not recorded, which gives a GPU's results only if all set it alike. */
static void warnIfSetPerDevice(const char *call, const void *symbol) {
    enum { REMEMBERED = 61 };
    static const void *_Atomic symbols[REMEMBERED];
    static _Atomic int setters[REMEMBERED];
    static atomic_flag hasWarned = ATOMIC_FLAG_INIT;
    const size_t i = (uintptr_t)symbol % REMEMBERED;
    const bool isSameSymbol = atomic_exchange(&symbols[i], symbol) == symbol;
    const bool isSameDevice = atomic_exchange(&setters[i], ambiCurrentDevice()) == ambiCurrentDevice();
    if (isSameSymbol && !isSameDevice && !atomic_flag_test_and_set(&hasWarned))
        fprintf(
            stderr,
            "ambi: %s: two devices have set one variable. On the CPU they share one copy of it, so results are wrong "
            "unless both gave it the same value. Compile its file with ambicc, which gives each its own.\n",
            call);
}

static ambiError_t copyToSymbol(Call call, const char *symbol, const void *from, size_t bytes, size_t offset,
                                ambiMemcpyKind kind) {
    const bool isShared = ambiDeviceTotal() > 1 && !ambiFindVariable(symbol, 0).start;
    AMBI_TRY(ambiCheckStreamsCapture(call.name, call.stream));
    AMBI_TRY(findSymbol(call.name, &symbol, offset, bytes));
    if (kind == ambiMemcpyHostToHost || kind == ambiMemcpyDeviceToHost)
        return ambiRecordFailure(ambiErrorInvalidMemcpyDirection, call.name);
    if (ambiIsConstant(symbol)) /* such as a variable's name, as CUDA once took */
        return ambiFail(ambiErrorInvalidSymbol, "%s: %p is a constant or a string", call.name, (const void *)symbol);
    if (isShared) warnIfSetPerDevice(call.name, symbol);
    return copyBytes(call, symbol + offset, from, bytes, kind);
}

static ambiError_t copyFromSymbol(Call call, void *to, const char *symbol, size_t bytes, size_t offset,
                                  ambiMemcpyKind kind) {
    AMBI_TRY(ambiCheckStreamsCapture(call.name, call.stream));
    AMBI_TRY(findSymbol(call.name, &symbol, offset, bytes));
    if (kind == ambiMemcpyHostToHost || kind == ambiMemcpyHostToDevice)
        return ambiRecordFailure(ambiErrorInvalidMemcpyDirection, call.name);
    return copyBytes(call, to, symbol + offset, bytes, kind);
}

ambiError_t ambiMemcpyToSymbol(const void *symbol, const void *from, size_t bytes, size_t offset, ambiMemcpyKind kind) {
    return copyToSymbol(SYNCHRONOUS, symbol, from, bytes, offset, kind);
}

ambiError_t ambiMemcpyToSymbolAsync(const void *symbol, const void *from, size_t bytes, size_t offset,
                                    ambiMemcpyKind kind, ambiStream_t stream) {
    return copyToSymbol(IN_STREAM(stream), symbol, from, bytes, offset, kind);
}

ambiError_t ambiMemcpyFromSymbol(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind) {
    return copyFromSymbol(SYNCHRONOUS, to, symbol, bytes, offset, kind);
}

ambiError_t ambiMemcpyFromSymbolAsync(void *to, const void *symbol, size_t bytes, size_t offset, ambiMemcpyKind kind,
                                      ambiStream_t stream) {
    return copyFromSymbol(IN_STREAM(stream), to, symbol, bytes, offset, kind);
}

ambiError_t ambiGetSymbolAddress(void **pointer, const void *symbol) {
    AMBI_REQUIRE(pointer);
    const char *address = symbol;
    AMBI_TRY(findSymbol(__func__, &address, 0, 0));
    *pointer = (void *)address;
    return ambiSuccess;
}
