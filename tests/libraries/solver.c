/* The dense solvers. Each result is multiplied back, since factors and vectors are not unique. */
#ifdef AMBI_DIALECT_HIP
#include <hipsolver/hipsolver.h>
typedef hipsolverSyevjInfo_t SyevjInfo;
typedef hipsolverGesvdjInfo_t GesvdjInfo;
#else
#include <cusolverDn.h>
typedef syevjInfo_t SyevjInfo;
typedef gesvdjInfo_t GesvdjInfo;
#endif

#include "support.h"

#define DN(name) LOWER(solverDn##name)
#define CODE(name) UPPER(SOLVER_##name)
#define BLAS(name) UPPER(BLAS_##name)
#define TYPED(realName, complexName, ...)                                                                              \
    (type == AMBI_R_32F   ? DN(S##realName)(handle, __VA_ARGS__)                                                       \
     : type == AMBI_R_64F ? DN(D##realName)(handle, __VA_ARGS__)                                                       \
     : type == AMBI_C_32F ? DN(C##complexName)(handle, __VA_ARGS__)                                                    \
                          : DN(Z##complexName)(handle, __VA_ARGS__))
#define OF(matrix) (matrix).values, (matrix).pitch
#define WORK workspace(), lwork

enum { M = 9, N = 6, BATCH = 3, UNSET = -77 };

static DN(Handle_t) handle;
static int lwork, *info;

static void openSolver(void) {
    requireDevice();
    DO(DN(Create)(&handle));
    info = managedMemory(BATCH * sizeof *info);
    for (int i = 0; i < BATCH; i++) info[i] = UNSET;
}

static void closeSolver(void) {
    if (handle) DO(DN(Destroy)(handle));
}

TestSuite(solver, .init = openSolver, .fini = closeSolver);

static void *workspace(void) { return deviceMemory((size_t)(lwork + 1) * sizeof(Number)); }

static void expectInfo(int wanted, int count) {
    for (int i = 0; i < count; i++) {
        cr_expect_eq(info[i], wanted, "info[%d] is %d, not %d", i, info[i], wanted);
        info[i] = UNSET;
    }
}

#define SOLVE(...)                                                                                                     \
    do {                                                                                                               \
        DO_AND_WAIT(TYPED(__VA_ARGS__));                                                                               \
        expectInfo(0, 1);                                                                                              \
    } while (0)

static Matrix positiveDefinite(ambiLibraryType type, int n) {
    const Matrix root = randomMatrix(type, n, n), matrix = productOf(root, adjointOf(root));
    for (int i = 0; i < n; i++) put(matrix, i, i, creal(at(matrix, i, i)) + n);
    return matrix;
}

static Matrix triangleOf(Matrix matrix, bool isUpper, Number elsewhere) {
    const Matrix triangle = copyOf(matrix);
    EACH_CELL (triangle)
        if (isUpper ? i > j : i < j) put(triangle, i, j, elsewhere);
    return triangle;
}

static Matrix columnsOf(Matrix matrix, int first, int count) {
    matrix.values = (char *)matrix.values + (size_t)first * matrix.pitch * bytesOf(matrix.type);
    matrix.columns = count;
    return matrix;
}

static Matrix diagonalOf(Matrix values, int first, int rows, int columns) {
    const Matrix diagonal = zeroMatrix(values.type, rows, columns);
    for (int i = 0; i < rows && i < columns; i++) put(diagonal, i, i, at(values, first + i, 0));
    return diagonal;
}

static void expectOrthonormal(Matrix q) {
    expectNear(productOf(adjointOf(q), q), identityOf(q.type, q.columns), "Q* Q");
}

Test(solver, lu_solves_with_and_without_pivots) {
    EACH_PRECISION (type)
        for (int pivots = 0; pivots < 2; pivots++) {
            const Matrix a = positiveDefinite(type, N), b = randomMatrix(type, N, 2);
            put(a, 2, 0, 3 * N);
            const Matrix factors = copyOf(a), x = copyOf(b), y = copyOf(b);
            int *rows = pivots ? managedMemory(N * sizeof *rows) : NULL;
            DO(TYPED(getrf_bufferSize, getrf_bufferSize, N, N, OF(factors), &lwork));
            SOLVE(getrf, getrf, N, N, OF(factors), workspace(), rows, info);
            if (rows) cr_expect_eq(rows[0], 3);
            else cr_expect(at(factors, 0, 0) == at(a, 0, 0));
            SOLVE(getrs, getrs, BLAS(OP_N), N, 2, OF(factors), rows, OF(x), info);
            expectNear(productOf(a, x), b, "A x");
            SOLVE(getrs, getrs, isComplex(type) ? BLAS(OP_C) : BLAS(OP_T), N, 2, OF(factors), rows, OF(y), info);
            expectNear(productOf(adjointOf(a), y), b, "A* y");
        }
}

Test(solver, cholesky_factors_solves_and_inverts_from_one_triangle) {
    EACH_PRECISION (type)
        for (int isUpper = 0; isUpper < 2; isUpper++) {
            const int uplo = isUpper ? BLAS(FILL_MODE_UPPER) : BLAS(FILL_MODE_LOWER);
            const Matrix a = positiveDefinite(type, N), b = randomMatrix(type, N, 2), x = copyOf(b);
            const Matrix factor = triangleOf(a, isUpper, 99);
            DO(TYPED(potrf_bufferSize, potrf_bufferSize, uplo, N, OF(factor), &lwork));
            SOLVE(potrf, potrf, uplo, N, OF(factor), WORK, info);
            const Matrix root = triangleOf(factor, isUpper, 0), adjoint = adjointOf(root);
            expectNear(isUpper ? productOf(adjoint, root) : productOf(root, adjoint), a, "the factors' product");
            SOLVE(potrs, potrs, uplo, N, 2, OF(factor), OF(x), info);
            expectNear(productOf(a, x), b, "A x");
            DO(TYPED(potri_bufferSize, potri_bufferSize, uplo, N, OF(factor), &lwork));
            SOLVE(potri, potri, uplo, N, OF(factor), WORK, info);
            EACH_CELL (factor)
                if (isUpper ? i > j : i < j) put(factor, i, j, conj(at(factor, j, i)));
            expectNear(productOf(a, factor), identityOf(type, N), "A times its inverse");
        }
}

Test(solver, cholesky_takes_a_list_of_matrices) {
    EACH_PRECISION (type) {
        Matrix a[BATCH], b[BATCH], x[BATCH];
        void **factors = managedMemory(BATCH * sizeof *factors), **sides = managedMemory(BATCH * sizeof *sides);
        for (int i = 0; i < BATCH; i++) {
            a[i] = positiveDefinite(type, N);
            b[i] = randomMatrix(type, N, 1);
            x[i] = copyOf(b[i]);
            factors[i] = copyOf(a[i]).values;
            sides[i] = x[i].values;
        }
        const int pitch = a[0].pitch;
        DO_AND_WAIT(TYPED(potrfBatched, potrfBatched, BLAS(FILL_MODE_LOWER), N, (void *)factors, pitch, info, BATCH));
        expectInfo(0, BATCH);
        SOLVE(potrsBatched, potrsBatched, BLAS(FILL_MODE_LOWER), N, 1, (void *)factors, pitch, (void *)sides, pitch,
              info, BATCH);
        for (int i = 0; i < BATCH; i++) expectNear(productOf(a[i], x[i]), b[i], "A x");
    }
}

Test(solver, qr_gives_reflectors_that_can_be_applied_or_formed) {
    EACH_PRECISION (type) {
        const Matrix a = randomMatrix(type, M, N), q = copyOf(a), applied = copyOf(a), tau = zeroMatrix(type, N, 1);
        const int adjoint = isComplex(type) ? BLAS(OP_C) : BLAS(OP_T);
        DO(TYPED(geqrf_bufferSize, geqrf_bufferSize, M, N, OF(q), &lwork));
        SOLVE(geqrf, geqrf, M, N, OF(q), tau.values, WORK, info);
        Matrix r = triangleOf(q, true, 0);
        DO(TYPED(ormqr_bufferSize, unmqr_bufferSize, BLAS(SIDE_LEFT), adjoint, M, N, N, OF(q), tau.values, OF(applied),
                 &lwork));
        SOLVE(ormqr, unmqr, BLAS(SIDE_LEFT), adjoint, M, N, N, OF(q), tau.values, OF(applied), WORK, info);
        expectNear(applied, r, "Q* A");
        DO(TYPED(orgqr_bufferSize, ungqr_bufferSize, M, N, N, OF(q), tau.values, &lwork));
        SOLVE(orgqr, ungqr, M, N, N, OF(q), tau.values, WORK, info);
        r.rows = N;
        expectOrthonormal(q);
        expectNear(productOf(q, r), a, "Q R");
    }
}

/* A V = B V Λ, with the values from `first` on. */
static void expectEigenpairs(Matrix a, Matrix b, Matrix vectors, Matrix values, int first) {
    for (int i = 1; i < N; i++) cr_expect(creal(at(values, first + i - 1, 0)) <= creal(at(values, first + i, 0)));
    expectNear(productOf(a, vectors), productOf(productOf(b, vectors), diagonalOf(values, first, N, N)), "A V");
    expectNear(productOf(adjointOf(vectors), productOf(b, vectors)), identityOf(a.type, N), "V* B V");
}

#define EIGEN(jobz, matrix) CODE(EIG_MODE_##jobz), BLAS(FILL_MODE_LOWER), N, OF(matrix)

Test(solver, eigenvalues_ascend_and_come_with_their_vectors) {
    EACH_PRECISION (type) {
        const Matrix a = positiveDefinite(type, N), b = positiveDefinite(type, N);
        const Matrix w = zeroMatrix(realTypeOf(type), N, 1), alone = copyOf(w);
        Matrix v = triangleOf(a, false, 99);
        DO(TYPED(syevd_bufferSize, heevd_bufferSize, EIGEN(VECTOR, v), w.values, &lwork));
        SOLVE(syevd, heevd, EIGEN(VECTOR, v), w.values, WORK, info);
        expectEigenpairs(a, identityOf(type, N), v, w, 0);
        v = copyOf(a);
        DO(TYPED(syevd_bufferSize, heevd_bufferSize, EIGEN(NOVECTOR, v), alone.values, &lwork));
        SOLVE(syevd, heevd, EIGEN(NOVECTOR, v), alone.values, WORK, info);
        expectNear(alone, w, "the values alone");
        v = copyOf(a);
        const Matrix factor = copyOf(b);
        DO(TYPED(sygvd_bufferSize, hegvd_bufferSize, CODE(EIG_TYPE_1), EIGEN(VECTOR, v), OF(factor), w.values, &lwork));
        SOLVE(sygvd, hegvd, CODE(EIG_TYPE_1), EIGEN(VECTOR, v), OF(factor), w.values, WORK, info);
        expectEigenpairs(a, b, v, w, 0);
    }
}

Test(solver, jacobi_finds_the_eigenvalues_of_one_matrix_or_a_batch) {
    SyevjInfo jacobi = NULL;
    DO(DN(CreateSyevjInfo)(&jacobi));
    DO(DN(XsyevjSetMaxSweeps)(jacobi, 50));
    EACH_PRECISION (type) {
        const Matrix a = zeroMatrix(type, N, N * BATCH), w = zeroMatrix(realTypeOf(type), N * BATCH, 1);
        for (int member = 0; member < BATCH; member++) {
            const Matrix one = positiveDefinite(type, N);
            EACH_CELL (one) put(a, i, member * N + j, at(one, i, j));
        }
        Matrix v = copyOf(columnsOf(a, 0, N));
        DO(TYPED(syevj_bufferSize, heevj_bufferSize, EIGEN(VECTOR, v), w.values, &lwork, jacobi));
        SOLVE(syevj, heevj, EIGEN(VECTOR, v), w.values, WORK, info, jacobi);
        expectEigenpairs(columnsOf(a, 0, N), identityOf(type, N), v, w, 0);
        double residual = 1;
        int sweeps = -1;
        DO(DN(XsyevjGetResidual)(handle, jacobi, &residual));
        DO(DN(XsyevjGetSweeps)(handle, jacobi, &sweeps));
        cr_expect(residual < 1e-3 && sweeps >= 0 && sweeps <= 50);
        v = copyOf(a);
        DO(TYPED(syevjBatched_bufferSize, heevjBatched_bufferSize, EIGEN(VECTOR, v), w.values, &lwork, jacobi, BATCH));
        DO_AND_WAIT(TYPED(syevjBatched, heevjBatched, EIGEN(VECTOR, v), w.values, WORK, info, jacobi, BATCH));
        expectInfo(0, BATCH);
        for (int first = 0; first < N * BATCH; first += N)
            expectEigenpairs(columnsOf(a, first, N), identityOf(type, N), columnsOf(v, first, N), w, first);
    }
    DO(DN(DestroySyevjInfo)(jacobi));
}

static void expectDecomposition(Matrix a, Matrix u, Matrix values, int first, Matrix v) {
    for (int i = 1; i < N; i++) cr_expect(creal(at(values, first + i - 1, 0)) >= creal(at(values, first + i, 0)));
    expectOrthonormal(u);
    expectOrthonormal(v);
    expectNear(productOf(productOf(u, diagonalOf(values, first, u.columns, v.columns)), adjointOf(v)), a, "U S V*");
}

Test(solver, gesvd_gives_the_adjoint_of_v) {
    EACH_PRECISION (type)
        for (const char *job = "AS"; *job; job++) {
            const Matrix a = randomMatrix(type, M, N), spent = copyOf(a), s = zeroMatrix(realTypeOf(type), N, 1);
            const Matrix u = zeroMatrix(type, M, *job == 'A' ? M : N), adjoint = zeroMatrix(type, N, N);
            DO(TYPED(gesvd_bufferSize, gesvd_bufferSize, M, N, &lwork));
            SOLVE(gesvd, gesvd, *job, *job, M, N, OF(spent), s.values, OF(u), OF(adjoint), WORK, copyOf(s).values,
                  info);
            expectDecomposition(a, u, s, 0, adjointOf(adjoint));
        }
}

Test(solver, gesvdj_gives_v_itself_for_a_wide_matrix_or_a_batch) {
    GesvdjInfo jacobi = NULL;
    DO(DN(CreateGesvdjInfo)(&jacobi));
    EACH_PRECISION (type) {
        const Matrix a = randomMatrix(type, N, M * BATCH), s = zeroMatrix(realTypeOf(type), N * BATCH, 1);
        const Matrix u = zeroMatrix(type, N, N * BATCH), v = zeroMatrix(type, M, M * BATCH);
        Matrix spent = copyOf(a);
#define SVD N, M, OF(spent), s.values, OF(u), OF(v)
        DO(TYPED(gesvdj_bufferSize, gesvdj_bufferSize, CODE(EIG_MODE_VECTOR), true, SVD, &lwork, jacobi));
        SOLVE(gesvdj, gesvdj, CODE(EIG_MODE_VECTOR), true, SVD, WORK, info, jacobi);
        expectDecomposition(columnsOf(a, 0, M), columnsOf(u, 0, N), s, 0, columnsOf(v, 0, N));
        spent = copyOf(a);
        DO(TYPED(gesvdjBatched_bufferSize, gesvdjBatched_bufferSize, CODE(EIG_MODE_VECTOR), SVD, &lwork, jacobi,
                 BATCH));
        DO_AND_WAIT(TYPED(gesvdjBatched, gesvdjBatched, CODE(EIG_MODE_VECTOR), SVD, WORK, info, jacobi, BATCH));
        expectInfo(0, BATCH);
        for (int i = 0; i < BATCH; i++)
            expectDecomposition(columnsOf(a, i * M, M), columnsOf(u, i * N, N), s, i * N, columnsOf(v, i * M, M));
    }
    DO(DN(DestroyGesvdjInfo)(jacobi));
}

Test(solver, info_names_the_pivot_that_fails_in_the_streams_order) {
    const Matrix singular = identityOf(AMBI_R_64F, N), a = identityOf(AMBI_R_64F, N);
    put(singular, 3, 3, 0);
    DO(DN(Dpotrf_bufferSize)(handle, BLAS(FILL_MODE_LOWER), N, OF(a), &lwork));
    void *work = workspace();
    ambiStream_t stream = lateCopy(a.values, singular.values, (size_t)a.pitch * N * sizeof(double)), kept = NULL;
    DO(DN(SetStream)(handle, stream));
    DO(DN(GetStream)(handle, &kept));
    cr_expect_eq(kept, stream);
    DO_AND_WAIT(DN(Dpotrf)(handle, BLAS(FILL_MODE_LOWER), N, OF(a), work, lwork, info));
    expectInfo(4, 1);
    DO(DN(Dgetrf_bufferSize)(handle, N, N, OF(singular), &lwork));
    DO_AND_WAIT(DN(Dgetrf)(handle, N, N, OF(singular), workspace(), managedMemory(N * sizeof(int)), info));
    expectInfo(4, 1);
    DO(DN(SetStream)(handle, NULL));
    ASSERT_OK(ambiStreamDestroy(stream));
}

Test(solver, a_nan_reaches_the_results) {
    const Matrix a = randomMatrix(AMBI_R_64F, M, N), tau = zeroMatrix(AMBI_R_64F, N, 1);
    put(a, 1, 0, NAN);
    DO(DN(Dgeqrf_bufferSize)(handle, M, N, OF(a), &lwork));
    DO_AND_WAIT(DN(Dgeqrf)(handle, M, N, OF(a), tau.values, WORK, info));
    expectInfo(0, 1);
    cr_expect(isnan(creal(at(a, 0, 1))));
}

Test(solver, bad_arguments_give_the_vendors_statuses) {
    double *a = managedMemory(M * M * sizeof *a);
    lwork = 1 << 16;
    const int invalid = CODE(STATUS_INVALID_VALUE);
    EXPECT_RESULT(invalid, DN(Dpotrf)(handle, BLAS(FILL_MODE_LOWER), N, a, N - 1, WORK, info));
    EXPECT_RESULT(invalid, DN(Dpotrf)(handle, BLAS(FILL_MODE_FULL), N, a, N, WORK, info));
    EXPECT_RESULT(invalid, DN(Dgetrf)(handle, -1, N, a, N, workspace(), NULL, info));
    EXPECT_RESULT(invalid, DN(Dorgqr)(handle, N, M, N, a, N, a, WORK, info));
    EXPECT_RESULT(invalid, DN(Dgesvd)(handle, 'X', 'N', N, N, a, N, a, a, N, a, N, WORK, a, info));
    EXPECT_RESULT(invalid, DN(Dgesvd)(handle, 'N', 'N', N, M, a, N, a, a, N, a, M, WORK, a, info));
    ASSERT_OK(ambiDeviceSynchronize());
}

#ifdef AMBI_DIALECT_HIP
Test(solver, hipsolvers_own_interface_has_a_workspace_in_every_call) {
    const Matrix a = positiveDefinite(AMBI_R_64F, N), b = randomMatrix(AMBI_R_64F, N, 1);
    Matrix factors = copyOf(a), x = copyOf(b);
    int *rows = managedMemory(N * sizeof *rows);
    DO(hipsolverDgetrf_bufferSize(handle, N, N, OF(factors), &lwork));
    DO(hipsolverDgetrf(handle, N, N, OF(factors), WORK, rows, info));
    DO(hipsolverDgetrs_bufferSize(handle, HIPSOLVER_OP_N, N, 1, OF(factors), rows, OF(x), &lwork));
    DO_AND_WAIT(hipsolverDgetrs(handle, HIPSOLVER_OP_N, N, 1, OF(factors), rows, OF(x), WORK, info));
    expectNear(productOf(a, x), b, "A x by LU");
    factors = copyOf(a), x = copyOf(b);
    DO_AND_WAIT(hipsolverDpotrf(handle, HIPSOLVER_FILL_MODE_UPPER, N, OF(factors), NULL, 0, info));
    DO_AND_WAIT(hipsolverDpotrs(handle, HIPSOLVER_FILL_MODE_UPPER, N, 1, OF(factors), OF(x), NULL, 0, info));
    expectNear(productOf(a, x), b, "A x by Cholesky");
}
#endif
