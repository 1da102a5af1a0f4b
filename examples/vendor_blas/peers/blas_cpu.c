/* CBLAS knows no streams, so a host function puts it in one. */
#include <cblas.h>

#include "../blas.h"

typedef struct {
    int n;
    const float *a, *x;
    float *y;
} Gemv;

static void run(void *data) {
    const Gemv *call = data;
    cblas_sgemv(CblasRowMajor, CblasNoTrans, call->n, call->n, 1, call->a, call->n, call->x, 1, 0, call->y, 1);
    free(data);
}

bool vendorGemv(int n, const float *a, const float *x, float *y, ambiStream_t stream) {
    Gemv *call = malloc(sizeof *call);
    if (call) *call = (Gemv){n, a, x, y};
    if (call && ambiLaunchHostFunc(stream, run, call) == ambiSuccess) return true;
    free(call);
    return false;
}
