/* SpMV and SpMM, against dense products. */
#ifdef AMBI_DIALECT_HIP
#include <hipsparse/hipsparse.h>
#else
#include <cusparse.h>
#endif

#include "support.h"

#define SPARSE(name) LOWER(sparse##name)
#define CODE(name) UPPER(SPARSE_##name)

enum { M = 11, K = 7, N = 3, EMPTY_ROW = 4 };

static SPARSE(Handle_t) handle;

static void openSparse(void) {
    requireDevice();
    DO(SPARSE(Create)(&handle));
}

static void closeSparse(void) {
    if (handle) DO(SPARSE(Destroy)(handle));
}

TestSuite(sparse, .init = openSparse, .fini = closeSparse);

static DataType dataTypeOf(ambiLibraryType type) {
    static const DataType types[] = {[AMBI_R_32F] = DATA(R_32F),
                                     [AMBI_R_64F] = DATA(R_64F),
                                     [AMBI_R_16F] = DATA(R_16F),
                                     [AMBI_C_32F] = DATA(C_32F),
                                     [AMBI_C_64F] = DATA(C_64F)};
    return types[type];
}

typedef struct {
    bool isCoo, isWide, countsFromOne;
} Format;

static const Format plainCsr;

static Matrix mostlyZeros(ambiLibraryType type) {
    const Matrix matrix = randomMatrix(type, M, K);
    EACH_CELL (matrix)
        if (i == EMPTY_ROW || randomUniform() > -0.2) put(matrix, i, j, 0);
    return matrix;
}

static void putIndex(Format format, void *indices, int place, int index) {
    if (format.isWide) ((int64_t *)indices)[place] = index + format.countsFromOne;
    else ((int32_t *)indices)[place] = index + format.countsFromOne;
}

static SPARSE(SpMatDescr_t) compress(Matrix matrix, Format format) {
    void *rows = managedMemory(M * K * sizeof(int64_t)), *columns = managedMemory(M * K * sizeof(int64_t));
    void *values = managedMemory(M * K * sizeof(Number));
    int entries = 0;
    if (!format.isCoo) putIndex(format, rows, 0, 0);
    for (int i = 0; i < M; i++) {
        for (int j = 0; j < K; j++) {
            if (at(matrix, i, j) == 0) continue;
            if (format.isCoo) putIndex(format, rows, entries, i);
            putIndex(format, columns, entries, j);
            storeElement(values, entries++, matrix.type, at(matrix, i, j));
        }
        if (!format.isCoo) putIndex(format, rows, i + 1, entries);
    }
    const SPARSE(IndexType_t) index = format.isWide ? CODE(INDEX_64I) : CODE(INDEX_32I);
    const SPARSE(IndexBase_t) base = format.countsFromOne ? CODE(INDEX_BASE_ONE) : CODE(INDEX_BASE_ZERO);
    const DataType type = dataTypeOf(matrix.type);
    SPARSE(SpMatDescr_t) made = NULL;
    if (format.isCoo) DO(SPARSE(CreateCoo)(&made, M, K, entries, rows, columns, values, index, base, type));
    else DO(SPARSE(CreateCsr)(&made, M, K, entries, rows, columns, values, index, index, base, type));
    return made;
}

static Matrix applied(SPARSE(Operation_t) operation, Matrix matrix) {
    if (operation == CODE(OPERATION_NON_TRANSPOSE)) return matrix;
    const Matrix result = adjointOf(matrix);
    if (operation == CODE(OPERATION_TRANSPOSE))
        EACH_CELL (result) put(result, i, j, at(matrix, j, i));
    return result;
}

/* `scalars` holds α and β in its one column. */
static Matrix expected(Matrix scalars, Matrix a, Matrix b, Matrix c) {
    const Matrix result = productOf(a, b);
    EACH_CELL (result) put(result, i, j, at(scalars, 0, 0) * at(result, i, j) + at(scalars, 1, 0) * at(c, i, j));
    return result;
}

static const void *betaIn(Matrix scalars) { return (const char *)scalars.values + bytesOf(scalars.type); }

/* With lateX, it runs in a stream that first copies that to x. */
static void multiplyVector(SPARSE(Operation_t) operation, Matrix scalars, SPARSE(SpMatDescr_t) a, Matrix x, Matrix y,
                           const Matrix *lateX) {
    SPARSE(DnVecDescr_t) in = NULL, out = NULL;
    size_t bytes = 0;
    DO(SPARSE(CreateDnVec)(&in, x.rows, x.values, dataTypeOf(x.type)));
    DO(SPARSE(CreateDnVec)(&out, y.rows, y.values, dataTypeOf(y.type)));
#define SPMV                                                                                                           \
    handle, operation, scalars.values, a, in, betaIn(scalars), out, dataTypeOf(scalars.type), CODE(SPMV_ALG_DEFAULT)
    DO(SPARSE(SpMV_bufferSize)(SPMV, &bytes));
    void *buffer = deviceMemory(bytes + 1);
    ambiStream_t stream = lateX ? lateCopy(x.values, lateX->values, x.rows * bytesOf(x.type)) : NULL;
    DO(SPARSE(SetStream)(handle, stream));
    DO(SPARSE(SpMV)(SPMV, buffer));
    DO(SPARSE(DestroyDnVec)(in));
    DO_AND_WAIT(SPARSE(DestroyDnVec)(out));
    DO(SPARSE(SetStream)(handle, NULL));
    if (stream) ASSERT_OK(ambiStreamDestroy(stream));
}

static int operationsOf(ambiLibraryType type) { return isComplex(type) ? 3 : 2; }

Test(sparse, spmv_takes_each_format_and_operation) {
    EACH_PRECISION (type)
        for (int bits = 0; bits < 8; bits++)
            for (int operation = 0; operation < operationsOf(type); operation++) {
                const Matrix dense = mostlyZeros(type), a = applied(operation, dense),
                             scalars = randomMatrix(type, 2, 1);
                const Matrix x = randomMatrix(type, a.columns, 1), y = randomMatrix(type, a.rows, 1);
                const Matrix wanted = expected(scalars, a, x, y);
                SPARSE(SpMatDescr_t) compressed = compress(dense, (Format){bits & 1, bits & 2, bits & 4});
                multiplyVector(operation, scalars, compressed, x, y, NULL);
                expectNear(y, wanted, "y");
                DO(SPARSE(DestroySpMat)(compressed));
            }
}

/* A row-major matrix is stored as its transpose would be. */
static Matrix storedAs(bool byRows, Matrix matrix) { return applied(byRows ? CODE(OPERATION_TRANSPOSE) : 0, matrix); }

static SPARSE(DnMatDescr_t) describe(Matrix stored, bool byRows) {
    SPARSE(DnMatDescr_t) made = NULL;
    DO(SPARSE(CreateDnMat)(&made, byRows ? stored.columns : stored.rows, byRows ? stored.rows : stored.columns,
                           stored.pitch, stored.values, dataTypeOf(stored.type),
                           byRows ? CODE(ORDER_ROW) : CODE(ORDER_COL)));
    return made;
}

Test(sparse, spmm_takes_each_order_and_transposition) {
    EACH_PRECISION (type)
        for (int bits = 0; bits < 16; bits++) {
            const bool byRows = bits & 2;
            const int opA = bits & 4 ? operationsOf(type) - 1 : 0, opB = bits & 8 ? CODE(OPERATION_TRANSPOSE) : 0;
            const Matrix dense = mostlyZeros(type), a = applied(opA, dense), scalars = randomMatrix(type, 2, 1);
            const Matrix b = randomMatrix(type, a.columns, N), c = randomMatrix(type, a.rows, N);
            const Matrix wanted = expected(scalars, a, b, c), result = storedAs(byRows, c);
            SPARSE(SpMatDescr_t) compressed = compress(dense, (Format){.isCoo = bits & 1});
            SPARSE(DnMatDescr_t)
            in = describe(storedAs(byRows, applied(opB, b)), byRows), out = describe(result, byRows);
            size_t bytes = 0;
#define SPMM                                                                                                           \
    handle, opA, opB, scalars.values, compressed, in, betaIn(scalars), out, dataTypeOf(type), CODE(SPMM_ALG_DEFAULT)
            DO(SPARSE(SpMM_bufferSize)(SPMM, &bytes));
            void *buffer = deviceMemory(bytes + 1);
            DO(SPARSE(SpMM_preprocess)(SPMM, buffer));
            DO_AND_WAIT(SPARSE(SpMM)(SPMM, buffer));
            expectNear(storedAs(byRows, result), wanted, "C");
            DO(SPARSE(DestroyDnMat)(in) || SPARSE(DestroyDnMat)(out) || SPARSE(DestroySpMat)(compressed));
        }
}

Test(sparse, halves_are_summed_in_fp32_and_a_beta_of_zero_ignores_nan) {
    const Matrix a = mostlyZeros(AMBI_R_16F), x = randomMatrix(AMBI_R_16F, K, 1), wide = zeroMatrix(AMBI_R_32F, K, 1);
    const Matrix y = zeroMatrix(AMBI_R_32F, M, 1), scalars = zeroMatrix(AMBI_R_32F, 2, 1);
    put(scalars, 0, 0, 1);
    EACH_CELL (x) put(wide, i, j, at(x, i, j));
    EACH_CELL (y) put(y, i, j, NAN);
    SPARSE(SpMatDescr_t) compressed = compress(a, plainCsr);
    multiplyVector(CODE(OPERATION_NON_TRANSPOSE), scalars, compressed, x, y, NULL);
    expectNear(y, productOf(a, wide), "y");
    DO(SPARSE(DestroySpMat)(compressed));
}

Test(sparse, scalars_on_the_device_and_new_values_are_read_in_the_streams_order) {
    const Matrix a = mostlyZeros(AMBI_R_64F), x = randomMatrix(AMBI_R_64F, K, 1), y = randomMatrix(AMBI_R_64F, M, 1);
    const Matrix scalars = randomMatrix(AMBI_R_64F, 2, 1), doubled = copyOf(a);
    EACH_CELL (a) put(doubled, i, j, 2 * at(a, i, j));
    const Matrix wanted = expected(scalars, doubled, x, y);
    SPARSE(SpMatDescr_t) compressed = compress(a, plainCsr), other = compress(doubled, plainCsr);
    void *values = NULL;
    int64_t rows = 0, columns = 0, entries = 0;
    DO(SPARSE(SpMatGetValues)(other, &values));
    DO(SPARSE(SpMatSetValues)(compressed, values));
    DO(SPARSE(SpMatGetSize)(compressed, &rows, &columns, &entries));
    cr_expect(rows == M && columns == K && entries > 0 && entries < M * K);
    DO(SPARSE(SetPointerMode)(handle, CODE(POINTER_MODE_DEVICE)));
    multiplyVector(CODE(OPERATION_NON_TRANSPOSE), scalars, compressed, zeroMatrix(AMBI_R_64F, K, 1), y, &x);
    expectNear(y, wanted, "y");
    DO(SPARSE(DestroySpMat)(compressed) || SPARSE(DestroySpMat)(other));
}

Test(sparse, the_older_description_keeps_its_settings) {
    SPARSE(MatDescr_t) properties = NULL;
    DO(SPARSE(CreateMatDescr)(&properties));
    cr_expect_eq(SPARSE(GetMatIndexBase)(properties), CODE(INDEX_BASE_ZERO));
    DO(SPARSE(SetMatIndexBase)(properties, CODE(INDEX_BASE_ONE)));
    DO(SPARSE(SetMatType)(properties, CODE(MATRIX_TYPE_SYMMETRIC)));
    cr_expect_eq(SPARSE(GetMatIndexBase)(properties), CODE(INDEX_BASE_ONE));
    cr_expect_eq(SPARSE(GetMatType)(properties), CODE(MATRIX_TYPE_SYMMETRIC));
    DO(SPARSE(DestroyMatDescr)(properties));
}

Test(sparse, bad_arguments_give_the_vendors_statuses) {
    const float one = 1;
    const int invalid = CODE(STATUS_INVALID_VALUE);
    void *values = managedMemory(1024);
    size_t bytes = 0;
    SPARSE(SpMatDescr_t) a = compress(mostlyZeros(AMBI_R_32F), plainCsr), none = NULL;
    SPARSE(DnVecDescr_t) x = NULL, y = NULL, wide = NULL;
    SPARSE(DnMatDescr_t) dense = NULL;
    DO(SPARSE(CreateDnVec)(&x, K, values, DATA(R_32F)) || SPARSE(CreateDnVec)(&y, M, values, DATA(R_32F)));
    DO(SPARSE(CreateDnVec)(&wide, M, values, DATA(R_64F)));
#define SIZE(handle, x, y)                                                                                             \
    SPARSE(SpMV_bufferSize)(handle, 0, &one, a, x, &one, y, DATA(R_32F), CODE(SPMV_ALG_DEFAULT), &bytes)
    EXPECT_RESULT(invalid, SIZE(handle, y, x));
    EXPECT_RESULT(invalid, SIZE(handle, NULL, y));
    EXPECT_RESULT(invalid, SIZE(NULL, x, y));
    EXPECT_RESULT(CODE(STATUS_NOT_SUPPORTED), SIZE(handle, x, wide));
    EXPECT_RESULT(invalid, SPARSE(CreateDnMat)(&dense, M, N, M - 1, values, DATA(R_32F), CODE(ORDER_COL)));
    EXPECT_RESULT(invalid, SPARSE(CreateCoo)(&none, M, -1, 0, values, values, values, CODE(INDEX_32I), 0, DATA(R_32F)));
    cr_expect(strstr(SPARSE(GetErrorName)(invalid), "SPARSE_STATUS_INVALID_VALUE"));
    DO(SPARSE(DestroyDnVec)(x) || SPARSE(DestroyDnVec)(y) || SPARSE(DestroyDnVec)(wide) || SPARSE(DestroySpMat)(a));
}
