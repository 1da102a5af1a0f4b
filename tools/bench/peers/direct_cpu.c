#include "peers.h"

const Runtime directRuntime = {.name = NULL};
