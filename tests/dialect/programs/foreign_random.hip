#include <hiprand/hiprand_kernel.h>

#include "random.h"

int main(int argc, char **argv) { return checkRandomNumbers(argc, argv); }
