/* KISS FFT does the work. This file is C++ because KISS FFT is packaged for FP64 only as a template. */
#include "lines.h"

#include <kissfft/kissfft.hh>
#include <new>

namespace {

using Complex = std::complex<double>;

/* KISS FFT takes time in proportion to a length's largest prime factor. */
bool hasOnlySmallFactors(size_t length) {
    constexpr size_t LARGEST = 61;
    for (size_t factor = 2; factor <= LARGEST; factor++)
        while (length % factor == 0) length /= factor;
    return length == 1;
}

size_t powerOfTwoFrom(size_t least) {
    size_t power = 1;
    while (power < least) power *= 2;
    return power;
}

class Direct {
  public:
    Direct(size_t length, bool isInverse) : fft(length, isInverse), result(length) {}

    void transform(Complex *line, size_t stride) {
        fft.transform(line, result.data(), 0, 1, stride);
        for (size_t k = 0; k < result.size(); k++) line[k * stride] = result[k];
    }

  private:
    kissfft<double> fft;
    std::vector<Complex> result;
};

/* Bluestein's algorithm. Since jk = (j² + k² − (k − j)²) / 2, a transform is a convolution with a chirp, and that can
 * be padded to a power of two. */
class Chirped {
  public:
    Chirped(size_t length, bool isInverse)
        : padded(powerOfTwoFrom(2 * length - 1)), fft(padded, false), chirp(length), filter(padded), signal(padded),
          spectrum(padded) {
        const double angle = (isInverse ? M_PI : -M_PI) / double(length);
        size_t square = 0; /* k², modulo the chirp's period so that the angle stays exact */
        for (size_t k = 0; k < length; k++) {
            chirp[k] = std::polar(1.0, angle * double(square));
            signal[k] = signal[(padded - k) % padded] = conj(chirp[k]) / double(padded);
            square = (square + 2 * k + 1) % (2 * length);
        }
        fft.transform(signal.data(), filter.data());
    }

    void transform(Complex *line, size_t stride) {
        for (size_t k = 0; k < padded; k++) signal[k] = k < chirp.size() ? line[k * stride] * chirp[k] : 0;
        fft.transform(signal.data(), spectrum.data());
        /* The inverse transform is the forward one between two conjugations. */
        for (size_t k = 0; k < padded; k++) spectrum[k] = conj(spectrum[k] * filter[k]);
        fft.transform(spectrum.data(), signal.data());
        for (size_t k = 0; k < chirp.size(); k++) line[k * stride] = conj(signal[k]) * chirp[k];
    }

  private:
    size_t padded;
    kissfft<double> fft;
    std::vector<Complex> chirp, filter, signal, spectrum;
};

template <class Method>
void transformLines(Complex *values, size_t outer, size_t length, size_t inner, bool isInverse) {
    Method method(length, isInverse);
    for (size_t i = 0; i < outer; i++)
        for (size_t j = 0; j < inner; j++) method.transform(values + i * length * inner + j, inner);
}

} // namespace

bool ambiTransformLines(double *values, size_t outer, size_t length, size_t inner, bool isInverse) try {
    const auto transform = hasOnlySmallFactors(length) ? transformLines<Direct> : transformLines<Chirped>;
    if (length > 1) transform(reinterpret_cast<Complex *>(values), outer, length, inner, isInverse);
    return true;
} catch (const std::bad_alloc &) {
    return false;
}
