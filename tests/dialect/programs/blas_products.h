/* gemv and every form of gemm, in each type and transposition, against their definitions. */
#pragma once

#include "blas_arrays.h"

using Operation = BLAS(Operation_t);
static const Operation operations[] = {CONSTANT(OP_N), CONSTANT(OP_T), CONSTANT(OP_C)};

/* Every matrix has room for any of the sizes either way round, and for padding. */
enum { M = 5, N = 3, K = 4, PITCH = 6, STRIDE = PITCH * PITCH, BATCHES = 2 };

template <class T> Number elementOf(const Array<T> &matrix, int batch, Operation operation, int row, int column) {
    if (operation != CONSTANT(OP_N)) std::swap(row, column);
    const Number stored = matrix.wanted[batch * STRIDE + column * PITCH + row];
    return operation == CONSTANT(OP_C) ? std::conj(stored) : stored;
}

template <class T, class Routine> void checkGemv(Routine gemv) {
    for (const Operation operation : operations) {
        const bool isPlain = operation == CONSTANT(OP_N);
        Array<T> a(STRIDE, 1);
        Vector<T> x(isPlain ? N : M, -2, 2), y(isPlain ? M : N, 3, 3);
        T alpha(Number(2, 1)), beta(Number(-1, 2));
        gemv(operation, M, N, alpha.at(), a.at(), PITCH, x.at(), x.step, beta.at(), y.at(), y.step);
        for (int i = 0; i < y.n; i++) {
            y[i] *= beta.value();
            for (int j = 0; j < x.n; j++) y[i] += alpha.value() * elementOf(a, 0, operation, i, j) * x[j];
        }
        y.check();
    }
}

template <class In, class Out = In, class Scalar = In> struct Product {
    Operation onA, onB;
    Array<In> a{BATCHES * STRIDE, 4}, b{BATCHES * STRIDE, 5};
    Array<Out> c{BATCHES * STRIDE, 6};
    Scalar alpha{Number(2, -1)}, beta{Number(-1, 1)};

    void check(int batches) {
        for (int batch = 0; batch < batches; batch++)
            for (int j = 0; j < N; j++)
                for (int i = 0; i < M; i++) {
                    Number sum = 0;
                    for (int l = 0; l < K; l++) sum += elementOf(a, batch, onA, i, l) * elementOf(b, batch, onB, l, j);
                    Number &wanted = c.wanted[batch * STRIDE + j * PITCH + i];
                    wanted = alpha.value() * sum + beta.value() * wanted;
                }
        c.check();
    }
};

template <class T> AnyPointer listOf(const Array<T> &matrices) {
    const void **list = managed<const void *>(BATCHES);
    for (int batch = 0; batch < BATCHES; batch++) list[batch] = matrices.at(batch * STRIDE).address;
    return AnyPointer{list};
}

template <class T, class Gemm, class Listed, class Strided> void checkGemm(Gemm gemm, Listed listed, Strided strided) {
    for (const Operation onA : operations)
        for (const Operation onB : operations) {
            Product<T> p{onA, onB};
            gemm(onA, onB, M, N, K, p.alpha.at(), p.a.at(), PITCH, p.b.at(), PITCH, p.beta.at(), p.c.at(), PITCH);
            p.check(1);
            listed(onA, onB, M, N, K, p.alpha.at(), listOf(p.a), PITCH, listOf(p.b), PITCH, p.beta.at(), listOf(p.c),
                   PITCH, BATCHES);
            p.check(BATCHES);
            strided(onA, onB, M, N, K, p.alpha.at(), p.a.at(), PITCH, STRIDE, p.b.at(), PITCH, STRIDE, p.beta.at(),
                    p.c.at(), PITCH, STRIDE, BATCHES);
            p.check(BATCHES);
        }
}

/* Half inputs, with float sums and results. */
static void checkMixedGemm(BLAS(Handle_t) handle) {
    const auto in = DATA(R_16F), out = DATA(R_32F);
    const auto compute = CONSTANT(COMPUTE_32F);
    const auto algorithm = CONSTANT(GEMM_DEFAULT);
    Product<Half, Single, Single> p{CONSTANT(OP_T), CONSTANT(OP_N)};
    ROUTINE(GemmEx)
    (p.onA, p.onB, M, N, K, p.alpha.at(), p.a.at(), in, PITCH, p.b.at(), in, PITCH, p.beta.at(), p.c.at(), out, PITCH,
     compute, algorithm);
    p.check(1);
    ROUTINE(GemmBatchedEx)
    (p.onA, p.onB, M, N, K, p.alpha.at(), listOf(p.a), in, PITCH, listOf(p.b), in, PITCH, p.beta.at(), listOf(p.c), out,
     PITCH, BATCHES, compute, algorithm);
    p.check(BATCHES);
    ROUTINE(GemmStridedBatchedEx)
    (p.onA, p.onB, M, N, K, p.alpha.at(), p.a.at(), in, PITCH, STRIDE, p.b.at(), in, PITCH, STRIDE, p.beta.at(),
     p.c.at(), out, PITCH, STRIDE, BATCHES, compute, algorithm);
    p.check(BATCHES);
#ifdef AMBI_DIALECT_CUDA /* hipBLAS has none */
    ROUTINE(SgemmEx)
    (p.onA, p.onB, M, N, K, p.alpha.at(), p.a.at(), in, PITCH, p.b.at(), in, PITCH, p.beta.at(), p.c.at(), out, PITCH);
    p.check(1);
#endif
}

/* With alpha = 0 neither A nor B is read, and with beta = 0 C is not. */
static void checkZeroScalars(BLAS(Handle_t) handle) {
    const float zero = 0, two = 2;
    float *notANumber = managed<float>(1), *c = managed<float>(1), *three = managed<float>(1);
    *notANumber = *c = NAN, *three = 3;
    ROUTINE(Sgemm)(CONSTANT(OP_N), CONSTANT(OP_N), 1, 1, 1, &two, three, 1, three, 1, &zero, c, 1);
    expectNear(*c, 18);
    ROUTINE(Sgemm)(CONSTANT(OP_N), CONSTANT(OP_N), 1, 1, 1, &zero, notANumber, 1, notANumber, 1, &two, c, 1);
    expectNear(*c, 36);
    ROUTINE(Sgemm)(CONSTANT(OP_N), CONSTANT(OP_N), 1, 1, 0, &two, notANumber, 1, notANumber, 1, &two, c, 1);
    expectNear(*c, 72);
}

static void checkProducts(BLAS(Handle_t) handle) {
    checkGemv<Single>(ROUTINE(Sgemv));
    checkGemv<Double>(ROUTINE(Dgemv));
    checkGemv<Complex>(ROUTINE(Cgemv));
    checkGemv<DoubleComplex>(ROUTINE(Zgemv));
    checkGemm<Single>(ROUTINE(Sgemm), ROUTINE(SgemmBatched), ROUTINE(SgemmStridedBatched));
    checkGemm<Double>(ROUTINE(Dgemm), ROUTINE(DgemmBatched), ROUTINE(DgemmStridedBatched));
    checkGemm<Complex>(ROUTINE(Cgemm), ROUTINE(CgemmBatched), ROUTINE(CgemmStridedBatched));
    checkGemm<DoubleComplex>(ROUTINE(Zgemm), ROUTINE(ZgemmBatched), ROUTINE(ZgemmStridedBatched));
    checkGemm<Half>(ROUTINE(Hgemm), ROUTINE(HgemmBatched), ROUTINE(HgemmStridedBatched));
    checkMixedGemm(handle);
    checkZeroScalars(handle);
}
