/* Multiplies square matrices across the ranks, checks the result, and times it beside plain ambiGemm on rank 0.
 * Usage: mpirun -n RANKS mpi_gemm [SIZE [f32|bf16|f64]] */
#include <math.h>
#include <string.h>

#include <ambi/mpi.h>

enum { SAMPLES = 9, MISUSE = 2 };
static const double sampleSeconds = 0.03;

typedef struct {
    ambiGemmDesc desc;
    ambiMpiRange rows, columns; /* the same for each matrix, since all are square */
    void *a, *b, *c;
    ambiMpiComm_t comm; /* NULL for plain ambiGemm */
} Product;

/* Looks random, which matters to a card's power, and has few enough bits for BF16. */
static float valueAt(int64_t matrix, int64_t row, int64_t column) {
    uint64_t bits = (uint64_t)(matrix << 48 | row << 24 | column) * 0x9E3779B97F4A7C15u;
    bits = (bits ^ bits >> 32) * 0x9E3779B97F4A7C15u;
    return (float)(bits >> 56) / 128 - 1;
}

static size_t bytesOf(ambiDataType type) { return type == ambiF64 ? 8 : type == ambiF32 ? 4 : 2; }

static ambiError_t makeBlock(void **block, const Product *product, int matrix, ambiDataType type) {
    const int64_t width = product->columns.count, count = product->rows.count * width;
    if (count == 0) return ambiSuccess;
    void *host = NULL;
    AMBI_TRY(ambiMalloc(block, (size_t)count * bytesOf(type)));
    AMBI_TRY(ambiMallocHost(&host, (size_t)count * bytesOf(type)));
    for (int64_t i = 0; i < count; i++) {
        const union {
            float value;
            uint32_t bits;
        } element = {valueAt(matrix, product->rows.first + i / width, product->columns.first + i % width)};
        if (type == ambiF64) ((double *)host)[i] = element.value;
        else if (type == ambiF32) ((float *)host)[i] = element.value;
        else ((uint16_t *)host)[i] = (uint16_t)(element.bits >> 16);
    }
    const ambiError_t status = ambiMemcpy(*block, host, (size_t)count * bytesOf(type), ambiMemcpyHostToDevice);
    AMBI_TRY(ambiFreeHost(host));
    return status;
}

static ambiError_t makeBlocks(Product *product, const ambiMpiInfo *place) {
    ambiGemmDesc *desc = &product->desc;
    product->rows = ambiMpiPart(desc->m, place->gridRows, place->row);
    product->columns = ambiMpiPart(desc->n, place->gridColumns, place->column);
    desc->lda = desc->ldb = desc->ldc = product->columns.count;
    AMBI_TRY(makeBlock(&product->a, product, 0, desc->input));
    AMBI_TRY(makeBlock(&product->b, product, 1, desc->input));
    return makeBlock(&product->c, product, 2, desc->output);
}

/* Seconds for one call, until the slowest rank has finished. */
static double timeCalls(const Product *p, int calls) {
    MPI_Barrier(MPI_COMM_WORLD);
    const double start = MPI_Wtime();
    for (int i = 0; i < calls; i++) {
        if (p->comm) AMBI_CHECK(ambiMpiGemm(&p->desc, p->a, p->b, p->c, p->comm, NULL));
        else if (p->c) AMBI_CHECK(ambiGemm(&p->desc, p->a, p->b, p->c, NULL));
    }
    AMBI_CHECK(ambiStreamSynchronize(NULL));
    double seconds = (MPI_Wtime() - start) / calls;
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    return seconds;
}

static int compareTimes(const void *a, const void *b) {
    const double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

/* Medians. The two take turns, and neither always follows the other. */
static void timeBoth(const Product sides[2], double seconds[2]) {
    double samples[2][SAMPLES];
    int calls[2];
    for (int warmUp = 0; warmUp < 4; warmUp++)
        calls[warmUp % 2] = (int)fmin(ceil(sampleSeconds / timeCalls(&sides[warmUp % 2], 1)), 1000);
    for (int turn = 0; turn < 2 * SAMPLES; turn++) {
        const int side = (turn + turn / 2) % 2;
        samples[side][turn / 2] = timeCalls(&sides[side], calls[side]);
    }
    for (int side = 0; side < 2; side++) {
        qsort(samples[side], SAMPLES, sizeof **samples, compareTimes);
        seconds[side] = samples[side][SAMPLES / 2];
    }
}

/* Compares elements from all over this rank's block with sums on the host. */
static ambiError_t checkResult(const Product *product) {
    const int64_t width = product->columns.count, count = product->rows.count * width;
    const size_t bytes = bytesOf(product->desc.output);
    for (int64_t i = count - 1; i >= 0; i -= count / 61 + 1) {
        const int64_t row = product->rows.first + i / width, column = product->columns.first + i % width;
        union {
            float narrow;
            double wide;
        } element = {.wide = 0};
        AMBI_TRY(ambiMemcpy(&element, (char *)product->c + (size_t)i * bytes, bytes, ambiMemcpyDeviceToHost));
        const double got = bytes == 8 ? element.wide : element.narrow;
        double wanted = 0;
        for (int64_t j = 0; j < product->desc.k; j++) wanted += valueAt(0, row, j) * valueAt(1, j, column);
        if (!(fabs(got - wanted) <= 1e-6 * (double)product->desc.k))
            return ambiFail(ambiErrorUnknown, "C[%d][%d] is %g, not %g", (int)row, (int)column, got, wanted);
    }
    return ambiSuccess;
}

static void compare(ambiGemmDesc desc, const char *typeName, ambiMpiComm_t comm) {
    ambiMpiInfo info;
    AMBI_CHECK(ambiMpiCommGetInfo(&info, comm));
    Product sides[2] = {{.desc = desc, .comm = comm}, {.desc = desc}};
    const ambiMpiInfo alone = {.gridRows = 1, .gridColumns = 1};
    AMBI_CHECK(ambiMpiAgree(makeBlocks(&sides[0], &info), comm));
    AMBI_CHECK(ambiMpiAgree(info.rank == 0 ? makeBlocks(&sides[1], &alone) : ambiSuccess, comm));

    double seconds[2];
    timeBoth(sides, seconds);
    AMBI_CHECK(ambiMpiAgree(checkResult(&sides[0]), comm));
    const double teraflop = 2e-12 * pow((double)desc.m, 3);
    if (info.rank == 0)
        printf("%d^3 %s on %d x %d ranks, %s: ambiMpiGemm %.4g ms, %.4g TFLOP/s; ambiGemm %.4g ms, %.4g TFLOP/s; "
               "speed ratio %.3f\n",
               (int)desc.m, typeName, info.gridRows, info.gridColumns,
               info.transport == ambiMpiDirect ? "direct" : "staged", 1e3 * seconds[0], teraflop / seconds[0],
               1e3 * seconds[1], teraflop / seconds[1], seconds[1] / seconds[0]);
    for (const Product *side = sides; side < sides + 2; side++) {
        AMBI_CHECK(ambiFree(side->a));
        AMBI_CHECK(ambiFree(side->b));
        AMBI_CHECK(ambiFree(side->c));
    }
}

int main(int argc, char **argv) {
    char *rest = "";
    const char *typeName = argc > 2 ? argv[2] : "f32";
    const long usualSize = strcmp(ambiGetBuildInfo()->backend, "cpu") == 0 ? 512 : 8192,
               size = argc > 1 ? strtol(argv[1], &rest, 10) : usualSize;
    const ambiDataType input = strcmp(typeName, "f64") == 0    ? ambiF64
                               : strcmp(typeName, "bf16") == 0 ? ambiBF16
                                                               : ambiF32;
    if (argc > 3 || *rest || size < 1 || size >= 1 << 24 || (input == ambiF32 && strcmp(typeName, "f32") != 0)) {
        fputs("usage: mpirun -n RANKS mpi_gemm [SIZE [f32|bf16|f64]], with SIZE from 1 to 16777215\n", stderr);
        return MISUSE;
    }

    MPI_Init(&argc, &argv);
    ambiMpiComm_t comm = NULL;
    AMBI_CHECK(ambiMpiCommCreate(&comm, MPI_COMM_WORLD, NULL));
    const ambiDataType output = input == ambiF64 ? ambiF64 : ambiF32;
    compare((ambiGemmDesc){.m = size, .n = size, .k = size, .alpha = 1, .input = input, .output = output}, typeName,
            comm);
    AMBI_CHECK(ambiMpiCommDestroy(comm));
    MPI_Finalize();
    return EXIT_SUCCESS;
}
