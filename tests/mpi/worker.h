/* The program that each rank runs. Criterion forks, which MPI does not survive, so these checks are plain C. */
#pragma once

#include <stdbool.h>
#include <string.h>

#include <ambi/mpi.h>

#define LENGTH(array) ((int)(sizeof(array) / sizeof *(array)))

#define EXPECT(condition, ...) ((condition) ? (void)0 : stop(__FILE__, __LINE__, __VA_ARGS__))
#define EXPECT_THAT(...) EXPECT((__VA_ARGS__), "%s", #__VA_ARGS__)
#define EXPECT_ERROR(expected, words, ...) expectError(__FILE__, __LINE__, (__VA_ARGS__), expected, words)
#define EXPECT_REFUSAL(words, ...) EXPECT_ERROR(ambiErrorInvalidValue, words, __VA_ARGS__)

_Noreturn void stop(const char *file, int line, const char *format, ...) __attribute__((format(printf, 3, 4)));
void expectError(const char *file, int line, ambiError_t status, ambiError_t expected, const char *words);
void expectSameDetailEverywhere(void);

extern int rank, ranks;
extern ambiStream_t stream;

/* On all ranks, with the transport that the scenario is being run for unless the options name one. */
ambiMpiComm_t openComm(ambiMpiOptions options);
ambiMpiInfo infoOf(ambiMpiComm_t comm);
bool onCpu(void);

/* These wait for `stream`. The caller frees what they return. */
void *copyToDevice(const void *host, size_t bytes);
void *copyToHost(const void *device, size_t bytes);

/* Bytes that differ with the seed, and repeat at no power of two. */
void *patternOnDevice(size_t bytes, int seed);
void expectPattern(const void *device, size_t bytes, int seed);

#define SCENARIO(name) void name(void);
#include "scenarios.def"
#undef SCENARIO

/* For two ranks alone. The second needs 13 GiB. */
void sizes_past_an_int_are_cut_into_chunks(void);
void really_moves_more_than_two_gibibytes(void);
