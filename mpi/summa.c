/* The distributed matmul. For each stretch of k, the ranks that hold it broadcast a panel of A along their grid rows
 * and a panel of B along their grid columns, and every rank adds the two panels' product to its block of C.
 *
 * The caller's stream runs: pack 0, pack 1, multiply 0, pack 2, multiply 1, and so on. Panel i + 1 travels in a second
 * stream during multiply i. It is packed ahead of that, since a copy within the device may need the same cores. */
#include "blocks.h"

typedef struct {
    ambiMpiSlab block;
    MPI_Comm sharers; /* the ranks that need the same panels, and among which k is cut */
    int parts, part;
    ambiMpiPanels *panels; /* unused where one rank holds all of k */
} Operand;

typedef struct {
    const ambiGemmDesc *desc;
    Operand a, b;
    void *c;
    size_t elementBytes;
    int64_t depth; /* of the deepest panel */
    ambiMpiComm_t comm;
    ambiStream_t stream;
} Summa;

typedef struct {
    ambiMpiRange k; /* empty after the last */
    int buffer;     /* 0 or 1, by turns */
} Step;

static int64_t least(int64_t a, int64_t b) { return a < b ? a : b; }

static int64_t divideUp(int64_t a, int64_t b) { return (a + b - 1) / b; }

/* By default a block has a few panels, so that there is something to overlap, but none too thin to multiply well. */
static int64_t chooseDepth(int64_t k, ambiMpiComm_t comm) {
    enum { PANELS_IN_BLOCK = 4, DEPTH_UNIT = 64, GREATEST_DEPTH = 1024 };
    const ambiMpiInfo *info = &comm->info;
    if (info->size == 1) return k;
    const int64_t block =
        ambiMpiPart(k, info->gridRows > info->gridColumns ? info->gridRows : info->gridColumns, 0).count;
    const int64_t usual = least(divideUp(block, PANELS_IN_BLOCK * DEPTH_UNIT) * DEPTH_UNIT, GREATEST_DEPTH);
    return least(block, comm->panelDepth ? comm->panelDepth : usual);
}

static int ownerOf(const Summa *summa, const Operand *operand, int64_t position) {
    return ambiMpiOwnerOf(summa->desc->k, operand->parts, position);
}

static int64_t leftInBlock(const Summa *summa, const Operand *operand, int64_t position) {
    const ambiMpiRange block = ambiMpiPart(summa->desc->k, operand->parts, ownerOf(summa, operand, position));
    return block.first + block.count - position;
}

/* A step ends where a block of A or of B does, so that each of its panels has one owner. */
static Step stepAfter(const Summa *summa, Step step) {
    const int64_t first = step.k.first + step.k.count;
    if (first == summa->desc->k) return (Step){0};
    const int64_t room = least(leftInBlock(summa, &summa->a, first), leftInBlock(summa, &summa->b, first));
    return (Step){{first, least(room, summa->depth)}, !step.buffer};
}

static ambiMpiSlab cutFromBlock(const Summa *summa, const Operand *operand, Step step) {
    ambiMpiSlab cut = operand->block;
    const int64_t skipped = (step.k.first - cut.k.first) * (cut.contiguousK ? 1 : cut.pitch);
    cut.values += (size_t)skipped * summa->elementBytes;
    cut.k = step.k;
    return cut;
}

/* Lines are padded to suit ambiGemm's fastest loads, unless they are so short that the padding would count. */
static ambiMpiSlab packedPanel(const Operand *operand, Step step) {
    ambiMpiSlab panel = {operand->panels->buffers[step.buffer], 0, operand->block.width, step.k,
                         operand->block.contiguousK};
    enum { SHORTEST_PADDED = 64, PITCH_UNIT = 8 }; /* elements */
    const int64_t length = ambiMpiLengthOf(&panel);
    panel.pitch = length < SHORTEST_PADDED ? length : divideUp(length, PITCH_UNIT) * PITCH_UNIT;
    return panel;
}

static size_t panelBytes(const Summa *summa, const Operand *operand, Step step) {
    const ambiMpiSlab panel = packedPanel(operand, step);
    return (size_t)(ambiMpiLinesOf(&panel) * panel.pitch) * summa->elementBytes;
}

static bool travels(const Operand *operand) { return operand->parts > 1 && operand->block.width > 0; }

static ambiError_t reservePanels(const Summa *summa, const Operand *operand) {
    const size_t bytes = panelBytes(summa, operand, (Step){{0, summa->depth}, 0});
    if (!travels(operand) || bytes <= operand->panels->bytes) return ambiSuccess;
    ambiMpiFreePanels(summa->comm, operand->panels);
    for (int i = 0; i < 2; i++) AMBI_TRY(ambiMalloc((void **)&operand->panels->buffers[i], bytes));
    operand->panels->bytes = bytes;
    return ambiSuccess;
}

static ambiError_t pack(const Summa *summa, const Operand *operand, Step step) {
    if (!travels(operand) || step.k.count == 0 || ownerOf(summa, operand, step.k.first) != operand->part)
        return ambiSuccess;
    const ambiMpiSlab from = cutFromBlock(summa, operand, step);
    char *to = operand->panels->buffers[step.buffer];
    const size_t lines = (size_t)ambiMpiLinesOf(&from);
    const size_t length = (size_t)ambiMpiLengthOf(&from) * summa->elementBytes;
    const size_t fromPitch = (size_t)from.pitch * summa->elementBytes;
    const size_t toPitch = (size_t)packedPanel(operand, step).pitch * summa->elementBytes;
    if (fromPitch <= INT32_MAX && toPitch <= INT32_MAX) /* a card's limit for a 2-D copy */
        return ambiMemcpy2DAsync(to, toPitch, from.values, fromPitch, length, lines, ambiMemcpyDefault, summa->stream);
    for (size_t line = 0; line < lines; line++)
        AMBI_TRY(ambiMemcpyAsync(to + line * toPitch, from.values + line * fromPitch, length, ambiMemcpyDefault,
                                 summa->stream));
    return ambiSuccess;
}

static ambiError_t handOver(const Summa *summa, ambiStream_t from, ambiStream_t to) {
    if (summa->comm->info.size == 1) return ambiSuccess;
    AMBI_TRY(ambiEventRecord(summa->comm->handover, from));
    return ambiStreamWaitEvent(to, summa->comm->handover, 0);
}

/* The step's buffers are then free of the multiply that last read them, and hold what this rank sends. */
static ambiError_t prepare(const Summa *summa, Step step) {
    AMBI_TRY(pack(summa, &summa->a, step));
    AMBI_TRY(pack(summa, &summa->b, step));
    return handOver(summa, summa->stream, summa->comm->panelStream);
}

static ambiError_t share(const Summa *summa, const Operand *operand, Step step, ambiError_t status) {
    if (!travels(operand)) return status;
    const int owner = ownerOf(summa, operand, step.k.first);
    const ambiMpiMove move = ambiMpiBroadcastOf(operand->panels->buffers[step.buffer], panelBytes(summa, operand, step),
                                                owner, owner == operand->part, operand->sharers);
    return ambiMpiRunMove(&summa->comm->mover, &move, summa->comm->panelStream, status);
}

static ambiMpiSlab factor(const Summa *summa, const Operand *operand, Step step) {
    if (step.k.count == 0) return (ambiMpiSlab){.pitch = operand->block.width};
    return travels(operand) ? packedPanel(operand, step) : cutFromBlock(summa, operand, step);
}

/* An empty step only scales C. */
static ambiError_t multiply(const Summa *summa, Step step) {
    ambiGemmDesc local = *summa->desc;
    local.m = summa->a.block.width;
    local.n = summa->b.block.width;
    if (local.m == 0 || local.n == 0) return ambiSuccess;
    const ambiMpiSlab a = factor(summa, &summa->a, step), b = factor(summa, &summa->b, step);
    local.k = step.k.count;
    local.lda = a.pitch;
    local.ldb = b.pitch;
    if (step.k.first > 0) local.beta = 1;
    return ambiGemm(&local, a.values, b.values, summa->c, summa->stream);
}

static ambiError_t runSteps(const Summa *summa) {
    Step step = stepAfter(summa, (Step){0});
    ambiError_t status = handOver(summa, summa->comm->panelStream, summa->stream); /* after an earlier call's panels */
    AMBI_MPI_UNLESS_FAILED(status, prepare(summa, step));
    while (step.k.count > 0) {
        const Step next = stepAfter(summa, step);
        status = share(summa, &summa->a, step, status);
        status = share(summa, &summa->b, step, status);
        AMBI_MPI_UNLESS_FAILED(status, handOver(summa, summa->comm->panelStream, summa->stream));
        AMBI_MPI_UNLESS_FAILED(status, prepare(summa, next));
        AMBI_MPI_UNLESS_FAILED(status, multiply(summa, step));
        step = next;
    }
    const ambiError_t ended = handOver(summa, summa->stream, summa->comm->panelStream);
    return status == ambiSuccess ? ended : status;
}

/* Leaves the depth at 0 if there is nothing to multiply. */
static ambiError_t setUp(Summa *summa, const void *a, const void *b) {
    ambiMpiComm_t comm = summa->comm;
    ambiMpiBlocks blocks;
    AMBI_TRY(ambiMpiCheckStream(comm, summa->stream));
    AMBI_TRY(ambiMpiCheckBlocks(&blocks, summa->desc, a, b, summa->c, comm));
    summa->a = (Operand){blocks.a, comm->gridRow, comm->info.gridColumns, comm->info.column, &comm->panelsOfA};
    summa->b = (Operand){blocks.b, comm->gridColumn, comm->info.gridRows, comm->info.row, &comm->panelsOfB};
    summa->elementBytes = blocks.elementBytes;
    if (!blocks.multiplies) return ambiSuccess;
    summa->depth = chooseDepth(summa->desc->k, comm);
    AMBI_TRY(reservePanels(summa, &summa->a));
    return reservePanels(summa, &summa->b);
}

ambiError_t ambiMpiGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiMpiComm_t comm,
                        ambiStream_t stream) {
    AMBI_TRY(ambiMpiRequireComm(__func__, comm));
    const ambiGemmDesc given = desc ? *desc : (ambiGemmDesc){0};
    const ambiMpiTerms terms = {__func__,
                                {{"m", (double)given.m},
                                 {"n", (double)given.n},
                                 {"k", (double)given.k},
                                 {"layout", given.layout},
                                 {"transA", given.transA},
                                 {"transB", given.transB},
                                 {"alpha", given.alpha},
                                 {"beta", given.beta},
                                 {"input", given.input},
                                 {"output", given.output},
                                 {"precision", given.precision}}};
    Summa summa = {.desc = &given, .c = c, .comm = comm, .stream = stream};
    AMBI_TRY(ambiMpiAgreeWithAll(comm->channel, &terms, desc ? setUp(&summa, a, b) : AMBI_MPI_REFUSE("desc is NULL")));
    return ambiMpiAgreeWithAll(comm->channel, &terms, summa.depth ? runSteps(&summa) : multiply(&summa, (Step){0}));
}
