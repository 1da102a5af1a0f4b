/* cuSPARSE, for ../../vendor.c. */
#pragma once

#include <cusparse.h>

#define VENDOR(name) cusparse##name
#define CONSTANT(name) CUSPARSE_##name
#define DATA(name) CUDA_##name
typedef cudaDataType DataType;
