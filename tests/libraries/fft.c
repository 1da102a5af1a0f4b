/* Transforms, against the sum that defines them. */
#ifdef AMBI_DIALECT_HIP
#include <hipfft/hipfft.h>
#define INVERSE HIPFFT_BACKWARD
#else
#include <cufft.h>
#define INVERSE CUFFT_INVERSE
#endif

#include "support.h"

#define FFT(name) LOWER(fft##name)
#define CODE(name) UPPER(FFT_##name)

TestSuite(fft, .init = requireDevice);

/* A lower rank has leading lengths of 1. A stride of 0 stands for no layout. */
typedef struct {
    int rank, n[3], batch;
    int stride, spare; /* `spare` is added to each length of the layout */
    bool isInterleaved, isInPlace;
} Case;

typedef struct {
    void *values;
    ambiLibraryType type;
    int rowLength, embed[3], stride, distance;
} Array;

static int countOf(const Case *c) { return c->n[0] * c->n[1] * c->n[2]; }

static Array arrayOf(const Case *c, ambiLibraryType type, bool isRealTransform) {
    const int half = c->n[2] / 2 + 1;
    Array array = {.type = type, .rowLength = isRealTransform && isComplex(type) ? half : c->n[2], .stride = 1};
    array.embed[0] = c->n[0];
    array.embed[1] = c->n[1] + (c->rank > 1 ? c->spare : 0);
    array.embed[2] = (c->isInPlace && !isComplex(type) ? 2 * half : array.rowLength) + c->spare;
    if (c->stride) array.stride = c->isInterleaved ? c->batch : c->stride;
    const int span = array.embed[0] * array.embed[1] * array.embed[2] * array.stride;
    array.distance = c->isInterleaved ? 1 : span;
    array.values = managedMemory((size_t)span * c->batch * bytesOf(type));
    return array;
}

/* Values are numbered through the batch as if they were packed, with whole rows. */
static size_t offsetOf(const Case *c, const Array *array, int number) {
    const int z = number % c->n[2], y = number / c->n[2] % c->n[1], x = number / c->n[2] / c->n[1] % c->n[0];
    return (size_t)(number / countOf(c)) * array->distance +
           (size_t)((x * array->embed[1] + y) * array->embed[2] + z) * array->stride;
}

static Matrix transformOf(const Case *c, Matrix signal, ambiLibraryType type) {
    const Matrix spectrum = zeroMatrix(type, signal.rows, signal.columns);
    EACH_CELL (spectrum) {
        Number sum = 0;
        for (int k = 0; k < signal.rows; k++) {
            double turns = 0;
            for (int d = 2, below = 1; d >= 0; below *= c->n[d--])
                turns += (double)(i / below % c->n[d] * (k / below % c->n[d]) % c->n[d]) / c->n[d];
            sum += at(signal, k, j) * cexp(-2 * M_PI * I * turns);
        }
        put(spectrum, i, j, sum);
    }
    return spectrum;
}

static FFT(Type) typeOf(ambiLibraryType in, ambiLibraryType out) {
    if (isSingle(in)) return !isComplex(in) ? CODE(R2C) : isComplex(out) ? CODE(C2C) : CODE(C2R);
    return !isComplex(in) ? CODE(D2Z) : isComplex(out) ? CODE(Z2Z) : CODE(Z2D);
}

static FFT(Result) execute(FFT(Handle) plan, FFT(Type) type, void *in, void *out, int direction) {
    switch (type) {
    case CODE(C2C): return FFT(ExecC2C)(plan, in, out, direction);
    case CODE(Z2Z): return FFT(ExecZ2Z)(plan, in, out, direction);
    case CODE(R2C): return FFT(ExecR2C)(plan, in, out);
    case CODE(D2Z): return FFT(ExecD2Z)(plan, in, out);
    case CODE(C2R): return FFT(ExecC2R)(plan, in, out);
    default: return FFT(ExecZ2D)(plan, in, out);
    }
}

static FFT(Handle) planOf(const Case *c, FFT(Type) type, Array in, Array out) {
    FFT(Handle) plan = 0;
    int n[] = {c->n[0], c->n[1], c->n[2]};
    const int first = 3 - c->rank;
    if (c->stride)
        DO(FFT(PlanMany)(&plan, c->rank, n + first, in.embed + first, in.stride, in.distance, out.embed + first,
                         out.stride, out.distance, type, c->batch));
    else if (c->rank == 1) DO(FFT(Plan1d)(&plan, n[2], type, c->batch));
    else if (c->batch > 1) DO(FFT(PlanMany)(&plan, c->rank, n + first, NULL, 7, 7, NULL, 7, 7, type, c->batch));
    else if (c->rank == 2) DO(FFT(Plan2d)(&plan, n[1], n[2], type));
    else DO(FFT(Plan3d)(&plan, n[0], n[1], n[2], type));
    return plan;
}

static void expectTransform(const Case *c, Matrix given, Matrix wanted, int direction) {
    const bool isReal = !isComplex(given.type) || !isComplex(wanted.type);
    const Array in = arrayOf(c, given.type, isReal);
    Array out = arrayOf(c, wanted.type, isReal);
    if (c->isInPlace) out.values = in.values;
    EACH_CELL (given)
        if (i % c->n[2] < in.rowLength)
            storeElement(in.values, offsetOf(c, &in, j * given.rows + i), in.type, at(given, i, j));
    const FFT(Type) type = typeOf(in.type, out.type);
    const FFT(Handle) plan = planOf(c, type, in, out);
    DO_AND_WAIT(execute(plan, type, in.values, out.values, direction));
    DO(FFT(Destroy)(plan));
    const Matrix got = copyOf(wanted);
    EACH_CELL (got)
        if (i % c->n[2] < out.rowLength)
            put(got, i, j, loadElement(out.values, offsetOf(c, &out, j * got.rows + i), out.type));
    char what[80];
    snprintf(what, sizeof what, "%d of %d x %d x %d in direction %d", c->batch, c->n[0], c->n[1], c->n[2], direction);
    expectNear(got, wanted, what);
}

static void expectBothDirections(const Case *cases, int count) {
    for (const Case *c = cases; c < cases + count; c++)
        EACH_PRECISION (type) {
            const Matrix signal = randomMatrix(type, countOf(c), c->batch), scaled = copyOf(signal);
            const Matrix spectrum = transformOf(c, signal, isSingle(type) ? AMBI_C_32F : AMBI_C_64F);
            EACH_CELL (scaled) put(scaled, i, j, at(signal, i, j) * countOf(c));
            expectTransform(c, signal, spectrum, CODE(FORWARD));
            expectTransform(c, spectrum, scaled, INVERSE);
        }
}

#define CASES(...) expectBothDirections((const Case[]){__VA_ARGS__}, LENGTH(((const Case[]){__VA_ARGS__})))

Test(fft, any_length_is_transformed_and_neither_direction_is_scaled) {
    CASES({1, {1, 1, 2}, .batch = 1}, {1, {1, 1, 64}, .batch = 1}, {1, {1, 1, 105}, .batch = 3},
          {1, {1, 1, 131}, .batch = 2});
}

Test(fft, the_last_dimension_is_contiguous_and_halved) {
    CASES({2, {1, 5, 6}, .batch = 1}, {3, {3, 4, 5}, .batch = 1}, {2, {1, 67, 2}, .batch = 2});
}

Test(fft, real_rows_are_padded_in_place) {
    CASES({1, {1, 1, 10}, 3, .isInPlace = true}, {3, {2, 3, 7}, 2, .isInPlace = true});
}

Test(fft, layouts_give_strides_and_embeddings) {
    CASES({1, {1, 1, 12}, 4, .stride = 1, .isInterleaved = true}, {2, {1, 3, 8}, 2, .stride = 3, .spare = 2},
          {3, {2, 3, 4}, 2, .stride = 1, .spare = 2});
}

Test(fft, a_long_batch_of_a_prime_length_finds_each_tone) {
    enum { N = 40009, BATCH = 5 };
    Matrix signal = zeroMatrix(AMBI_C_64F, N, BATCH);
    const Matrix wanted = copyOf(signal);
    signal.pitch = N;
    EACH_CELL (signal) put(signal, i, j, cexp(2 * M_PI * I * (i * (j + 1) % N) / N));
    for (int j = 0; j < BATCH; j++) put(wanted, j + 1, j, N);
    FFT(Handle) plan = 0;
    DO(FFT(Plan1d)(&plan, N, CODE(Z2Z), BATCH));
    DO_AND_WAIT(FFT(ExecZ2Z)(plan, signal.values, signal.values, CODE(FORWARD)));
    DO(FFT(Destroy)(plan));
    expectNear(signal, wanted, "the tones");
}

Test(fft, a_plan_with_the_callers_work_area_keeps_its_streams_order) {
    const Case c = {1, {1, 1, 30}, .batch = 1};
    const Matrix signal = randomMatrix(AMBI_C_32F, 30, 1), values = zeroMatrix(AMBI_C_32F, 30, 1);
    const Matrix wanted = transformOf(&c, signal, AMBI_C_32F);
    FFT(Handle) plan = 0;
    size_t estimate = 0, made = 0, asked = 1;
    DO(FFT(Estimate1d)(30, CODE(C2C), 1, &estimate));
    DO(FFT(Create)(&plan));
    DO(FFT(SetAutoAllocation)(plan, false));
    DO(FFT(MakePlan1d)(plan, 30, CODE(C2C), 1, &made));
    DO(FFT(GetSize)(plan, &asked));
    cr_expect_eq(asked, made);
    DO(FFT(SetWorkArea)(plan, deviceMemory(made + 1)));
    ambiStream_t stream = lateCopy(values.values, signal.values, 30 * bytesOf(AMBI_C_32F));
    DO(FFT(SetStream)(plan, stream));
    DO_AND_WAIT(FFT(ExecC2C)(plan, values.values, values.values, CODE(FORWARD)));
    expectNear(values, wanted, "the transform of what the stream copied");
    DO(FFT(Destroy)(plan));
    ASSERT_OK(ambiStreamDestroy(stream));
}

Test(fft, bad_arguments_give_the_vendors_results) {
    FFT(Handle) plan = 0;
    int n[] = {4, 4, 4, 4};
    void *values = managedMemory(1024);
    EXPECT_RESULT(CODE(INVALID_SIZE), FFT(Plan1d)(&plan, 0, CODE(C2C), 1));
    EXPECT_RESULT(CODE(INVALID_SIZE), FFT(Plan1d)(&plan, 4, CODE(C2C), 0));
    EXPECT_RESULT(CODE(INVALID_VALUE), FFT(PlanMany)(&plan, 4, n, NULL, 1, 0, NULL, 1, 0, CODE(C2C), 1));
    EXPECT_RESULT(CODE(INVALID_VALUE), FFT(PlanMany)(&plan, 1, n, n, 0, 4, n, 1, 4, CODE(C2C), 1));
    EXPECT_RESULT(CODE(INVALID_TYPE), FFT(Plan1d)(&plan, 4, (FFT(Type))1, 1));
    DO(FFT(Create)(&plan));
    EXPECT_RESULT(CODE(INVALID_PLAN), FFT(ExecC2C)(plan, values, values, CODE(FORWARD)));
    DO(FFT(Destroy)(plan));
    DO(FFT(Plan1d)(&plan, 4, CODE(C2C), 1));
    EXPECT_RESULT(CODE(INVALID_VALUE), FFT(ExecC2C)(plan, values, values, 0));
    size_t bytes = 0;
    EXPECT_RESULT(CODE(INVALID_PLAN), FFT(MakePlan1d)(plan, 8, CODE(C2C), 1, &bytes));
    DO(FFT(Destroy)(plan));
    EXPECT_RESULT(CODE(INVALID_PLAN), FFT(ExecC2C)(0, values, values, CODE(FORWARD)));
}
