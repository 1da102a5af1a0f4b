/* Small dense matrices as the reference for the BLAS, and their images in each of its kinds of storage. Values are
 * small integers, so every type holds a product exactly. */
#pragma once

#include <complex.h>
#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "check.h"

typedef double complex Number;

enum { MOST = 5, PITCH = 7, STEP = 2, CELLS = PITCH * MOST, UNTOUCHED = 99 };

/* The precision at hand. */
static enum { SINGLE, DOUBLE, SINGLE_COMPLEX, DOUBLE_COMPLEX, KINDS } kind;
static const char *routineAtHand = "";

static inline bool isComplexKind(void) { return kind >= SINGLE_COMPLEX; }

typedef struct {
    int rows, columns;
    Number at[MOST][MOST];
} Dense;

#define EACH_CELL(matrix, i, j)                                                                                        \
    for (int i = 0; i < (matrix).rows; i++)                                                                            \
        for (int j = 0; j < (matrix).columns; j++)

static inline int pick(int count) {
    static unsigned seed = 1;
    seed = seed * 1664525 + 1013904223;
    return (int)(seed >> 16) % count;
}

static inline Number anyNumber(void) { return pick(7) - 3 + (isComplexKind() ? pick(7) - 3 : 0) * I; }

static inline Dense anyMatrix(int rows, int columns) {
    Dense matrix = {.rows = rows, .columns = columns};
    EACH_CELL (matrix, i, j) matrix.at[i][j] = anyNumber();
    return matrix;
}

static inline Dense transposed(Dense matrix, bool conjugates) {
    Dense result = {.rows = matrix.columns, .columns = matrix.rows};
    EACH_CELL (matrix, i, j) result.at[j][i] = conjugates ? conj(matrix.at[i][j]) : matrix.at[i][j];
    return result;
}

static inline Dense product(Dense a, Dense b) {
    Dense result = {.rows = a.rows, .columns = b.columns};
    EACH_CELL (result, i, j)
        for (int k = 0; k < a.columns; k++) result.at[i][j] += a.at[i][k] * b.at[k][j];
    return result;
}

static inline Dense combination(Number alpha, Dense a, Number beta, Dense b) {
    EACH_CELL (a, i, j) a.at[i][j] = alpha * a.at[i][j] + beta * b.at[i][j];
    return a;
}

/* Which diagonals of a matrix are stored, and how. */
typedef struct {
    enum { FULL, BANDED, PACKED, VECTOR } storage;
    int below, above;
} Form;

static const Form whole = {FULL, MOST, MOST}, vector = {VECTOR, MOST, 0};

static inline bool holds(Form form, int i, int j) { return i - j <= form.below && j - i <= form.above; }

static inline int placeOf(Form form, int order, int i, int j) {
    switch (form.storage) {
    case FULL: return j * PITCH + i;
    case BANDED: return j * PITCH + form.above + i - j;
    case PACKED: return form.below ? i + j * (2 * order - j - 1) / 2 : i + j * (j + 1) / 2;
    default: return i * STEP;
    }
}

static inline Dense within(Form form, Dense matrix) {
    EACH_CELL (matrix, i, j)
        if (!holds(form, i, j)) matrix.at[i][j] = 0;
    return matrix;
}

static inline void putNumber(void *cells, int place, Number value) {
    if (kind == SINGLE) ((float *)cells)[place] = (float)creal(value);
    else if (kind == DOUBLE) ((double *)cells)[place] = creal(value);
    else if (kind == SINGLE_COMPLEX) ((float complex *)cells)[place] = (float complex)value;
    else ((Number *)cells)[place] = value;
}

static inline Number getNumber(const void *cells, int place) {
    if (kind == SINGLE) return ((const float *)cells)[place];
    if (kind == DOUBLE) return ((const double *)cells)[place];
    return kind == SINGLE_COMPLEX ? ((const float complex *)cells)[place] : ((const Number *)cells)[place];
}

/* Managed memory for one matrix, which is reused long after its test has ended. */
static inline void *nextCells(void) {
    enum { SLOTS = 16 };
    static Number *slots;
    static int used;
    if (!slots) CHECK(RUNTIME(MallocManaged)((void **)&slots, sizeof(Number[SLOTS][CELLS]), RUNTIME(MemAttachGlobal)));
    return slots + (size_t)(used++ % SLOTS) * CELLS;
}

static inline void *stored(Form form, Dense matrix) {
    void *cells = nextCells();
    for (int place = 0; place < CELLS; place++) putNumber(cells, place, UNTOUCHED);
    EACH_CELL (matrix, i, j)
        if (holds(form, i, j)) putNumber(cells, placeOf(form, matrix.rows, i, j), matrix.at[i][j]);
    return cells;
}

static inline void *scalar(Number value) {
    static _Alignas(16) Number slots[2];
    static int used;
    Number *slot = &slots[used++ % 2];
    putNumber(slot, 0, value);
    return slot;
}

/* Every cell, so that a write outside the form is seen too. The tolerance is for the solvers. */
static inline void expectStored(const void *cells, Form form, Dense wanted) {
    const void *image = stored(form, wanted);
    for (int place = 0; place < CELLS; place++) {
        const Number found = getNumber(cells, place), right = getNumber(image, place);
        if (cabs(found - right) <= 1e-3) continue;
        printf("%s in precision %d gave %g%+gi at %d, not %g%+gi\n", routineAtHand, (int)kind, creal(found),
               cimag(found), place, creal(right), cimag(right));
        exit(1);
    }
}
