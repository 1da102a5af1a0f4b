/* Arrays of any BLAS element type in managed memory, each beside the values that it should hold. The values are small
 * integers, so every type holds every result exactly. */
#pragma once

#include <complex>
#include <vector>

#include "check.h"

using Number = std::complex<double>;

/* The libraries have many names for one layout, so a pointer is passed as whichever the parameter has. */
struct AnyPointer {
    const void *address;
    template <class T> operator T *() const { return (T *)address; }
};

static const char *routineAtHand = "";

/* A routine as a function of the arguments that follow the handle, which waits for it. */
#define ROUTINE(name)                                                                                                  \
    [&](auto... arguments) {                                                                                           \
        routineAtHand = #name;                                                                                         \
        CHECK(BLAS(name)(handle, arguments...));                                                                       \
        SYNC();                                                                                                        \
    }

static void expectNear(Number found, Number wanted, double tolerance = 0) {
    if (std::abs(found - wanted) <= tolerance * std::abs(wanted)) return;
    printf("%s gave %.9g%+.9gi, not %.9g%+.9gi\n", routineAtHand, found.real(), found.imag(), wanted.real(),
           wanted.imag());
    exit(1);
}

template <class Component, int COMPONENTS> struct Kind {
    using Real = Kind<Component, 1>;
    static constexpr bool isComplex = COMPONENTS == 2;
    Component components[COMPONENTS];

    Kind(Number value = 0) {
        components[COMPONENTS - 1] = (Component)(float)value.imag();
        components[0] = (Component)(float)value.real();
    }
    Number value() const { return {widen(components[0]), isComplex ? widen(components[COMPONENTS - 1]) : 0}; }
    AnyPointer at() { return AnyPointer{this}; }

    static double widen(double component) { return component; }
    static double widen(float component) { return component; }
    static double widen(__half component) { return __half2float(component); }
};

using Single = Kind<float, 1>;
using Double = Kind<double, 1>;
using Complex = Kind<float, 2>;
using DoubleComplex = Kind<double, 2>;
using Half = Kind<__half, 1>;

template <class T> struct Array {
    T *elements;
    std::vector<Number> wanted;

    /* Components run from -3 to 3, in an order that `seed` picks. */
    Array(int count, unsigned seed) : elements(managed<T>(count)) {
        const auto next = [&seed] { return (int)((seed = seed * 1664525 + 1013904223) >> 16) % 7 - 3; };
        for (int i = 0; i < count; i++) {
            const int real = next(), imaginary = next();
            elements[i] = T(Number(real, imaginary));
            wanted.push_back(elements[i].value());
        }
    }
    AnyPointer at(int first = 0) const { return AnyPointer{elements + first}; }

    /* Every element, so that a write between a vector's own is seen too. */
    void check() const {
        for (size_t i = 0; i < wanted.size(); i++) expectNear(elements[i].value(), wanted[i]);
    }
};

template <class T> struct Vector : Array<T> {
    int n, step;

    Vector(int n, int step, unsigned seed) : Array<T>(n * std::abs(step), seed), n(n), step(step) {}
    Number &operator[](int i) { return this->wanted[step > 0 ? i * step : (n - 1 - i) * -step]; }
};
