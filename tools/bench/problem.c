#include "problem.h"

#include <err.h>
#include <strings.h>

#include "types.h"

const GemmType gemmTypes[] = {
    {"f32", ambiF32, ambiPrecisionDefault, .bytes = 4, .epsilon = 0x1p-24, .underflow = 0x1p-126},
    {"split", ambiF32, ambiPrecisionSplit, .bytes = 4, .epsilon = 0x1p-22, .underflow = 0x1p-126},
    {"tf32", ambiF32, ambiPrecisionTF32, .bytes = 4, .epsilon = 0x1p-10, .underflow = 0x1p-110},
    {"f16", ambiF16, ambiPrecisionDefault, .bytes = 2, .epsilon = 0x1p-11, .underflow = 0x1p-24},
    {"bf16", ambiBF16, ambiPrecisionDefault, .bytes = 2, .epsilon = 0x1p-8, .underflow = 0x1p-110},
    {"f64", ambiF64, ambiPrecisionDefault, .bytes = 8, .epsilon = 0x1p-53, .underflow = 0x1p-1022},
    {"split64", ambiF64, ambiPrecisionSplit, .bytes = 8, .epsilon = 0x1p-52, .underflow = 0x1p-1022},
    {"fp8", ambiF8E4M3, ambiPrecisionDefault, .bytes = 1, .epsilon = 0x1p-8, .underflow = 0x1p-110},
    {"e5m2", ambiF8E5M2, ambiPrecisionDefault, .bytes = 1, .epsilon = 0x1p-8, .underflow = 0x1p-110},
    {"i8", ambiI8, ambiPrecisionDefault, .bytes = 1, .epsilon = 0x1p-8, .underflow = 0x1p-110},
    {0},
};

const char *const gemmLayouts[4] = {"NN", "NT", "TN", "TT"};

const char *const epilogueNames[EPILOGUES] = {
    [NO_EPILOGUE] = "none", [BIAS] = "bias", [BIAS_AND_RELU] = "relu", [BIAS_AND_GELU] = "gelu"};

const char *const scalingNames[SCALINGS] = {
    [NO_SCALES] = "none", [TENSOR_SCALES] = "tensor", [ROW_SCALES] = "row", [BLOCK_SCALES] = "block"};

const GemmType *findType(const char *name) {
    for (const GemmType *type = gemmTypes; type->name; type++)
        if (strcasecmp(name, type->name) == 0) return type;
    return NULL;
}

const char *findLayout(const char *name) {
    for (size_t i = 0; i < sizeof gemmLayouts / sizeof *gemmLayouts; i++)
        if (strcasecmp(name, gemmLayouts[i]) == 0) return gemmLayouts[i];
    return NULL;
}

ambiDataType outputOf(const Problem *problem) {
    return problem->scaling ? ambiBF16 : ambiUsualOutputOf(problem->type->element);
}

int outputBytesOf(const Problem *problem) {
    if (problem->type->bytes > 1) return problem->type->bytes;
    return outputOf(problem) == ambiI32 ? sizeof(int32_t) : sizeof(int16_t);
}

void addProblem(Problems *problems, Problem problem) {
    enum { MOST_PROBLEMS = 100000 };
    const size_t count = problems->count;
    if (count == MOST_PROBLEMS) errx(MISUSE, "there may be at most %d matmuls in one run", MOST_PROBLEMS);
    const bool full = (count & (count - 1)) == 0; /* the capacity is a power of two */
    if (full) problems->items = reallocarray(problems->items, count ? 2 * count : 1, sizeof problem);
    if (!problems->items) err(EXIT_FAILURE, "the list of matmuls");
    problems->items[problems->count++] = problem;
}
