/* Each intrinsic on bytes or halfwords, and each of DPX, against its definition on awkward operands. */
#include <cuda_runtime.h>

#include "check.h"

using Number = long long;
enum Sign { UNSIGNED, SIGNED };

struct Fields {
    int bits;
    Sign sign;

    __device__ Number at(unsigned word, int index) const {
        const Number field = (Number)word >> bits * index & ((1LL << bits) - 1);
        return sign == SIGNED && field >> (bits - 1) ? field - (1LL << bits) : field;
    }
    __device__ Number saturate(Number value) const {
        return max(-((Number)sign << (bits - 1)), min(value, (1LL << (bits - sign)) - 1));
    }
    __device__ Number wrap(Number value) const { return at((unsigned)value, 0); }
};

/* `wanted` is in terms of the fields a, b and c of the words x, y and z, and of their layout f. */
#define EACH_FIELD(found, bits, sign, wanted)                                                                          \
    for (int i = 0; i < 32 / bits; i++) {                                                                              \
        const Fields f{bits, sign};                                                                                    \
        const Number a = f.at(x, i), b = f.at(y, i), c = f.at(z, i);                                                   \
        (void)a, (void)b, (void)c;                                                                                     \
        REQUIRE(f.at(found, i) == f.wrap(wanted));                                                                     \
    }
#define UNARY(name, wanted)                                                                                            \
    EACH_FIELD(__v##name##4(x), 8, SIGNED, wanted) EACH_FIELD(__v##name##2(x), 16, SIGNED, wanted)
#define BINARY(name, sign, wanted)                                                                                     \
    EACH_FIELD(__v##name##4(x, y), 8, sign, wanted) EACH_FIELD(__v##name##2(x, y), 16, sign, wanted)
#define EITHER_SIGN(name, wanted) BINARY(name##s, SIGNED, wanted) BINARY(name##u, UNSIGNED, wanted)
#define ORDER(name, op) EITHER_SIGN(cmp##name, a op b ? -1 : 0) EITHER_SIGN(set##name, a op b)

__device__ Number sumOfDistances(Fields f, unsigned x, unsigned y) {
    Number sum = 0;
    for (int i = 0; i < 32 / f.bits; i++) sum += llabs(f.at(x, i) - f.at(y, i));
    return sum;
}

__device__ unsigned dotOfTwo(Sign sign, unsigned x, unsigned y, int firstByte) {
    const Fields halves{16, sign}, bytes{8, sign};
    return (unsigned)(halves.at(x, 0) * bytes.at(y, firstByte) + halves.at(x, 1) * bytes.at(y, firstByte + 1));
}

// clang-format off
__device__ void checkSimd(int *failed, unsigned x, unsigned y, unsigned z) {
    UNARY(abs, llabs(a))
    UNARY(absss, f.saturate(llabs(a)))
    UNARY(neg, -a)
    UNARY(negss, f.saturate(-a))
    BINARY(add, UNSIGNED, a + b)
    BINARY(sub, UNSIGNED, a - b)
    BINARY(addss, SIGNED, f.saturate(a + b))
    BINARY(subss, SIGNED, f.saturate(a - b))
    BINARY(addus, UNSIGNED, f.saturate(a + b))
    BINARY(subus, UNSIGNED, f.saturate(a - b))
    BINARY(haddu, UNSIGNED, (a + b) / 2)
    BINARY(cmpeq, UNSIGNED, a == b ? -1 : 0)
    BINARY(cmpne, UNSIGNED, a != b ? -1 : 0)
    BINARY(seteq, UNSIGNED, a == b)
    BINARY(setne, UNSIGNED, a != b)
    EITHER_SIGN(absdiff, llabs(a - b))
    EITHER_SIGN(avg, (a + b) / 2 + (a + b) % 2)
    EITHER_SIGN(max, max(a, b))
    EITHER_SIGN(min, min(a, b))
    ORDER(ge, >=)
    ORDER(gt, >)
    ORDER(le, <=)
    ORDER(lt, <)
    REQUIRE(__vsads4(x, y) == sumOfDistances({8, SIGNED}, x, y));
    REQUIRE(__vsadu4(x, y) == sumOfDistances({8, UNSIGNED}, x, y));
    REQUIRE(__vsads2(x, y) == sumOfDistances({16, SIGNED}, x, y));
    REQUIRE(__vsadu2(x, y) == sumOfDistances({16, UNSIGNED}, x, y));
    REQUIRE(__dp2a_lo(x, y, z) == dotOfTwo(UNSIGNED, x, y, 0) + z);
    REQUIRE(__dp2a_hi(x, y, z) == dotOfTwo(UNSIGNED, x, y, 2) + z);
    REQUIRE(__dp2a_lo((int)x, (int)y, (int)z) == (int)(dotOfTwo(SIGNED, x, y, 0) + z));
    REQUIRE(__dp2a_hi((int)x, (int)y, (int)z) == (int)(dotOfTwo(SIGNED, x, y, 2) + z));
}

#define DPX(extreme, suffix, bits, sign) \
    EACH_FIELD(__vi##extreme##3_##suffix(x, y, z), bits, sign, extreme(extreme(a, b), c)) \
    EACH_FIELD(__viadd##extreme##_##suffix(x, y, z), bits, sign, extreme(f.wrap(a + b), c))
#define DPX_RELU(extreme, suffix, bits) \
    EACH_FIELD(__vi##extreme##_##suffix##_relu(x, y), bits, SIGNED, max(extreme(a, b), 0LL)) \
    EACH_FIELD(__vi##extreme##3_##suffix##_relu(x, y, z), bits, SIGNED, max(extreme(extreme(a, b), c), 0LL)) \
    EACH_FIELD(__viadd##extreme##_##suffix##_relu(x, y, z), bits, SIGNED, max(extreme(f.wrap(a + b), c), 0LL))
#define DPX_CHOICES(extreme, letter, sign) \
    EACH_FIELD(__vib##extreme##_##letter##32(x, y, &isLow), 32, sign, extreme(a, b)) \
    EACH_FIELD(isLow, 32, sign, extreme(a, b) == a) \
    EACH_FIELD(__vib##extreme##_##letter##16x2(x, y, &isHigh, &isLow), 16, sign, extreme(a, b)) \
    EACH_FIELD(isHigh << 16 | isLow, 16, sign, extreme(a, b) == a)
#define DPX_FAMILY(extreme) \
    DPX(extreme, s32, 32, SIGNED) DPX(extreme, u32, 32, UNSIGNED) \
    DPX(extreme, s16x2, 16, SIGNED) DPX(extreme, u16x2, 16, UNSIGNED) \
    DPX_RELU(extreme, s32, 32) DPX_RELU(extreme, s16x2, 16) \
    DPX_CHOICES(extreme, s, SIGNED) DPX_CHOICES(extreme, u, UNSIGNED)

__device__ void checkDpx(int *failed, unsigned x, unsigned y, unsigned z) {
    bool isHigh = false, isLow = false;
    DPX_FAMILY(max)
    DPX_FAMILY(min)
}
// clang-format on

enum { OPERANDS = 10 };

__global__ void onEachTriple(int *failed) {
    const unsigned operands[OPERANDS] = {0,          0xffffffff, 0x80808080, 0x7f7f7f7f, 0x80007fff,
                                         0x7fff8000, 0x00010001, 0x01ff807f, 0xfe0381c4, 0x1234abcd};
    const unsigned x = operands[threadIdx.x], y = operands[threadIdx.y],
                   z = operands[threadIdx.z + blockIdx.x * blockDim.z];
    checkSimd(failed, x, y, z);
    checkDpx(failed, x, y, z);
}

int main() {
    runRequirements(onEachTriple, dim3(OPERANDS, OPERANDS, 2));
    puts("ok");
}
