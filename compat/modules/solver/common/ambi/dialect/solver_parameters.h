/* The parameters that follow the handle in each function of solver.def. A list gives P(type, name) for a plain one, and
 * E(type, name) for one that a vendor's library spells in its own way. T is the elements' type, which is void if they
 * are complex, and R is the real type of their precision. */
#pragma once

// clang-format off
/* Runs of parameters that several lists share */
#define AMBI_SOLVER_MATRIX(P, T, name) P(T *, name) P(int, ld##name)
#define AMBI_SOLVER_WORK(P, T)         P(T *, work) P(int, lwork) P(int *, info)
#define AMBI_SOLVER_SIZE(P)            P(int *, workSize)
#define AMBI_SOLVER_LU(P, T)           P(int, m) P(int, n) AMBI_SOLVER_MATRIX(P, T, a)
#define AMBI_SOLVER_LU_SYSTEM(P, E, T) E(ambiBlasOperation_t, trans) P(int, n) P(int, nrhs) \
    AMBI_SOLVER_MATRIX(P, const T, a) P(const int *, pivots) AMBI_SOLVER_MATRIX(P, T, b)
#define AMBI_SOLVER_TRIANGLE(P, E, T)  E(ambiBlasFillMode_t, uplo) P(int, n) AMBI_SOLVER_MATRIX(P, T, a)
#define AMBI_SOLVER_SYSTEM(P, E, T)    E(ambiBlasFillMode_t, uplo) P(int, n) P(int, nrhs) \
    AMBI_SOLVER_MATRIX(P, const T, a) AMBI_SOLVER_MATRIX(P, T, b)
#define AMBI_SOLVER_REFLECTORS(P, T, A) P(int, m) P(int, n) P(int, k) AMBI_SOLVER_MATRIX(P, A, a) P(const T *, tau)
#define AMBI_SOLVER_APPLY(P, E, T, B)  E(ambiBlasSideMode_t, side) E(ambiBlasOperation_t, trans) \
    AMBI_SOLVER_REFLECTORS(P, T, const T) AMBI_SOLVER_MATRIX(P, B, b)
#define AMBI_SOLVER_EIGEN(P, E, T, R)  E(ambiSolverEigMode_t, jobz) AMBI_SOLVER_TRIANGLE(P, E, T) P(R *, values)
#define AMBI_SOLVER_PENCIL(P, E, T, R) E(ambiSolverEigType_t, itype) E(ambiSolverEigMode_t, jobz) \
    AMBI_SOLVER_TRIANGLE(P, E, T) AMBI_SOLVER_MATRIX(P, T, b) P(R *, values)
#define AMBI_SOLVER_JOBS(P)            P(signed char, jobu) P(signed char, jobv)
#define AMBI_SOLVER_SVD(P, T, R)       AMBI_SOLVER_LU(P, T) P(R *, values) AMBI_SOLVER_MATRIX(P, T, u) AMBI_SOLVER_MATRIX(P, T, v)

/* LU */
#define AMBI_SOLVER_FACTOR_SIZE(P, E, T, R)    AMBI_SOLVER_LU(P, const T) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_GETRF(P, E, T, R)          AMBI_SOLVER_LU(P, T) P(T *, work) P(int *, pivots) P(int *, info)
#define AMBI_SOLVER_HIP_GETRF(P, E, T, R)      AMBI_SOLVER_LU(P, T) P(T *, work) P(int, lwork) P(int *, pivots) P(int *, info)
#define AMBI_SOLVER_GETRS(P, E, T, R)          AMBI_SOLVER_LU_SYSTEM(P, E, T) P(int *, info)
#define AMBI_SOLVER_HIP_GETRS(P, E, T, R)      AMBI_SOLVER_LU_SYSTEM(P, E, T) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_HIP_GETRS_SIZE(P, E, T, R) AMBI_SOLVER_LU_SYSTEM(P, E, T) AMBI_SOLVER_SIZE(P)

/* Cholesky. A batch's matrices are lists of pointers */
#define AMBI_SOLVER_POTRF_SIZE(P, E, T, R)             AMBI_SOLVER_TRIANGLE(P, E, const T) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_POTRF(P, E, T, R)                  AMBI_SOLVER_TRIANGLE(P, E, T) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_POTRS(P, E, T, R)                  AMBI_SOLVER_SYSTEM(P, E, T) P(int *, info)
#define AMBI_SOLVER_HIP_POTRS(P, E, T, R)              AMBI_SOLVER_SYSTEM(P, E, T) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_HIP_POTRS_SIZE(P, E, T, R)         AMBI_SOLVER_SYSTEM(P, E, T) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_POTRF_BATCHED(P, E, T, R)          AMBI_SOLVER_TRIANGLE(P, E, void) P(int *, info) P(int, batches)
#define AMBI_SOLVER_HIP_POTRF_BATCHED(P, E, T, R)      AMBI_SOLVER_POTRF(P, E, void, R) P(int, batches)
#define AMBI_SOLVER_HIP_POTRF_BATCHED_SIZE(P, E, T, R) AMBI_SOLVER_POTRF_SIZE(P, E, void, R) P(int, batches)
#define AMBI_SOLVER_POTRS_BATCHED(P, E, T, R)          AMBI_SOLVER_POTRS(P, E, void, R) P(int, batches)
#define AMBI_SOLVER_HIP_POTRS_BATCHED(P, E, T, R)      AMBI_SOLVER_HIP_POTRS(P, E, void, R) P(int, batches)
#define AMBI_SOLVER_HIP_POTRS_BATCHED_SIZE(P, E, T, R) AMBI_SOLVER_HIP_POTRS_SIZE(P, E, void, R) P(int, batches)

/* QR */
#define AMBI_SOLVER_GEQRF(P, E, T, R)      AMBI_SOLVER_LU(P, T) P(T *, tau) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_ORGQR_SIZE(P, E, T, R) AMBI_SOLVER_REFLECTORS(P, T, const T) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_ORGQR(P, E, T, R)      AMBI_SOLVER_REFLECTORS(P, T, T) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_ORMQR_SIZE(P, E, T, R) AMBI_SOLVER_APPLY(P, E, T, const T) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_ORMQR(P, E, T, R)      AMBI_SOLVER_APPLY(P, E, T, T) AMBI_SOLVER_WORK(P, T)

/* Eigenvalues. A batch's matrices follow each other, as do those of the SVD */
#define AMBI_SOLVER_SYEVD_SIZE(P, E, T, R)         AMBI_SOLVER_EIGEN(P, E, const T, const R) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_SYEVD(P, E, T, R)              AMBI_SOLVER_EIGEN(P, E, T, R) AMBI_SOLVER_WORK(P, T)
#define AMBI_SOLVER_SYEVJ_SIZE(P, E, T, R)         AMBI_SOLVER_SYEVD_SIZE(P, E, T, R) E(ambiSyevjInfo_t, jacobi)
#define AMBI_SOLVER_SYEVJ(P, E, T, R)              AMBI_SOLVER_SYEVD(P, E, T, R) E(ambiSyevjInfo_t, jacobi)
#define AMBI_SOLVER_SYEVJ_BATCHED_SIZE(P, E, T, R) AMBI_SOLVER_SYEVJ_SIZE(P, E, T, R) P(int, batches)
#define AMBI_SOLVER_SYEVJ_BATCHED(P, E, T, R)      AMBI_SOLVER_SYEVJ(P, E, T, R) P(int, batches)
#define AMBI_SOLVER_SYGVD_SIZE(P, E, T, R)         AMBI_SOLVER_PENCIL(P, E, const T, const R) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_SYGVD(P, E, T, R)              AMBI_SOLVER_PENCIL(P, E, T, R) AMBI_SOLVER_WORK(P, T)

/* SVD. gesvd gives the conjugate transpose of V, and gesvdj gives V */
#define AMBI_SOLVER_GESVD_SIZE(P, E, T, R)     P(int, m) P(int, n) AMBI_SOLVER_SIZE(P)
#define AMBI_SOLVER_HIP_GESVD_SIZE(P, E, T, R) AMBI_SOLVER_JOBS(P) AMBI_SOLVER_GESVD_SIZE(P, E, T, R)
#define AMBI_SOLVER_GESVD(P, E, T, R)          AMBI_SOLVER_JOBS(P) AMBI_SOLVER_SVD(P, T, R) \
    P(T *, work) P(int, lwork) P(R *, unconverged) P(int *, info)
#define AMBI_SOLVER_GESVDJ_SIZE(P, E, T, R)    E(ambiSolverEigMode_t, jobz) P(int, isEconomic) \
    AMBI_SOLVER_SVD(P, const T, const R) AMBI_SOLVER_SIZE(P) E(ambiGesvdjInfo_t, jacobi)
#define AMBI_SOLVER_GESVDJ(P, E, T, R)         E(ambiSolverEigMode_t, jobz) P(int, isEconomic) \
    AMBI_SOLVER_SVD(P, T, R) AMBI_SOLVER_WORK(P, T) E(ambiGesvdjInfo_t, jacobi)
#define AMBI_SOLVER_GESVDJ_BATCHED_SIZE(P, E, T, R) E(ambiSolverEigMode_t, jobz) \
    AMBI_SOLVER_SVD(P, const T, const R) AMBI_SOLVER_SIZE(P) E(ambiGesvdjInfo_t, jacobi) P(int, batches)
#define AMBI_SOLVER_GESVDJ_BATCHED(P, E, T, R) E(ambiSolverEigMode_t, jobz) \
    AMBI_SOLVER_SVD(P, T, R) AMBI_SOLVER_WORK(P, T) E(ambiGesvdjInfo_t, jacobi) P(int, batches)
// clang-format on

#define AMBI_SOLVER_PARAMETER(type, name) , type name
#define AMBI_SOLVER_SIGNATURE(interface, name, parameters, T, R)                                                       \
    ambiSolverStatus_t ambiSolver##interface##name(                                                                    \
        ambiSolverAnyHandle_t handle AMBI_SOLVER_##parameters(AMBI_SOLVER_PARAMETER, AMBI_SOLVER_PARAMETER, T, R))
