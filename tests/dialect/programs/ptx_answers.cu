/* PTX's arithmetic on every pair of 32 awkward values, against what an H100 gave. With the argument `record` it prints
 * the rows of ptx_answers.def as this device would have them, and with `show` every result, for diff. */
#include <stdint.h>
#include <string.h>

#include "check.h"

enum { VALUES = 32, CASES = VALUES * VALUES, BLOCK = 256 };
enum Kind { Short, Word, Long, Count, Half, Bfloat, Halves, Bfloats, Float, Double, KINDS };

/* Zeros, ones, the ends of each range, ties, subnormals, infinities and NaNs. */
static const uint64_t shorts[VALUES] = {0,      1,      2,      3,      7,      0x7f,   0x80,   0xff,
                                        0x100,  0x101,  0x7ffe, 0x7fff, 0x8000, 0x8001, 0xff00, 0xff7f,
                                        0xff80, 0xfff9, 0xfffe, 0xffff, 0x1234, 0x5555, 0xaaaa, 0x4000,
                                        0xc000, 0x0f0f, 0x9e37, 0x79b9, 0x00b5, 0x00b6, 0x8080, 0x7f7f};
static const uint64_t words[VALUES] = {
    0,          1,          2,          3,          0x7f,       0x80,       0xff,       0x100,
    0x7fff,     0x8000,     0xffff,     0x10000,    0x7fffff,   0x800000,   0xffffff,   0x1000001,
    0x7fffffff, 0x80000000, 0x80000001, 0xffff7fff, 0xffff8000, 0xffffff7f, 0xfffffff9, 0xfffffffe,
    0xffffffff, 0x9e3779b9, 0x12345678, 0x80808080, 0x7f7f7f7f, 0x00ff80fe, 0xfedcba98, 0x7fff8000};
static const uint64_t counts[VALUES] = {0,  1,  2,  5,  7,  8,  13, 15,  16,  17,  24,  30,  31,  32,  33,  40,
                                        47, 48, 56, 62, 63, 64, 65, 100, 127, 128, 200, 255, 256, 259, 288, 0xffffffff};
static const uint64_t halves[VALUES] = {0,      0x8000, 0x0001, 0x8001, 0x03ff, 0x0400, 0x8400, 0x0401,
                                        0x1000, 0x1001, 0x3800, 0xb800, 0x3bff, 0x3c00, 0xbc00, 0x3c01,
                                        0x3e00, 0x4100, 0xc100, 0x4200, 0x3555, 0x5bfc, 0x5c00, 0x6400,
                                        0x6801, 0x7bff, 0xfbff, 0x7c00, 0xfc00, 0x7e00, 0xfe01, 0x7c01};
static const uint64_t bfloats[VALUES] = {0,      0x8000, 0x0001, 0x8001, 0x007f, 0x0080, 0x8080, 0x0081,
                                         0x3b80, 0x3b81, 0x3f00, 0xbf00, 0x3f7f, 0x3f80, 0xbf80, 0x3f81,
                                         0x3fc0, 0x4020, 0xc020, 0x4040, 0x3eab, 0x4780, 0x4f00, 0xcf01,
                                         0x3380, 0x7f7f, 0xff7f, 0x7f80, 0xff80, 0x7fc0, 0xffc1, 0x7f81};
static const uint64_t floats[VALUES] = {
    0,          0x80000000, 0x00000001, 0x807fffff, 0x00800000, 0x80800001, 0x33000000, 0x33800000,
    0x387fe000, 0x3eaaaaab, 0x3f000000, 0xbf000000, 0x3f7fffff, 0x3f800000, 0xbf800000, 0x3f800001,
    0x3f801000, 0xbf818000, 0x3fc00000, 0xc0200000, 0x437f8000, 0x477ff000, 0x4f000000, 0xcf000001,
    0x5f800000, 0x7f7fffff, 0xff7fffff, 0x7f800000, 0xff800000, 0x7fc00000, 0xffc00001, 0x7f800001};
static const uint64_t doubles[VALUES] = {
    0x0000000000000000, 0x8000000000000000, 0x0000000000000001, 0x800fffffffffffff, 0x0010000000000000,
    0x3690000000000000, 0xb80fffffffffffff, 0x3ca0000000000000, 0x3e60000000000001, 0x3fd5555555555555,
    0x3fe0000000000000, 0xbfe0000000000000, 0x3fefffffffffffff, 0x3ff0000000000000, 0xbff0000000000000,
    0x3ff0000000000001, 0x3ff0000010000000, 0x3ff0020000000001, 0x3ff0100000000001, 0xc004000000000000,
    0x40effe0000000000, 0x41dfffffffe00000, 0xc1e0000000100000, 0x43e0000000000000, 0x47effffff0000000,
    0x7fefffffffffffff, 0xffefffffffffffff, 0x7ff0000000000000, 0xfff0000000000000, 0x7ff8000000000000,
    0xfff8000000000001, 0x7ff0000000000001};

static uint64_t valueOf(Kind kind, int i) {
    const int other = (i * 11 + 5) % VALUES;
    switch (kind) {
    case Short: return shorts[i];
    case Word: return words[i];
    case Long: return i < VALUES / 2 ? (uint64_t)(int32_t)words[2 * i] : words[i] << 32 | words[other];
    case Count: return counts[i];
    case Half: return halves[i];
    case Bfloat: return bfloats[i];
    case Halves: return halves[other] << 16 | halves[i];
    case Bfloats: return bfloats[other] << 16 | bfloats[i];
    case Float: return floats[i];
    default: return doubles[i];
    }
}

/* The type and the constraint of each kind's register. */
#define REGISTER_Short uint16_t, "h"
#define REGISTER_Word uint32_t, "r"
#define REGISTER_Long uint64_t, "l"
#define REGISTER_Count REGISTER_Word
#define REGISTER_Half REGISTER_Short
#define REGISTER_Bfloat REGISTER_Short
#define REGISTER_Halves REGISTER_Word
#define REGISTER_Bfloats REGISTER_Word
#define REGISTER_Float float, "f"
#define REGISTER_Double double, "d"
#define CALL(macro, ...) macro(__VA_ARGS__)
#define FIRST(first, second) first
#define SECOND(first, second) second
#define TYPE(kind) CALL(FIRST, REGISTER_##kind)
#define LETTER(kind) CALL(SECOND, REGISTER_##kind)

template <class To, class From> __device__ To lowBits(From from) {
    To to = 0;
    memcpy(&to, &from, sizeof to < sizeof from ? sizeof to : sizeof from);
    return to;
}

#define INPUT(kind, place) LETTER(kind)(lowBits<TYPE(kind)>(values[kind * VALUES + chosen[place]]))
#define INPUTS_1(a) " %0, %1;", INPUT(a, 0)
#define INPUTS_2(a, b) " %0, %1, %2;", INPUT(a, 0), INPUT(b, 1)
#define INPUTS_3(a, b, c) " %0, %1, %2, %3;", INPUT(a, 0), INPUT(b, 1), INPUT(c, 2)
#define INPUTS_4(a, b, c, d) " %0, %1, %2, %3, %4;", INPUT(a, 0), INPUT(b, 1), INPUT(c, 2), INPUT(d, 3)
#define FIFTH(a, b, c, d, fifth, ...) fifth
#define INPUTS(...) FIFTH(__VA_ARGS__, INPUTS_4, INPUTS_3, INPUTS_2, INPUTS_1, )(__VA_ARGS__)
#define EXECUTE(mnemonic, letter, operands, ...) asm(mnemonic operands : "=" letter(result) : __VA_ARGS__)

__global__ void execute(const uint64_t *values, uint64_t *results) {
    const unsigned rank = blockIdx.x * BLOCK + threadIdx.x, first = rank % VALUES, second = rank / VALUES;
    const unsigned chosen[] = {first, second, (3 * first + 7 * second) % VALUES, (5 * first + 2 * second + 1) % VALUES};
    results += rank;
#define ANSWER(digest, mnemonic, kind, ...)                                                                            \
    {                                                                                                                  \
        TYPE(kind) result;                                                                                             \
        CALL(EXECUTE, mnemonic, LETTER(kind), INPUTS(__VA_ARGS__));                                                    \
        *results = lowBits<uint64_t>(result);                                                                          \
        results += CASES;                                                                                              \
    }
#include "ptx_answers.def"
#undef ANSWER
}

static const struct {
    uint32_t digest;
    const char *mnemonic;
    Kind kind;
    const char *kinds;
} answers[] = {
#define ANSWER(digest, mnemonic, kind, ...) {digest, mnemonic, kind, #kind ", " #__VA_ARGS__},
#include "ptx_answers.def"
#undef ANSWER
};

/* A NaN's sign and payload may differ, so each becomes all ones. */
static uint64_t withOneNan(Kind kind, uint64_t bits) {
    const auto canonical = [](uint64_t value, uint64_t sign, uint64_t infinity) {
        return (value & (sign - 1)) > infinity ? sign | (sign - 1) : value;
    };
    switch (kind) {
    case Half: return canonical(bits, 0x8000, 0x7c00);
    case Bfloat: return canonical(bits, 0x8000, 0x7f80);
    case Halves: return withOneNan(Half, bits >> 16) << 16 | withOneNan(Half, bits & 0xffff);
    case Bfloats: return withOneNan(Bfloat, bits >> 16) << 16 | withOneNan(Bfloat, bits & 0xffff);
    case Float: return canonical(bits, 0x80000000, 0x7f800000);
    case Double: return canonical(bits, 0x8000000000000000, 0x7ff0000000000000);
    default: return bits;
    }
}

int main(int argc, char **argv) {
    const bool records = argc > 1 && strcmp(argv[1], "record") == 0, shows = argc > 1 && strcmp(argv[1], "show") == 0;
    uint64_t *values = managed<uint64_t>(KINDS * VALUES);
    for (int i = 0; i < KINDS * VALUES; i++) values[i] = valueOf((Kind)(i / VALUES), i % VALUES);
    uint64_t *results = managed<uint64_t>(sizeof answers / sizeof *answers * CASES);
    execute<<<CASES / BLOCK, BLOCK>>>(values, results);
    SYNC();

    int wrong = 0;
    for (const auto &answer : answers) {
        uint64_t mixed = 0;
        for (int i = 0; i < CASES; i++) {
            const uint64_t result = withOneNan(answer.kind, *results++);
            if (shows) printf("%s %d %d %llx\n", answer.mnemonic, i % VALUES, i / VALUES, (unsigned long long)result);
            mixed = (mixed ^ mixed >> 29 ^ result) * 0x9e3779b97f4a7c15 + 1;
        }
        const uint32_t digest = (uint32_t)(mixed >> 32);
        if (records) printf("ANSWER(0x%08x, \"%s\", %s)\n", digest, answer.mnemonic, answer.kinds);
        else if (!shows && digest != answer.digest) printf("%s differs from the H100's\n", answer.mnemonic), wrong++;
    }
    if (wrong == 0 && argc == 1) puts("ok");
    return wrong > 0;
}
