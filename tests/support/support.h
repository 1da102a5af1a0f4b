/* What every C test uses. Criterion runs each test in a process of its own, so memory is freed at its end. */
#pragma once

#include <criterion/criterion.h>
#include <string.h>

#include <ambi/ambi.h>

#include "verdict.h"

#define ASSERT_STATUS(expected, ...)                                                                                   \
    do {                                                                                                               \
        const ambiError_t status = (__VA_ARGS__);                                                                      \
        cr_assert(status == (expected), "%s gave %s, not %s (%s)", #__VA_ARGS__, ambiGetErrorName(status),             \
                  ambiGetErrorName(expected), ambiGetErrorDetail());                                                   \
    } while (0)

#define ASSERT_OK(...) ASSERT_STATUS(ambiSuccess, __VA_ARGS__)

#define ASSERT_DETAIL(words)                                                                                           \
    cr_assert(strstr(ambiGetErrorDetail(), words), "\"%s\" lacks \"%s\"", ambiGetErrorDetail(), words)

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

/* A suite's .init: with no device it skips the test, or fails it under AMBI_REQUIRE_DEVICE=1. */
void requireDevice(void);
bool onBackend(const char *name);
/* On the CPU back end or under ambi-run, where large cases take too long. */
bool isEmulated(void);
int deviceAttribute(ambiDeviceAttr attribute);

/* Zeroed. The second kind is also the host's. */
void *deviceMemory(size_t bytes);
void *managedMemory(size_t bytes);

/* Seeded, and the same in every run. */
uint64_t randomBits(void);
double randomUniform(void); /* in [-1, 1) */

/* Runs a kernel of EXPECT_EQ checks, and fails unless it made some and all held. */
void runChecksOn(const ambiKernel *kernel, dim3 grid, dim3 block, size_t sharedBytes, void *data);
void runChecks(const ambiKernel *kernel, unsigned threads);
