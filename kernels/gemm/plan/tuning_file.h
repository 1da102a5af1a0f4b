/* The file that `ambi-bench tune` writes and the planner reads. It holds measured times, and nothing of the cost
 * model, so it stays true when the model changes. Users keep these files: every version must stay readable.
 *
 *     ambi-gemm-tuning 1                           the format's version
 *     card NVIDIA H100 80GB HBM3                   these three are ambiDeviceProp's name, arch and multiProcessorCount
 *     arch sm_90
 *     units 132
 *     time generic_64x64 NT 64 4096 4096 1 187345  any number of: variant, row-major layout, m, n, k, batch,
 * nanoseconds checksum 5d0a3c1e                            FNV-1a of the lines above, without their line ends
 */
#pragma once

#include <stdbool.h>
#include <stdio.h>

#include <ambi/gemm.h>

enum {
    AMBI_TUNING_VERSION = 1,
    AMBI_MOST_TUNED_TIMES = 1 << 16,
    AMBI_TUNING_NAME_BYTES = 64,
    AMBI_TUNING_PATH_BYTES = 4096
};

typedef struct {
    char variant[AMBI_TUNING_NAME_BYTES];
    bool transA, transB;
    int64_t m, n, k, batch, nanoseconds;
} ambiTunedTime;

typedef struct {
    ambiTunedTime *times; /* from malloc */
    size_t count;
} ambiTuning;

/* In all that the file records of a card. */
bool ambiIsSameCard(const ambiDeviceProp *a, const ambiDeviceProp *b);

/* AMBI_GEMM_TUNING if that is set, and otherwise a file for this card among the user's settings. False if there is no
 * place, or the variable is empty. */
bool ambiFindTuningFile(char path[AMBI_TUNING_PATH_BYTES], const ambiDeviceProp *card);

/* Returns NULL, or why the file cannot be used, completing "it ...". The reason lasts until the thread's next call. */
const char *ambiReadTuning(ambiTuning *tuning, FILE *file, const ambiDeviceProp *card);

/* The caller checks the file for errors. */
void ambiWriteTuning(FILE *file, const ambiTuning *tuning, const ambiDeviceProp *card);
