/* The several ways to describe a transform, each turned into a Shape, and the calls that take them. */
#include "plans.h"

/* A rank out of range, or no lengths, gives a shape that the checks refuse. */
static Shape shapeOfMany64(AMBI_MANY_PARAMETERS(long long)) {
    Shape shape = {.type = type,
                   .rank = n ? rank : 0,
                   .batch = batch,
                   .hasLayouts = inEmbed && outEmbed,
                   .in = {.stride = inStride, .distance = inDistance},
                   .out = {.stride = outStride, .distance = outDistance}};
    for (int i = 0; i < shape.rank && rank <= MAX_RANK; i++) {
        shape.n[i] = n[i];
        if (!shape.hasLayouts) continue;
        shape.in.embed[i] = inEmbed[i];
        shape.out.embed[i] = outEmbed[i];
    }
    return shape;
}

static const long long *widened(const int *lengths, int rank, long long wide[MAX_RANK]) {
    if (!lengths) return NULL;
    for (int i = 0; i < rank && rank <= MAX_RANK; i++) wide[i] = lengths[i];
    return wide;
}

static Shape shapeOfMany(AMBI_MANY_PARAMETERS(int)) {
    long long wideN[MAX_RANK] = {0}, wideIn[MAX_RANK] = {0}, wideOut[MAX_RANK] = {0};
    return shapeOfMany64(rank, widened(n, rank, wideN), widened(inEmbed, rank, wideIn), inStride, inDistance,
                         widened(outEmbed, rank, wideOut), outStride, outDistance, type, batch);
}

#define CALLS_ON_HANDLE(form, shape, ...)                                                                              \
    ambiFftResult ambiFftMakePlan##form(ambiFftHandle plan, __VA_ARGS__, size_t *bytes) {                              \
        return ambiMakePlan(plan, shape, bytes);                                                                       \
    }                                                                                                                  \
    ambiFftResult ambiFftGetSize##form(ambiFftHandle plan, __VA_ARGS__, size_t *bytes) {                               \
        return ambiIsPlan(plan) ? ambiEstimatePlan(shape, bytes) : AMBI_FFT_INVALID_PLAN;                              \
    }

#define CALLS(form, shape, ...)                                                                                        \
    CALLS_ON_HANDLE(form, shape, __VA_ARGS__)                                                                          \
    ambiFftResult ambiFftPlan##form(ambiFftHandle *plan, __VA_ARGS__) { return ambiCreateMadePlan(plan, shape); }      \
    ambiFftResult ambiFftEstimate##form(__VA_ARGS__, size_t *bytes) { return ambiEstimatePlan(shape, bytes); }

CALLS(1d, ((Shape){.type = type, .rank = 1, .n = {nx}, .batch = batch}), int nx, ambiFftType type, int batch)
CALLS(2d, ((Shape){.type = type, .rank = 2, .n = {nx, ny}, .batch = 1}), int nx, int ny, ambiFftType type)
CALLS(3d, ((Shape){.type = type, .rank = 3, .n = {nx, ny, nz}, .batch = 1}), int nx, int ny, int nz, ambiFftType type)
CALLS(Many, shapeOfMany(AMBI_MANY_ARGUMENTS), AMBI_MANY_PARAMETERS(int))
CALLS_ON_HANDLE(Many64, shapeOfMany64(AMBI_MANY_ARGUMENTS), AMBI_MANY_PARAMETERS(long long))

ambiFftResult ambiFftXtMakePlanMany(ambiFftHandle plan, int rank, const long long *n, const long long *inEmbed,
                                    long long inStride, long long inDistance, ambiLibraryType inType,
                                    const long long *outEmbed, long long outStride, long long outDistance,
                                    ambiLibraryType outType, long long batch, size_t *bytes, ambiLibraryType compute) {
    static const struct {
        ambiLibraryType in, out, compute;
        ambiFftType type;
    } types[] = {
        {AMBI_C_32F, AMBI_C_32F, AMBI_C_32F, AMBI_FFT_C2C}, {AMBI_C_64F, AMBI_C_64F, AMBI_C_64F, AMBI_FFT_Z2Z},
        {AMBI_R_32F, AMBI_C_32F, AMBI_C_32F, AMBI_FFT_R2C}, {AMBI_R_64F, AMBI_C_64F, AMBI_C_64F, AMBI_FFT_D2Z},
        {AMBI_C_32F, AMBI_R_32F, AMBI_C_32F, AMBI_FFT_C2R}, {AMBI_C_64F, AMBI_R_64F, AMBI_C_64F, AMBI_FFT_Z2D},
    };
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        const ambiFftType type = types[i].type;
        if (types[i].in == inType && types[i].out == outType && types[i].compute == compute)
            return ambiMakePlan(plan, shapeOfMany64(AMBI_MANY_ARGUMENTS), bytes);
    }
    return AMBI_FFT_NOT_SUPPORTED;
}
