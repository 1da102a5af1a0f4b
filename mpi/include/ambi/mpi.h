/* Device buffers and a matmul across MPI ranks.
 *
 * Every rank of a communicator makes each call, except that a send involves only itself and its receive. The ranks
 * compare their arguments before anything moves, so a bad argument, a disagreement or a failed allocation gives all
 * of them the same status and detail, and leaves every buffer untouched.
 *
 * A call is ordered in its stream: it sees earlier work there, and later work sees its result. It holds the host
 * thread until its MPI traffic is over. One thread at a time may use a communicator. */
#pragma once

/* Open MPI's C++ bindings would need a library of their own. */
#ifndef OMPI_SKIP_MPICXX
#define OMPI_SKIP_MPICXX 1
#endif
#include <mpi.h>

#include <ambi/gemm.h>

AMBI_BEGIN_C

typedef struct ambiMpiComm *ambiMpiComm_t;

typedef enum {
    ambiMpiAuto,   /* direct where every rank's MPI library says that it is GPU-aware, and staged otherwise */
    ambiMpiStaged, /* through two pinned buffers */
    ambiMpiDirect  /* MPI gets the device pointers; refused on a GPU unless the library is GPU-aware. HIP's reductions
                      are still staged */
} ambiMpiTransport;

/* Zero means "default". All but keepDevice must be the same on every rank. */
typedef struct {
    int gridRows, gridColumns; /* for ambiMpiGemm; by default as near to square as the number of ranks allows */
    int keepDevice;            /* uses the current device, and binds to no other */
    ambiMpiTransport transport;
    size_t chunkBytes;  /* the most in one MPI call: a multiple of 8, up to 1 GiB; 2 MiB staged and 1 GiB direct */
    int64_t panelDepth; /* the most values of k in one of ambiMpiGemm's panels; by default from 64 to 1024 */
} ambiMpiOptions;

typedef struct {
    int rank, size;
    int nodeRank, device;
    int gridRows, gridColumns, row, column; /* rank = row * gridColumns + column */
    ambiMpiTransport transport;             /* staged or direct */
    size_t chunkBytes;
} ambiMpiInfo;

/* Call it after MPI_Init. It makes current the device whose number is this rank's place among those of `ranks` on
 * its node, modulo the number of devices. `options` may be NULL. */
ambiError_t ambiMpiCommCreate(ambiMpiComm_t *comm, MPI_Comm ranks, const ambiMpiOptions *options);
/* Call it before MPI_Finalize. It frees a closed communicator too, and then returns the error that closed it. */
ambiError_t ambiMpiCommDestroy(ambiMpiComm_t comm);
/* Involves no other rank. */
ambiError_t ambiMpiCommGetInfo(ambiMpiInfo *info, ambiMpiComm_t comm);

/* Shares the outcome of the program's own calls: every rank gets the status and detail of the lowest that failed. */
ambiError_t ambiMpiAgree(ambiError_t status, ambiMpiComm_t comm);

/* Each waits for the other, and they match in the order in which they are called. A peer that does not exist, or
 * ranks that wait for each other in a circle on this one communicator, close it: every call that needs one of them then
 * fails. A circle across two communicators is not seen, and hangs. */
ambiError_t ambiMpiSend(const void *buffer, size_t bytes, int peer, ambiMpiComm_t comm, ambiStream_t stream);
ambiError_t ambiMpiRecv(void *buffer, size_t bytes, int peer, ambiMpiComm_t comm, ambiStream_t stream);

ambiError_t ambiMpiBcast(void *buffer, size_t bytes, int root, ambiMpiComm_t comm, ambiStream_t stream);

typedef enum { ambiMpiF32, ambiMpiF64, ambiMpiI32, ambiMpiI64, ambiMpiU32, ambiMpiU64 } ambiMpiType;
typedef enum { ambiMpiSum, ambiMpiProd, ambiMpiMin, ambiMpiMax } ambiMpiOp;

/* `output` may be `input`. */
ambiError_t ambiMpiAllreduce(const void *input, void *output, size_t count, ambiMpiType type, ambiMpiOp op,
                             ambiMpiComm_t comm, ambiStream_t stream);

typedef struct {
    int64_t first, count;
} ambiMpiRange;

/* Part `index` of `total` things cut into `parts`, the earlier ones longer by one where they do not divide evenly.
 * It is empty if there is no such part. */
ambiMpiRange ambiMpiPart(int64_t total, int parts, int index);

/* ambiGemm over the grid. m, n and k are the whole product's; the pointers and leading dimensions are this rank's.
 * For each of op(A), op(B) and C, a rank holds ambiMpiPart(rows, gridRows, row) of the rows and
 * ambiMpiPart(columns, gridColumns, column) of the columns. An empty block's pointer may be NULL.
 * Batches, 16-bit outputs and ambiPrecisionReproducible give ambiErrorNotSupported. */
ambiError_t ambiMpiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiMpiComm_t comm,
                        ambiStream_t stream);

AMBI_END_C
