/* The dense solvers behind cuSOLVER's and hipSOLVER's names where the back end has another library. Matrices are
 * column-major, and pivots count from 1. The vendors count a workspace in different units, so each call finds its own:
 * the caller's is not used, and its size is given as 1. */
#pragma once

#include <ambi/runtime.h>

#include <ambi/dialect/blas_choices.h>
#include <ambi/dialect/solver_parameters.h>

AMBI_BEGIN_C

typedef struct ambiSolverContext *ambiSolverAnyHandle_t;
typedef struct ambiJacobi *ambiSyevjInfo_t;
typedef struct ambiJacobi *ambiGesvdjInfo_t;

typedef enum {
    AMBI_SOLVER_STATUS_SUCCESS,
    AMBI_SOLVER_STATUS_NOT_INITIALIZED,
    AMBI_SOLVER_STATUS_ALLOC_FAILED,
    AMBI_SOLVER_STATUS_INVALID_VALUE,
    AMBI_SOLVER_STATUS_ARCH_MISMATCH,
    AMBI_SOLVER_STATUS_MAPPING_ERROR,
    AMBI_SOLVER_STATUS_EXECUTION_FAILED,
    AMBI_SOLVER_STATUS_INTERNAL_ERROR,
    AMBI_SOLVER_STATUS_MATRIX_TYPE_NOT_SUPPORTED,
    AMBI_SOLVER_STATUS_NOT_SUPPORTED,
    AMBI_SOLVER_STATUS_ZERO_PIVOT,
    AMBI_SOLVER_STATUS_INVALID_LICENSE,
    AMBI_SOLVER_STATUS_HANDLE_IS_NULLPTR,
    AMBI_SOLVER_STATUS_INVALID_ENUM,
    AMBI_SOLVER_STATUS_UNKNOWN,
} ambiSolverStatus_t;

typedef enum { AMBI_SOLVER_EIG_MODE_NOVECTOR, AMBI_SOLVER_EIG_MODE_VECTOR } ambiSolverEigMode_t;

/* Ax = λBx, ABx = λx and BAx = λx. */
typedef enum { AMBI_SOLVER_EIG_TYPE_1 = 1, AMBI_SOLVER_EIG_TYPE_2, AMBI_SOLVER_EIG_TYPE_3 } ambiSolverEigType_t;

ambiSolverStatus_t ambiSolverAnyCreate(ambiSolverAnyHandle_t *handle);
ambiSolverStatus_t ambiSolverAnyDestroy(ambiSolverAnyHandle_t handle);
ambiSolverStatus_t ambiSolverAnySetStream(ambiSolverAnyHandle_t handle, ambiStream_t stream);
ambiSolverStatus_t ambiSolverAnyGetStream(ambiSolverAnyHandle_t handle, ambiStream_t *stream);

/* The settings of a Jacobi method, and what its last run found. */
#define AMBI_SOLVER_JACOBI(Name, name)                                                                                 \
    ambiSolverStatus_t ambiSolverAnyCreate##Name##Info(ambi##Name##Info_t *jacobi);                                    \
    ambiSolverStatus_t ambiSolverAnyDestroy##Name##Info(ambi##Name##Info_t jacobi);                                    \
    ambiSolverStatus_t ambiSolverAnyX##name##SetTolerance(ambi##Name##Info_t jacobi, double tolerance);                \
    ambiSolverStatus_t ambiSolverAnyX##name##SetMaxSweeps(ambi##Name##Info_t jacobi, int mostSweeps);                  \
    ambiSolverStatus_t ambiSolverAnyX##name##SetSortEig(ambi##Name##Info_t jacobi, int sorts);                         \
    ambiSolverStatus_t ambiSolverAnyX##name##GetResidual(ambiSolverAnyHandle_t handle, ambi##Name##Info_t jacobi,      \
                                                         double *residual);                                            \
    ambiSolverStatus_t ambiSolverAnyX##name##GetSweeps(ambiSolverAnyHandle_t handle, ambi##Name##Info_t jacobi,        \
                                                       int *sweeps);
AMBI_SOLVER_JACOBI(Syevj, syevj)
AMBI_SOLVER_JACOBI(Gesvdj, gesvdj)
#undef AMBI_SOLVER_JACOBI

#define AMBI_SOLVER(kind, interface, routine, parameters, realName, complexName)                                       \
    AMBI_SOLVER_SIGNATURE(interface, S##realName, parameters, float, float);                                           \
    AMBI_SOLVER_SIGNATURE(interface, D##realName, parameters, double, double);                                         \
    AMBI_SOLVER_SIGNATURE(interface, C##complexName, parameters, void, float);                                         \
    AMBI_SOLVER_SIGNATURE(interface, Z##complexName, parameters, void, double);
#include <ambi/dialect/solver.def>

AMBI_END_C
