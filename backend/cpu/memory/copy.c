/* Copies and fills. Each is a box of rows, checked against the allocations that it touches. */
#include "copy.h"

#include <dlfcn.h>
#include <string.h>

#include "regions.h"
#include "runtime/checker.h"
#include "runtime/device.h"
#include "runtime/queue.h"
#include "scheduler/fault.h"

typedef struct {
    char *start;
    size_t rowPitch, slicePitch;
} Rows;

typedef struct {
    Rows to, from; /* a fill has no source */
    ambiExtent extent;
    uint32_t fill; /* repeats along a row */
} Transfer;

typedef struct {
    const char *name;
    ambiStream_t stream;
    bool waits;
} Call;

#define SYNCHRONOUS ((Call){__func__, NULL, true})
#define IN_STREAM(stream) ((Call){__func__, stream, false})

static char *rowAt(Rows rows, size_t row, size_t slice) {
    return rows.start + slice * rows.slicePitch + row * rows.rowPitch;
}

static void fillRow(char *row, uint32_t pattern, size_t bytes) {
    if (pattern == (pattern & 0xff) * 0x01010101u) memset(row, (int)(pattern & 0xff), bytes);
    else
        for (size_t i = 0; i < bytes; i++) row[i] = ((const char *)&pattern)[i % sizeof pattern];
}

static void runTransfer(void *data, ambiPlace place) {
    (void)place;
    const Transfer *transfer = data;
    for (size_t slice = 0; slice < transfer->extent.depth && !ambiHasFaulted(); slice++) {
        for (size_t row = 0; row < transfer->extent.height; row++) {
            char *to = rowAt(transfer->to, row, slice);
            AMBI_TELL(ambiCheckTransfer, to, transfer->from.start ? rowAt(transfer->from, row, slice) : NULL,
                      transfer->extent.width);
            if (transfer->from.start) memmove(to, rowAt(transfer->from, row, slice), transfer->extent.width);
            else fillRow(to, transfer->fill, transfer->extent.width);
        }
    }
}

/* A __device__ variable is an ordinary global here. */
static bool isSymbol(const void *address) {
    Dl_info found;
    return dladdr(address, &found) != 0;
}

/* Memory that is not pinned makes the call wait, since the program may reuse it as soon as the call returns. */
static ambiError_t checkSide(Call *call, const char *side, Rows rows, ambiExtent extent, bool onDevice) {
    if (!rows.start) return ambiFail(ambiErrorInvalidValue, "%s: the %s is NULL", call->name, side);
    if (extent.width > rows.rowPitch)
        return ambiFail(ambiErrorInvalidPitchValue, "%s: rows of %zu bytes exceed the %s's pitch, %zu", call->name,
                        extent.width, side, rows.rowPitch);
    const ambiRegion region = ambiFindRegion(rows.start);
    if (region.type == ambiMemoryTypeUnregistered) {
        if (!onDevice) call->waits = true;
        else if (!isSymbol(rows.start))
            return ambiFail(ambiErrorInvalidValue, "%s: the %s, %p, is not device memory", call->name, side,
                            (void *)rows.start);
        return ambiSuccess;
    }
    const size_t room = (size_t)(region.start + region.bytes - rows.start);
    size_t rowBytes, sliceBytes;
    if (__builtin_mul_overflow(extent.height - 1, rows.rowPitch, &rowBytes) ||
        __builtin_mul_overflow(extent.depth - 1, rows.slicePitch, &sliceBytes) || extent.width > room ||
        rowBytes > room - extent.width || sliceBytes > room - extent.width - rowBytes)
        return ambiFail(ambiErrorInvalidValue, "%s: it overruns the %s, whose allocation has %zu bytes left",
                        call->name, side, room);
    return ambiSuccess;
}

static bool isEmpty(ambiExtent extent) { return !extent.width || !extent.height || !extent.depth; }

static ambiError_t submit(Call call, Transfer transfer) {
    ambiPlace place;
    const ambiGraphNodeType type = transfer.from.start ? ambiGraphNodeTypeMemcpy : ambiGraphNodeTypeMemset;
    AMBI_TRY(
        ambiEnqueue(call.name, call.stream, (ambiWork){type, runTransfer, &transfer, sizeof transfer, NULL}, &place));
    if (!call.waits) return ambiSuccess;
    ambiAwait(place);
    return ambiReportFault(call.name);
}

static ambiError_t copyBox(Call call, Rows to, Rows from, ambiExtent extent, ambiMemcpyKind kind) {
    if (kind > ambiMemcpyDefault) return ambiRecordFailure(ambiErrorInvalidMemcpyDirection, call.name);
    if (isEmpty(extent)) return ambiSuccess;
    AMBI_TRY(checkSide(&call, "destination", to, extent,
                       kind == ambiMemcpyHostToDevice || kind == ambiMemcpyDeviceToDevice));
    AMBI_TRY(
        checkSide(&call, "source", from, extent, kind == ambiMemcpyDeviceToHost || kind == ambiMemcpyDeviceToDevice));
    return submit(call, (Transfer){to, from, extent, 0});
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

static ambiError_t copyVolume(Call call, const ambiMemcpy3DParms *copy) {
    if (!copy) return ambiFail(ambiErrorInvalidValue, "%s: copy is NULL", call.name);
    if (copy->srcArray || copy->dstArray)
        return ambiFail(ambiErrorNotSupported, "%s: the CPU has no texture arrays", call.name);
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
    AMBI_TRY(checkSide(&call, "destination", to, extent, true));
    return submit(call, (Transfer){.to = to, .extent = extent, .fill = pattern});
}

static uint32_t repeatByte(unsigned value) { return (value & 0xff) * 0x01010101u; }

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

ambiError_t ambiMemset3D(ambiPitchedPtr to, int value, ambiExtent extent) {
    return fillBox(SYNCHRONOUS, volume(to, make_ambiPos(0, 0, 0)), repeatByte((unsigned)value), extent);
}

ambiError_t ambiMemset3DAsync(ambiPitchedPtr to, int value, ambiExtent extent, ambiStream_t stream) {
    return fillBox(IN_STREAM(stream), volume(to, make_ambiPos(0, 0, 0)), repeatByte((unsigned)value), extent);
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

static ambiError_t checkSymbol(const char *call, const void *symbol) {
    return isSymbol(symbol)
               ? ambiSuccess
               : ambiFail(ambiErrorInvalidSymbol, "%s: %p is not a __device__ or __constant__ variable", call, symbol);
}

static ambiError_t copyToSymbol(Call call, const char *symbol, const void *from, size_t bytes, size_t offset,
                                ambiMemcpyKind kind) {
    AMBI_TRY(checkSymbol(call.name, symbol));
    if (kind == ambiMemcpyHostToHost || kind == ambiMemcpyDeviceToHost)
        return ambiRecordFailure(ambiErrorInvalidMemcpyDirection, call.name);
    return copyBytes(call, symbol + offset, from, bytes, kind);
}

static ambiError_t copyFromSymbol(Call call, void *to, const char *symbol, size_t bytes, size_t offset,
                                  ambiMemcpyKind kind) {
    AMBI_TRY(checkSymbol(call.name, symbol));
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
    AMBI_TRY(checkSymbol(__func__, symbol));
    *pointer = (void *)symbol;
    return ambiSuccess;
}
