/* The host API of cuRAND and hipRAND, for C and C++, with cuRAND's sequences and codes. */
#pragma once

#include <ambi/runtime.h>

AMBI_BEGIN_C

typedef struct ambiRandGenerator_st *ambiRandGenerator_t;

typedef enum ambiRandStatus {
    AMBI_RAND_STATUS_SUCCESS = 0,
    AMBI_RAND_STATUS_VERSION_MISMATCH = 100,
    AMBI_RAND_STATUS_NOT_INITIALIZED = 101,
    AMBI_RAND_STATUS_ALLOCATION_FAILED = 102,
    AMBI_RAND_STATUS_TYPE_ERROR = 103,
    AMBI_RAND_STATUS_OUT_OF_RANGE = 104,
    AMBI_RAND_STATUS_LENGTH_NOT_MULTIPLE = 105,
    AMBI_RAND_STATUS_DOUBLE_PRECISION_REQUIRED = 106,
    AMBI_RAND_STATUS_LAUNCH_FAILURE = 201,
    AMBI_RAND_STATUS_PREEXISTING_FAILURE = 202,
    AMBI_RAND_STATUS_INITIALIZATION_FAILED = 203,
    AMBI_RAND_STATUS_ARCH_MISMATCH = 204,
    AMBI_RAND_STATUS_INTERNAL_ERROR = 999,
    AMBI_RAND_STATUS_NOT_IMPLEMENTED = 1000,
} ambiRandStatus_t;

typedef enum ambiRandRngType {
    AMBI_RAND_RNG_PSEUDO_DEFAULT = 100,
    AMBI_RAND_RNG_PSEUDO_XORWOW = 101,
    AMBI_RAND_RNG_PSEUDO_MRG32K3A = 121,
    AMBI_RAND_RNG_PSEUDO_PHILOX4_32_10 = 161,
} ambiRandRngType_t;

typedef enum ambiRandOrdering {
    AMBI_RAND_ORDERING_PSEUDO_BEST = 100,
    AMBI_RAND_ORDERING_PSEUDO_DEFAULT = 101,
    AMBI_RAND_ORDERING_PSEUDO_LEGACY = 103,
} ambiRandOrdering_t;

/* The first kind fills the device's memory, and the second the host's. */
ambiRandStatus_t ambiRandCreateGenerator(ambiRandGenerator_t *generator, ambiRandRngType_t type);
ambiRandStatus_t ambiRandCreateGeneratorHost(ambiRandGenerator_t *generator, ambiRandRngType_t type);
ambiRandStatus_t ambiRandDestroyGenerator(ambiRandGenerator_t generator);

ambiRandStatus_t ambiRandSetStream(ambiRandGenerator_t generator, ambiStream_t stream);
ambiRandStatus_t ambiRandSetPseudoRandomGeneratorSeed(ambiRandGenerator_t generator, unsigned long long seed);
ambiRandStatus_t ambiRandSetGeneratorOffset(ambiRandGenerator_t generator, unsigned long long offset);
ambiRandStatus_t ambiRandSetGeneratorOrdering(ambiRandGenerator_t generator, ambiRandOrdering_t ordering);
/* A type error, as for any pseudorandom generator. */
ambiRandStatus_t ambiRandSetQuasiRandomGeneratorDimensions(ambiRandGenerator_t generator, unsigned dimensions);
/* Sets up the states from the seed and the offset, which the first values would otherwise do. */
ambiRandStatus_t ambiRandGenerateSeeds(ambiRandGenerator_t generator);

ambiRandStatus_t ambiRandGenerate(ambiRandGenerator_t generator, unsigned *output, size_t count);
ambiRandStatus_t ambiRandGenerateUniform(ambiRandGenerator_t generator, float *output, size_t count);
ambiRandStatus_t ambiRandGenerateUniformDouble(ambiRandGenerator_t generator, double *output, size_t count);
/* These need an even count, except from Philox. */
ambiRandStatus_t ambiRandGenerateNormal(ambiRandGenerator_t generator, float *output, size_t count, float mean,
                                        float deviation);
ambiRandStatus_t ambiRandGenerateNormalDouble(ambiRandGenerator_t generator, double *output, size_t count, double mean,
                                              double deviation);
ambiRandStatus_t ambiRandGenerateLogNormal(ambiRandGenerator_t generator, float *output, size_t count, float mean,
                                           float deviation);
ambiRandStatus_t ambiRandGenerateLogNormalDouble(ambiRandGenerator_t generator, double *output, size_t count,
                                                 double mean, double deviation);

AMBI_END_C
