#include "peers.h"

const char *const blasName = NULL;

bool blasGemm(const ambiGemmDesc *desc, const void *a, const void *b, void *c, ambiStream_t stream) {
    (void)desc, (void)a, (void)b, (void)c, (void)stream;
    return false;
}
