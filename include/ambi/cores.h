/* Host functions as a stream's work, spread over the cores. Only the CPU back end defines these calls: it is how a
 * library gives that back end a plain C version of a kernel. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef enum { ambiFootprintRead = 1, ambiFootprintWritten = 2, ambiFootprintUpdated = 3 } ambiFootprintUse;

/* Memory that the work uses, for the checker, which cannot see into a host function. Row r of slice s starts at
 * start + s * slicePitch + r * rowPitch. Sizes and pitches are in bytes. */
typedef struct {
    ambiFootprintUse use;
    const void *start;
    size_t rowBytes, rows, slices;
    ptrdiff_t rowPitch, slicePitch;
} ambiFootprint;

typedef void ambiFootprintVisitor(const ambiFootprint *footprint);

enum { AMBI_SCRATCH_ALIGNMENT = 64, AMBI_MAX_FOOTPRINTS = 8 };

typedef struct {
    const char *name; /* for errors and reports; it must last, as a literal does */
    /* Called once for each item below `items`, in any order and on any core, so no item may wait for another.
     * `scratch` is scratchBytes that the call has to itself, with unspecified contents. */
    void (*run)(const void *arguments, size_t item, void *scratch);
    const void *arguments; /* copied before the call returns, to an address that suits any type */
    size_t argumentBytes;
    size_t items;
    size_t scratchBytes;
    /* With none, and no listFootprints, the checker takes the work to write every allocation that its arguments point
     * into. */
    const ambiFootprint *footprints;
    size_t footprintCount;
    /* For footprints that are many, or that depend on the device's memory, as those of a list of pointers do. It is
     * called only under the checker, in the stream's order and before any item. */
    void (*listFootprints)(const void *arguments, ambiFootprintVisitor *visit);
} ambiCoreWork;

/* Enqueues the work as a kernel is enqueued: in the stream's order, as a kernel node under capture, and dropped after
 * a fault. ambiDevAttrMultiProcessorCount gives the number of cores. */
ambiError_t ambiRunOnCores(const ambiCoreWork *work, ambiStream_t stream);

/* From within `run`: stops the device as a kernel's fault does. Items that have not started are dropped. */
void ambiFailOnCores(ambiError_t status, const char *cause);

AMBI_END_C
