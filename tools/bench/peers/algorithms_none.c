#include "peers.h"

const Algorithms vendorAlgorithms = {0};
