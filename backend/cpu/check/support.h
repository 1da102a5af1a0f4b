/* Memory for the checker's own records. A check that has lost one cannot be trusted, so these end the run instead. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Pages of zeros that cost nothing until they are used. */
void *ambiReserve(size_t bytes);
/* Takes what an allocator has returned. */
void *ambiOrStop(void *allocated);

typedef struct {
    uintptr_t start;
    size_t bytes;
} Range;

static inline bool isWithin(const void *address, Range range) { return (uintptr_t)address - range.start < range.bytes; }

#define HOT static inline __attribute__((always_inline))
#define COLD static __attribute__((noinline, cold))
#define QUICK_TO_REACH __attribute__((tls_model("initial-exec")))
#define RAISE(value, least) ((value) = (value) < (least) ? (least) : (value))
