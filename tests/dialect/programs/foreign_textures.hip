#include <hip/hip_runtime.h>

#include "textures.h"

int main() { checkTextures(); }
