/* For any processor. The compiler fuses a multiply and an add only where it knows of an instruction for that. */
#include "block.h"

namespace {

struct Portable {
    static constexpr const char *summary = "packed panels and 16-byte vectors, on all cores";
    static constexpr int vectorBytes = 16, tileRows = 6, tileVectors = 2, depth = 384;
    static constexpr ambiPrecision precision = ambiPrecisionDefault;
    static constexpr bool (*isUsable)() = nullptr;

    template <class Vector> static AMBI_DEVICE Vector multiplyAdd(Vector a, Vector b, Vector c) { return a * b + c; }
};

} // namespace

AMBI_CPU_VARIANTS(cpu_portable, Portable);
