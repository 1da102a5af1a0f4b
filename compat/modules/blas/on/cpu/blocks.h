/* CBLAS gets a long vector or a large matrix in blocks. Some of its kernels hold offsets in 32 bits: OpenBLAS's for
 * AVX-512 fault on a transposed operand whose offsets reach 2^31 elements. */
#pragma once

#include <stdlib.h>

#include "elements.h"

/* In elements, along either side of a block, so that its offsets stay under 2^31 even in bytes. */
enum { MAX_BLOCK_SPAN = 1 << 26 };

static inline int least(int a, int b) { return a < b ? a : b; }

/* The most columns, or elements of a vector, that a block may have when they lie `pitch` elements apart. */
static inline int mostAtPitch(int pitch) {
    const long long distance = pitch ? llabs(pitch) : 1;
    return (int)((MAX_BLOCK_SPAN - 1) / distance) + 1;
}

typedef struct {
    int first, count;
} Range;

/* Steps through 0 to `length` in ranges of at most `most`. A length of 0 has one empty range. */
#define EACH_RANGE(range, length, most)                                                                                \
    for (Range range = {0, least(length, most)}; range.count >= 0; range = nextRange(range, length))

static inline Range nextRange(Range last, int length) {
    const int first = last.first + last.count;
    return (Range){first, first < length ? least(last.count, length - first) : -1};
}

/* A vector with its increment, or a column-major matrix with its leading dimension. */
typedef struct {
    const void *start;
    int pitch;
} Strided;

/* With a negative increment a vector of `length` elements runs backwards, and `start` is still its lowest address. */
static inline Strided blockOfVector(Strided vector, ambiLibraryType type, int length, Range range) {
    if (!vector.start) return vector;
    const size_t before = (size_t)(vector.pitch < 0 ? length - range.first - range.count : range.first);
    const int sign = (vector.pitch > 0) - (vector.pitch < 0);
    return (Strided){(const char *)vector.start + before * (size_t)llabs(vector.pitch) * bytesOf(type),
                     range.count > 1 ? vector.pitch : sign};
}

static inline Strided blockOfMatrix(Strided matrix, ambiLibraryType type, Range rows, Range columns) {
    if (rows.count == 0 || columns.count == 0) return (Strided){matrix.start, rows.count ? rows.count : 1};
    const size_t offset = (size_t)columns.first * (size_t)matrix.pitch + (size_t)rows.first;
    return (Strided){(const char *)matrix.start + offset * bytesOf(type),
                     columns.count > 1 ? matrix.pitch : rows.count};
}
