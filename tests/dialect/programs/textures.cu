#include <cuda_runtime.h>

#include "textures.h"

int main() { checkTextures(); }
