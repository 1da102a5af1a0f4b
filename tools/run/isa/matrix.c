/* MFMA and WMMA: D = A * B + C, with the matrices spread over a wave's registers. The layouts are the general formulas
 * of the ISA guides' chapters on matrix arithmetic. Sums are fused multiply-adds in order of k; a card may sum the
 * narrow types in another order, and wider.
 *
 * An "item" is one element of a lane's registers. Every shape here is square, M = N = `size`, and may hold several
 * independent blocks. Lane `size * g + i` of A holds items of row i, and of B items of column i, for one block and
 * one run of k. Lane `size * g + j` of C and D holds items of column j. */
#include "operands.h"

typedef enum { HALF, BFLOAT, SINGLE, XF32, DOUBLE, INT8, INT32, FP8, BF8 } Element;

typedef struct MatrixShape {
    int size, depth, blocks;
    Element a, b, result;
} MatrixShape;

enum { MAX_ITEMS = 32, ROWS_AT_ONCE = 4 };
enum { HIGH_RESULT = 1 << 2 }; /* in `control`, whose low two bits say whether integer A and B are signed */

typedef union {
    float singles[MAX_ITEMS][MAX_LANES];
    double doubles[MAX_ITEMS / 2][MAX_LANES];
    uint32_t integers[MAX_ITEMS][MAX_LANES];
} Items;

typedef struct {
    Generation generation;
    int size, blocks, groups; /* a group is `size` lanes */
    int runs, inputItems;     /* k is split into runs, each of which lies in one group */
    int resultItems;
    bool isDouble;
} Layout;

static Layout layoutOf(const Wave *wave, const MatrixShape *shape) {
    const Generation generation = targetOf(wave)->generation;
    const int groups = wave->size / shape->size;
    const int runs = generation == RDNA3 ? 1 : groups / shape->blocks; /* RDNA3 repeats A and B in both groups */
    return (Layout){generation,
                    shape->size,
                    shape->blocks,
                    groups,
                    runs,
                    shape->depth / runs,
                    shape->blocks * shape->size / groups,
                    shape->result == DOUBLE};
}

/* The row of D that an item of a group holds, counting on through the blocks. */
static int resultRow(const Layout *layout, int group, int item) {
    if (layout->generation == RDNA4) return group * layout->resultItems + item;
    const int together = layout->generation == RDNA3 || layout->isDouble ? 1 : 4;
    return (item / together * layout->groups + group) * together + item % together;
}

static int inputLane(const Layout *layout, int group, int block, int run) {
    return layout->size * (layout->generation == RDNA3 ? group : run * layout->blocks + block);
}

#define WRAPPING_FMA(a, b, c) ((a) * (b) + (c))

/* Four rows at a time, which always lie in one block, give the host independent sums to work on. */
#define MULTIPLY(name, T, member, WIDTH, multiplyAdd)                                                                  \
    static void name(const Layout *layout, const Items *a, const Items *b, Items *d) {                                 \
        for (int first = 0; first < layout->groups * layout->size; first += WIDTH) {                                   \
            const int group = first / layout->size, column = first % layout->size;                                     \
            for (int item = 0; item < layout->resultItems; item += ROWS_AT_ONCE) {                                     \
                const int row = resultRow(layout, group, item), step = resultRow(layout, group, item + 1) - row;       \
                T sums[ROWS_AT_ONCE][WIDTH];                                                                           \
                for (int i = 0; i < ROWS_AT_ONCE; i++) memcpy(sums[i], &d->member[item + i][first], sizeof sums[i]);   \
                for (int run = 0; run < layout->runs; run++) {                                                         \
                    const int lane = inputLane(layout, group, row / layout->size, run);                                \
                    for (int k = 0; k < layout->inputItems; k++) {                                                     \
                        const T *left = &a->member[k][lane + row % layout->size],                                      \
                                *right = &b->member[k][lane + column];                                                 \
                        for (int i = 0; i < ROWS_AT_ONCE; i++)                                                         \
                            _Pragma("omp simd") for (int j = 0; j < WIDTH; j++) sums[i][j] =                           \
                                multiplyAdd(left[i * step], right[j], sums[i][j]);                                     \
                    }                                                                                                  \
                }                                                                                                      \
                for (int i = 0; i < ROWS_AT_ONCE; i++) memcpy(&d->member[item + i][first], sums[i], sizeof sums[i]);   \
            }                                                                                                          \
        }                                                                                                              \
    }

MULTIPLY(multiplySingles, float, singles, 16, fmaf)
MULTIPLY(multiplySmallSingles, float, singles, 4, fmaf)
MULTIPLY(multiplyDoubles, double, doubles, 8, fma)
MULTIPLY(multiplyIntegers, uint32_t, integers, 16, WRAPPING_FMA)

static ByteFormat byteFormat(const Wave *wave, Element element) {
    if (targetOf(wave)->generation == CDNA3) return element == FP8 ? E4M3_FNUZ : E5M2_FNUZ;
    return element == FP8 ? E4M3 : E5M2;
}

static int bitsOf(Element element) {
    return element == DOUBLE                      ? 64
           : element == HALF || element == BFLOAT ? 16
           : element == INT8 || element >= FP8    ? 8
                                                  : 32;
}

/* Where an operand's items lie: `stride` bits apart, from bit `start` of its first register. */
typedef struct {
    Element element;
    int count, start, stride;
    bool isSigned;
} Packing;

static Packing dense(Element element, int count, bool isSigned) {
    return (Packing){element, count, 0, bitsOf(element), isSigned};
}

static void unpack(const Wave *wave, const Operand *operand, Packing packing, Items *restrict items) {
    enum { XF32_KEPT = ~0x1fff }; /* ten bits of the fraction */
    const int lanes = wave->size;
    Lanes spare;
    const uint32_t *constant = operand->kind == VECTOR ? NULL : fetch(wave, operand, U64, &spare);
    for (int item = 0; item < packing.count; item++) {
        const int bit = packing.start + item * packing.stride, shift = constant ? 0 : bit % 32;
        const uint32_t *restrict from = constant ? constant : wave->v[operand->first + bit / 32];
        float *restrict to = items->singles[item];
        uint32_t *restrict words = items->integers[item];
        switch (packing.element) {
        case HALF:
            for (int i = 0; i < lanes; i++) to[i] = fromHalf(from[i] >> shift);
            break;
        case BFLOAT:
            for (int i = 0; i < lanes; i++) to[i] = fromBfloat(from[i] >> shift);
            break;
        case XF32:
            for (int i = 0; i < lanes; i++) words[i] = from[i] & XF32_KEPT;
            break;
        case DOUBLE:
            for (int i = 0; i < lanes; i++) items->doubles[item][i] = readF64(from[i], from[MAX_LANES + i]);
            break;
        case INT8:
            for (int i = 0; i < lanes; i++)
                words[i] = packing.isSigned ? (uint32_t)signExtend(from[i] >> shift, 8) : from[i] >> shift & 0xff;
            break;
        case FP8:
        case BF8:
            for (int i = 0; i < lanes; i++) to[i] = fromByteFloat(from[i] >> shift, byteFormat(wave, packing.element));
            break;
        default: memcpy(words, from, sizeof(Row));
        }
    }
}

static void pack(Wave *wave, const Operand *operand, Packing packing, const Items *restrict items) {
    for (int item = 0; item < packing.count; item++) {
        const int bit = packing.start + item * packing.stride, shift = bit % 32;
        uint32_t *restrict to = wave->v[operand->first + bit / 32];
        if (packing.element == DOUBLE) {
            for (int i = 0; i < MAX_LANES; i++) {
                to[i] = (uint32_t)bitsF64(items->doubles[item][i]);
                to[MAX_LANES + i] = (uint32_t)(bitsF64(items->doubles[item][i]) >> 32);
            }
        } else if (bitsOf(packing.element) == 16) {
            for (int i = 0; i < wave->size; i++) {
                const float value = items->singles[item][i];
                to[i] = (to[i] & ~(0xffffu << shift)) | (packing.element == HALF ? bitsF16(value) : toBfloat(value))
                                                            << shift;
            }
        } else {
            memcpy(to, items->integers[item], sizeof(Row));
        }
    }
}

static void flushBelow(Items *items, int count, float leastNormal) {
    for (int item = 0; item < count; item++) {
        float *values = items->singles[item];
        for (int i = 0; i < MAX_LANES; i++)
            values[i] = fabsf(values[i]) < leastNormal ? copysignf(0, values[i]) : values[i];
    }
}

/* The execution mask is ignored, as on a card. */
static void runMatrix(Wave *wave, const Instruction *instruction) {
    const MatrixShape *shape = instruction->definition->shape;
    const Layout layout = layoutOf(wave, shape);
    Packing result = dense(shape->result, layout.resultItems, false);
    if (layout.generation == RDNA3) { /* whose 16-bit results each take half of a register of their own */
        result.stride = 32;
        result.start = instruction->control & HIGH_RESULT ? 16 : 0;
    }
    Items a, b, d;
    unpack(wave, &instruction->sources[0], dense(shape->a, layout.inputItems, instruction->control & 1), &a);
    unpack(wave, &instruction->sources[1], dense(shape->b, layout.inputItems, instruction->control & 2), &b);
    unpack(wave, &instruction->sources[2], result, &d);

    const bool flushes = layout.generation == CDNA2 && bitsOf(shape->a) == 16; /* these have no subnormals at all */
    if (flushes) {
        flushBelow(&a, layout.inputItems, shape->a == HALF ? 0x1p-14f : 0x1p-126f);
        flushBelow(&b, layout.inputItems, shape->a == HALF ? 0x1p-14f : 0x1p-126f);
        flushBelow(&d, layout.resultItems, 0x1p-126f);
    }
    if (shape->result == DOUBLE) multiplyDoubles(&layout, &a, &b, &d);
    else if (shape->result == INT32) multiplyIntegers(&layout, &a, &b, &d);
    else if (shape->size == 4) multiplySmallSingles(&layout, &a, &b, &d);
    else multiplySingles(&layout, &a, &b, &d);
    if (flushes) flushBelow(&d, layout.resultItems, 0x1p-126f);
    pack(wave, &instruction->results[0], result, &d);
}

static bool prepareMatrix(Instruction *instruction, Decoding *decoding) {
    Syntax *syntax = &decoding->syntax;
    const MatrixShape *shape = instruction->definition->shape;
    if (syntax->operandCount != 4 || decoding->waveSize != decoding->target->waveSize) return false;
    instruction->results[0] = syntax->operands[0];
    instruction->sources[0] = syntax->operands[1];
    instruction->sources[1] = syntax->operands[2];
    instruction->sources[2] = bindConstant(syntax->operands[3], shape->result == DOUBLE ? F64
                                                                : shape->result == HALF ? F16
                                                                                        : F32);
    if (shape->a == INT8) instruction->control = isRdna(decoding->target) ? takeBits(syntax, "neg_lo", 0) & 3 : 3;
    if (bitsOf(shape->result) == 16) instruction->control = takeBits(syntax, "op_sel", 0) & HIGH_RESULT;
    instruction->run = runMatrix;
    return true;
}

#define SHAPE(name, ...)                                                                                               \
    {                                                                                                                  \
        name, CLASS_MATRIX, prepareMatrix, .shape = &(const MatrixShape) { __VA_ARGS__ }                               \
    }
#define BYTE_SHAPES(prefix, size, depth)                                                                               \
    SHAPE(prefix "_fp8_fp8", size, depth, 1, FP8, FP8, SINGLE),                                                        \
        SHAPE(prefix "_fp8_bf8", size, depth, 1, FP8, BF8, SINGLE),                                                    \
        SHAPE(prefix "_bf8_fp8", size, depth, 1, BF8, FP8, SINGLE),                                                    \
        SHAPE(prefix "_bf8_bf8", size, depth, 1, BF8, BF8, SINGLE)

/* The name, then size, depth, blocks, and the types of A, B and D. */
static const Definition definitions[] = {
    SHAPE("v_mfma_f32_32x32x1_2b_f32", 32, 1, 2, SINGLE, SINGLE, SINGLE),
    SHAPE("v_mfma_f32_16x16x1_4b_f32", 16, 1, 4, SINGLE, SINGLE, SINGLE),
    SHAPE("v_mfma_f32_4x4x1_16b_f32", 4, 1, 16, SINGLE, SINGLE, SINGLE),
    SHAPE("v_mfma_f32_32x32x2_f32", 32, 2, 1, SINGLE, SINGLE, SINGLE),
    SHAPE("v_mfma_f32_16x16x4_f32", 16, 4, 1, SINGLE, SINGLE, SINGLE),
    SHAPE("v_mfma_f32_32x32x4_xf32", 32, 4, 1, XF32, XF32, SINGLE),
    SHAPE("v_mfma_f32_16x16x8_xf32", 16, 8, 1, XF32, XF32, SINGLE),
    SHAPE("v_mfma_f64_16x16x4_f64", 16, 4, 1, DOUBLE, DOUBLE, DOUBLE),
    SHAPE("v_mfma_f32_32x32x4_2b_f16", 32, 4, 2, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_16x16x4_4b_f16", 16, 4, 4, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_4x4x4_16b_f16", 4, 4, 16, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_32x32x8_f16", 32, 8, 1, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_16x16x16_f16", 16, 16, 1, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_32x32x16_f16", 32, 16, 1, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_16x16x32_f16", 16, 32, 1, HALF, HALF, SINGLE),
    SHAPE("v_mfma_f32_32x32x4_2b_bf16", 32, 4, 2, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_16x16x4_4b_bf16", 16, 4, 4, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_4x4x4_16b_bf16", 4, 4, 16, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_32x32x8_bf16", 32, 8, 1, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_16x16x16_bf16", 16, 16, 1, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_32x32x16_bf16", 32, 16, 1, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_f32_16x16x32_bf16", 16, 32, 1, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_mfma_i32_32x32x8i8", 32, 8, 1, INT8, INT8, INT32),
    SHAPE("v_mfma_i32_16x16x16i8", 16, 16, 1, INT8, INT8, INT32),
    SHAPE("v_mfma_i32_32x32x16_i8", 32, 16, 1, INT8, INT8, INT32),
    SHAPE("v_mfma_i32_16x16x32_i8", 16, 32, 1, INT8, INT8, INT32),
    SHAPE("v_mfma_i32_32x32x32_i8", 32, 32, 1, INT8, INT8, INT32),
    SHAPE("v_mfma_i32_16x16x64_i8", 16, 64, 1, INT8, INT8, INT32),
    BYTE_SHAPES("v_mfma_f32_32x32x16", 32, 16),
    BYTE_SHAPES("v_mfma_f32_16x16x32", 16, 32),

    SHAPE("v_wmma_f32_16x16x16_f16", 16, 16, 1, HALF, HALF, SINGLE),
    SHAPE("v_wmma_f32_16x16x16_bf16", 16, 16, 1, BFLOAT, BFLOAT, SINGLE),
    SHAPE("v_wmma_f16_16x16x16_f16", 16, 16, 1, HALF, HALF, HALF),
    SHAPE("v_wmma_bf16_16x16x16_bf16", 16, 16, 1, BFLOAT, BFLOAT, BFLOAT),
    SHAPE("v_wmma_i32_16x16x16_iu8", 16, 16, 1, INT8, INT8, INT32),
    BYTE_SHAPES("v_wmma_f32_16x16x16", 16, 16),
};

FAMILY(matrixFamily, definitions);
