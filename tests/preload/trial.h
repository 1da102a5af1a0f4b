/* A product with a handle, in memory that the host shares. Its values are small integers, so any method is exact. */
#pragma once

#include "call.h"
#include "cublas.h"
#include "support/support.h"

enum { TRIAL_BATCHES = 2, TRIAL_WORKSPACE_BYTES = 128 << 20 };

/* Large enough to be taken. card.c or pretence.c defines it. */
extern const struct TrialSizes {
    int m, n, k;
    bool splitsDouble;
} trialSizes;

/* Of this thread's last matmul. */
extern _Thread_local Outcome lastOutcome;

/* Column-major, with gaps between its columns and between a batch's matrices. */
typedef struct {
    void *values;
    int rows, columns, pitch;
    int64_t stride;
} TrialMatrix;

typedef struct {
    GemmArguments arguments; /* of a strided batch */
    TrialMatrix a, b, c, oldC;
    void **pointers; /* to the batch's A, then B, then C */
    double alpha, beta;
    float singles[2]; /* the same two */
} Trial;

TrialMatrix makeMatrix(int type, int rows, int columns);
double valueAt(const TrialMatrix *matrix, int type, int product, int row, int column);

/* The trial points into itself, so it stays where it is made. */
void beginTrial(Trial *trial, int type, int transA, int transB, int batches);
void endTrial(Trial *trial);

/* Calls the form of that name with the trial's arguments. */
Status callGemm(const Trial *trial, const char *name);

double operandA(const Trial *trial, int product, int row, int i);
double operandB(const Trial *trial, int product, int i, int column);
/* alpha A B + beta C */
double expectedAt(const Trial *trial, int product, int row, int column);

typedef struct {
    int product, row, column;
} TrialPlace;

/* A seeded sample of C, from 0 until SAMPLED_PLACES, which starts with its corners. */
enum { SAMPLED_PLACES = 100 };
TrialPlace samplePlace(const Trial *trial, int index);

/* These wait for the device. */
bool isRight(const Trial *trial);
bool isUntouched(const Trial *trial);

/* cuBLASLt's view of a trial. D is C unless a test changes it. */
enum { LT_A, LT_B, LT_C, LT_D, LT_MATRICES };
typedef struct {
    void *matmul, *layouts[LT_MATRICES];
    void *d, *workspace, *stream;
    size_t workspaceBytes;
} LtTrial;

/* Bit LT_X of `rowOrders` describes that matrix as its row-major transpose, which suits only A and B. */
LtTrial beginLt(const Trial *trial, unsigned rowOrders);
void endLt(const LtTrial *lt);
Status callLt(const Trial *trial, const LtTrial *lt);

#define SET_ATTRIBUTE(kind, descriptor, name, Type, value)                                                             \
    cr_assert_eq(cublasLt##kind##SetAttribute(descriptor, name, &(Type){value}, sizeof(Type)), 0, "setting " #name)

#define ASSERT_OUTCOME(expected, call)                                                                                 \
    do {                                                                                                               \
        lastOutcome = OUTCOME_COUNT;                                                                                   \
        const Status callStatus = (call);                                                                              \
        cr_assert(callStatus == ABI_CUBLAS_STATUS_SUCCESS && lastOutcome == (expected),                                \
                  "%s gave status %d and outcome %d, not %s", #call, callStatus, lastOutcome, #expected);              \
    } while (0)
