/* Every routine of level 1, with increments of both signs, against its definition. */
#pragma once

#include "blas_arrays.h"

enum { LENGTH = 11 };

template <class T, class Routine> void checkAxpy(Routine axpy) {
    Vector<T> x(LENGTH, 2, 1), y(LENGTH, -3, 2);
    T alpha(Number(2, -1));
    axpy(LENGTH, alpha.at(), x.at(), x.step, y.at(), y.step);
    for (int i = 0; i < LENGTH; i++) y[i] += alpha.value() * x[i];
    x.check(), y.check();
}

template <class T, class Scalar = T, class Routine> void checkScal(Routine scal) {
    Vector<T> x(LENGTH, 2, 3);
    Scalar alpha(Number(-2, 3));
    scal(LENGTH, alpha.at(), x.at(), x.step);
    for (int i = 0; i < LENGTH; i++) x[i] *= alpha.value();
    x.check();
}

template <class T, class Copy, class Swap> void checkMoves(Copy copy, Swap swap) {
    Vector<T> x(LENGTH, -2, 4), y(LENGTH, 3, 5), z(LENGTH, 1, 6);
    copy(LENGTH, x.at(), x.step, y.at(), y.step);
    for (int i = 0; i < LENGTH; i++) y[i] = x[i];
    x.check(), y.check();
    swap(LENGTH, x.at(), x.step, z.at(), z.step);
    for (int i = 0; i < LENGTH; i++) std::swap(x[i], z[i]);
    x.check(), z.check();
}

template <class T, class Routine> void checkDot(Routine dot, bool conjugates = false) {
    Vector<T> x(LENGTH, 2, 7), y(LENGTH, -1, 8);
    T result;
    Number wanted = 0;
    dot(LENGTH, x.at(), x.step, y.at(), y.step, result.at());
    for (int i = 0; i < LENGTH; i++) wanted += (conjugates ? std::conj(x[i]) : x[i]) * y[i];
    expectNear(result.value(), wanted);
}

static double magnitudeOf(Number x) { return std::abs(x.real()) + std::abs(x.imag()); }

template <class T, class Nrm2, class Asum> void checkNorms(Nrm2 nrm2, Asum asum) {
    Vector<T> x(LENGTH, 3, 9);
    typename T::Real result;
    double squares = 0, magnitudes = 0;
    for (int i = 0; i < LENGTH; i++) squares += std::norm(x[i]), magnitudes += magnitudeOf(x[i]);
    nrm2(LENGTH, x.at(), x.step, result.at());
    expectNear(result.value(), std::sqrt(squares), sizeof result == sizeof(float) ? 1e-6 : 1e-15);
    asum(LENGTH, x.at(), x.step, result.at());
    expectNear(result.value(), magnitudes);
    asum(0, x.at(), x.step, result.at());
    expectNear(result.value(), 0);
}

/* Of equal elements the first wins, and the result counts from 1. */
template <class T, class Iamax, class Iamin> void checkExtremes(Iamax iamax, Iamin iamin) {
    Vector<T> x(LENGTH, 2, 10);
    int largest = 0, smallest = 0, result = -1;
    for (int i = 0; i < LENGTH; i++) {
        if (magnitudeOf(x[i]) > magnitudeOf(x[largest])) largest = i;
        if (magnitudeOf(x[i]) < magnitudeOf(x[smallest])) smallest = i;
    }
    iamax(LENGTH, x.at(), x.step, &result);
    expectNear(result, largest + 1);
    iamin(LENGTH, x.at(), x.step, &result);
    expectNear(result, smallest + 1);
    iamax(0, x.at(), x.step, &result);
    expectNear(result, 0);
}

template <class T, class Rot, class Rotm> void checkRotations(Rot rot, Rotm rotm) {
    Vector<T> x(LENGTH, 2, 11), y(LENGTH, -1, 12);
    const auto expectApplied = [&](double h11, double h21, double h12, double h22) {
        for (int i = 0; i < LENGTH; i++) {
            const Number first = h11 * x[i] + h12 * y[i];
            y[i] = h21 * x[i] + h22 * y[i];
            x[i] = first;
        }
        x.check(), y.check();
    };
    T cosine(2), sine(3);
    rot(LENGTH, x.at(), x.step, y.at(), y.step, cosine.at(), sine.at());
    expectApplied(2, -3, 3, 2);
    T fullMatrix[] = {T(-1), T(1), T(2), T(3), T(4)}; /* a flag, and then the matrix by columns */
    rotm(LENGTH, x.at(), x.step, y.at(), y.step, fullMatrix->at());
    expectApplied(1, 2, 3, 4);
}

/* Each makes the rotation that clears the second component of (3, 4). */
template <class T, class Rotg, class Rotmg> void checkRotationMakers(Rotg rotg, Rotmg rotmg) {
    const double tolerance = 1e-6;
    T a(3), b(4), cosine, sine;
    rotg(a.at(), b.at(), cosine.at(), sine.at());
    expectNear(a.value(), 5, tolerance);
    expectNear(cosine.value(), 0.6, tolerance);
    expectNear(sine.value(), 0.8, tolerance);

    T d1(1), d2(1), x(3), y(4), matrix[5];
    rotmg(d1.at(), d2.at(), x.at(), y.at(), matrix->at());
    expectNear(matrix[0].value(), 1); /* the form whose diagonal is given */
    expectNear(matrix[1].value(), 0.75, tolerance);
    expectNear(matrix[4].value(), 0.75, tolerance);
    expectNear(d1.value() * x.value() * x.value(), 25, tolerance);
}

static void checkLevelOne(BLAS(Handle_t) handle) {
    checkAxpy<Single>(ROUTINE(Saxpy));
    checkAxpy<Double>(ROUTINE(Daxpy));
    checkAxpy<Complex>(ROUTINE(Caxpy));
    checkAxpy<DoubleComplex>(ROUTINE(Zaxpy));
    checkScal<Single>(ROUTINE(Sscal));
    checkScal<Double>(ROUTINE(Dscal));
    checkScal<Complex>(ROUTINE(Cscal));
    checkScal<DoubleComplex>(ROUTINE(Zscal));
    checkScal<Complex, Single>(ROUTINE(Csscal));
    checkScal<DoubleComplex, Double>(ROUTINE(Zdscal));
    checkMoves<Single>(ROUTINE(Scopy), ROUTINE(Sswap));
    checkMoves<Double>(ROUTINE(Dcopy), ROUTINE(Dswap));
    checkMoves<Complex>(ROUTINE(Ccopy), ROUTINE(Cswap));
    checkMoves<DoubleComplex>(ROUTINE(Zcopy), ROUTINE(Zswap));
    checkDot<Single>(ROUTINE(Sdot));
    checkDot<Double>(ROUTINE(Ddot));
    checkDot<Complex>(ROUTINE(Cdotu));
    checkDot<DoubleComplex>(ROUTINE(Zdotu));
    checkDot<Complex>(ROUTINE(Cdotc), true);
    checkDot<DoubleComplex>(ROUTINE(Zdotc), true);
    checkNorms<Single>(ROUTINE(Snrm2), ROUTINE(Sasum));
    checkNorms<Double>(ROUTINE(Dnrm2), ROUTINE(Dasum));
    checkNorms<Complex>(ROUTINE(Scnrm2), ROUTINE(Scasum));
    checkNorms<DoubleComplex>(ROUTINE(Dznrm2), ROUTINE(Dzasum));
    checkExtremes<Single>(ROUTINE(Isamax), ROUTINE(Isamin));
    checkExtremes<Double>(ROUTINE(Idamax), ROUTINE(Idamin));
    checkExtremes<Complex>(ROUTINE(Icamax), ROUTINE(Icamin));
    checkExtremes<DoubleComplex>(ROUTINE(Izamax), ROUTINE(Izamin));
    checkRotations<Single>(ROUTINE(Srot), ROUTINE(Srotm));
    checkRotations<Double>(ROUTINE(Drot), ROUTINE(Drotm));
    checkRotationMakers<Single>(ROUTINE(Srotg), ROUTINE(Srotmg));
    checkRotationMakers<Double>(ROUTINE(Drotg), ROUTINE(Drotmg));
}

/* A sum of floats taken in order stalls long before 2^25 terms. A GPU's tree of additions does not. */
static void checkLongSums(BLAS(Handle_t) handle) {
    const int n = 1 << 25;
    const float term = 0.1f, one = 1, zero = 0;
    const double squares = (double)n * term * term, tolerance = 1e-3;
    float *x = managed<float>(n), *y = managed<float>(1), result = 0;
    for (int i = 0; i < n; i++) x[i] = term;
    ROUTINE(Sasum)(n, x, 1, &result);
    expectNear(result, (double)n * term, tolerance);
    ROUTINE(Scasum)(n / 4, AnyPointer{x}, 2, &result);
    expectNear(result, n / 2.0 * term, tolerance);
    ROUTINE(Sdot)(n, x, 1, x, 1, &result);
    expectNear(result, squares, tolerance);
    ROUTINE(Snrm2)(n, x, 1, &result);
    expectNear(result, std::sqrt(squares), tolerance);
    ROUTINE(Sgemv)(CONSTANT(OP_T), n, 1, &one, x, n, x, 1, &zero, y, 1);
    expectNear(*y, squares, tolerance);
    CHECK(RUNTIME(Free)(x));
}
