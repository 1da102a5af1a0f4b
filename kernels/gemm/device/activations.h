/* ReLU, GELU and their slopes. The exponential is spelled out in FMAs, so that every back end gives the same bits. */
#pragma once

#include "numbers.h"

namespace ambi::gemm {

/* GELU(x) = x (1 + tanh(u)) / 2 = x / (1 + exp(-2 u)), where u = x (geluLinear + geluCubic x^2). */
constexpr float geluLinear = 0.7978845608f, geluCubic = geluLinear * 0.044715f;

/* Past it GELU is x or 0 to within a float, and within it the exponential stays normal. */
constexpr float geluReach = 10;

/* 2 to a power between -126 and 126, within 2 ulps. The coefficients are ln(2)^n / n!. */
AMBI_DEVICE float exponential(float power) {
    constexpr float coefficients[] = {1.5252734e-5f, 1.5403530e-4f, 1.3333558e-3f, 9.6181291e-3f,
                                      5.5504109e-2f, 2.4022651e-1f, 6.9314718e-1f, 1};
    const float whole = rintf(power), fraction = power - whole;
    float value = 0;
    AMBI_UNROLL
    for (const float coefficient : coefficients) value = fmaRounded(value, fraction, coefficient);
    return multiplyRounded(value, powerOfTwo((int)whole));
}

struct Gelu {
    float x, square, decay, gate; /* x within reach, x^2, exp(-2 u), and GELU(x) / x */

    AMBI_DEVICE explicit Gelu(float at) : x(fminf(fmaxf(at, -geluReach), geluReach)) {
        constexpr float minusTwoOverLn2 = -2.8853900818f;
        square = multiplyRounded(x, x);
        const float u = multiplyRounded(x, fmaRounded(square, geluCubic, geluLinear));
        decay = exponential(multiplyRounded(u, minusTwoOverLn2));
        gate = at < -geluReach ? 0 : __frcp_rn(1 + decay);
    }

    AMBI_DEVICE float slope() const {
        const float rise = multiplyRounded(x, fmaRounded(square, 6 * geluCubic, 2 * geluLinear));
        return fmaRounded(multiplyRounded(gate, multiplyRounded(decay, gate)), rise, gate);
    }
};

/* A NaN passes through. */
AMBI_DEVICE float relu(float x) { return x < 0 ? 0 : x; }

AMBI_DEVICE bool isGradient(ambiActivation activation) { return activation >= ambiActivationReluGradient; }

/* `before` is the value that the forward function took; only the gradients read it. */
AMBI_DEVICE float activate(ambiActivation activation, float value, float before) {
    if (activation == ambiActivationRelu) return relu(value);
    if (activation == ambiActivationReluGradient) return before <= 0 ? 0 : value;
    const Gelu gelu(isGradient(activation) ? before : value);
    if (!isGradient(activation)) return multiplyRounded(value, gelu.gate);
    return before != before ? before : multiplyRounded(value, gelu.slope());
}

} // namespace ambi::gemm
