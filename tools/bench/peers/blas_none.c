#include "peers.h"

const char *const blasName = NULL;

bool blasGemm(const GemmCall *call) {
    (void)call;
    return false;
}
