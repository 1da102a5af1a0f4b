/* cuSOLVER's dense routines in terms of the back end's. */
#pragma once
#pragma GCC system_header

#include <cublas_v2.h>

#include <ambi/dialect/generated/solver_cuda.h>
#include <ambi/dialect/solver.h>

#define CUSOLVER_COMMON_H_
#define CUSOLVERDN_H_
