#include "peers.h"

const Runtime directRuntime = {NULL};
