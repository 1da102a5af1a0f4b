/* hipSPARSE, for ../../vendor.c. */
#pragma once

#include <hipsparse/hipsparse.h>

#define VENDOR(name) hipsparse##name
#define CONSTANT(name) HIPSPARSE_##name
#define DATA(name) HIP_##name
typedef hipDataType DataType;
