#include "masks.h"

#include <limits.h>
#include <stdlib.h>

#include "context.h"
#include "elements.h"

/* The mask and the values that stand for it. The host's copies are packed, and have the whole batch's columns. */
typedef struct {
    const ambiGemmDesc *desc;
    ambiLibraryType type;
    size_t rows, columns, maskPitch; /* the last is in bytes */
    unsigned char *mask;
    void *values, *valuesOnDevice;
    ambiStream_t stream;
} Copies;

static size_t bytesOfValues(const Copies *c) { return c->rows * c->columns * bytesOf(c->type); }

static ambiError_t copyMask(const Copies *c, ambiMemcpyKind kind) {
    const size_t n = (size_t)c->desc->n, pitch = (size_t)c->desc->ldAux / CHAR_BIT, own = c->maskPitch;
    for (size_t member = 0; member < c->columns / n; member++) {
        char *device = (char *)c->desc->aux + member * (size_t)c->desc->strideAux / CHAR_BIT;
        unsigned char *host = c->mask + member * n * own;
        if (kind == ambiMemcpyDeviceToHost)
            AMBI_TRY(ambiMemcpy2DAsync(host, own, device, pitch, own, n, kind, c->stream));
        else AMBI_TRY(ambiMemcpy2DAsync(device, pitch, host, own, own, n, kind, c->stream));
    }
    return ambiStreamSynchronize(c->stream);
}

static ambiError_t unpack(const Copies *c) {
    AMBI_TRY(copyMask(c, ambiMemcpyDeviceToHost));
    for (size_t j = 0; j < c->columns; j++)
        for (size_t i = 0; i < c->rows; i++)
            ambiStoreComponent(c->values, j * c->rows + i, c->type,
                               c->mask[j * c->maskPitch + i / CHAR_BIT] >> i % CHAR_BIT & 1);
    AMBI_TRY(ambiMemcpyAsync(c->valuesOnDevice, c->values, bytesOfValues(c), ambiMemcpyHostToDevice, c->stream));
    return ambiStreamSynchronize(c->stream);
}

static ambiError_t pack(const Copies *c) {
    AMBI_TRY(ambiMemcpyAsync(c->values, c->valuesOnDevice, bytesOfValues(c), ambiMemcpyDeviceToHost, c->stream));
    AMBI_TRY(ambiStreamSynchronize(c->stream));
    for (size_t j = 0; j < c->columns; j++)
        for (size_t i = 0; i < c->rows; i++)
            if (ambiLoadComponent(c->values, j * c->rows + i, c->type) >= 0)
                c->mask[j * c->maskPitch + i / CHAR_BIT] |= 1 << i % CHAR_BIT;
    return copyMask(c, ambiMemcpyHostToDevice);
}

static ambiBlasStatus_t multiply(const Copies *copies, ambiGemmScalars scalars, const void *a, const void *b, void *c) {
    ambiGemmDesc desc = *copies->desc;
    desc.aux = copies->valuesOnDevice;
    desc.ldAux = desc.m;
    desc.strideAux = desc.m * desc.n;
    const bool readsMask = desc.activation == ambiActivationReluGradient;
    if (readsMask && unpack(copies) != ambiSuccess) return AMBI_BLAS_STATUS_EXECUTION_FAILED;
    AMBI_BLAS_TRY(ambiGemmForBlas(desc, scalars, a, b, c, copies->stream));
    return readsMask || pack(copies) == ambiSuccess ? AMBI_BLAS_STATUS_SUCCESS : AMBI_BLAS_STATUS_EXECUTION_FAILED;
}

ambiBlasStatus_t ambiGemmWithMask(ambiGemmDesc desc, ambiLibraryType type, ambiGemmScalars scalars, const void *a,
                                  const void *b, void *c, ambiStream_t stream) {
    if (desc.m <= 0 || desc.n <= 0) return ambiGemmForBlas(desc, scalars, a, b, c, stream);
    ambiStreamCaptureStatus capture = ambiStreamCaptureStatusNone;
    if (ambiStreamIsCapturing(stream, &capture) != ambiSuccess) return AMBI_BLAS_STATUS_EXECUTION_FAILED;
    if (capture != ambiStreamCaptureStatusNone) return AMBI_BLAS_STATUS_NOT_SUPPORTED;
    Copies copies = {.desc = &desc, .type = type, .rows = (size_t)desc.m, .stream = stream};
    if (__builtin_mul_overflow(desc.n, desc.batchCount, &copies.columns)) return AMBI_BLAS_STATUS_INVALID_VALUE;
    copies.maskPitch = (copies.rows + CHAR_BIT - 1) / CHAR_BIT;
    copies.mask = calloc(copies.columns, copies.maskPitch);
    copies.values = copies.mask ? calloc(copies.columns, copies.rows * bytesOf(type)) : NULL;
    ambiBlasStatus_t status = AMBI_BLAS_STATUS_ALLOC_FAILED;
    if (copies.values && ambiMallocAsync(&copies.valuesOnDevice, bytesOfValues(&copies), stream) == ambiSuccess) {
        status = multiply(&copies, scalars, a, b, c);
        if (ambiFreeAsync(copies.valuesOnDevice, stream) != ambiSuccess) status = AMBI_BLAS_STATUS_EXECUTION_FAILED;
    }
    free(copies.mask);
    free(copies.values);
    return status;
}
