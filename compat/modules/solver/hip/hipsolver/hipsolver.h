/* hipSOLVER's dense routines in terms of the back end's. */
#pragma once
#pragma GCC system_header

#include <hipblas/hipblas.h>

#include <ambi/dialect/generated/solver_hip.h>
#include <ambi/dialect/solver.h>
