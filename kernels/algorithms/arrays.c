#include "arrays.h"

#include <inttypes.h>

/* 512 GiB, which keeps indices and counts of tiles far from overflow. */
static const int64_t mostFloats = INT64_C(1) << 37;

static bool isEmpty(ambiArray array) { return array.lines == 0 || array.length == 0; }

ambiError_t ambiValidateArray(const char *call, ambiArray array) {
    if (array.lines < 0 || array.length < 0)
        return ambiFail(ambiErrorInvalidValue, "%s: '%s' has a negative size", call, array.name);
    if (isEmpty(array)) return ambiSuccess;
    if (array.pitch < array.length)
        return ambiFail(ambiErrorInvalidValue, "%s: the pitch of '%s' is %" PRId64 ", and its rows hold %" PRId64, call,
                        array.name, array.pitch, array.length);
    if (array.pitch > mostFloats / array.lines)
        return ambiFail(ambiErrorInvalidValue, "%s: '%s' spans more than 2^37 floats", call, array.name);
    if (!array.values || (uintptr_t)array.values % sizeof(float))
        return ambiFail(ambiErrorInvalidValue, "%s: '%s' is %s", call, array.name,
                        array.values ? "not aligned for a float" : "NULL");
    return ambiSuccess;
}

/* Two blocks of one matrix interleave and yet are apart. With different pitches, only the extents are compared. */
static bool overlap(ambiArray lower, ambiArray upper) {
    const int64_t distance = (int64_t)(((uintptr_t)upper.values - (uintptr_t)lower.values) / sizeof(float));
    if (distance >= (lower.lines - 1) * lower.pitch + lower.length) return false;
    const int64_t column = distance % lower.pitch;
    return lower.pitch != upper.pitch || column < lower.length || column + upper.length > lower.pitch;
}

ambiError_t ambiValidateApart(const char *call, ambiArray first, ambiArray second) {
    AMBI_TRY(ambiValidateArray(call, first));
    AMBI_TRY(ambiValidateArray(call, second));
    if (isEmpty(first) || isEmpty(second)) return ambiSuccess;
    if ((uintptr_t)first.values < (uintptr_t)second.values ? overlap(first, second) : overlap(second, first))
        return ambiFail(ambiErrorInvalidValue, "%s: '%s' and '%s' overlap", call, first.name, second.name);
    return ambiSuccess;
}
