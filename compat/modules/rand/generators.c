/* The host API's generators. Their values are made on the host, and copied in the generator's stream. */
#include <stdlib.h>

#include "subsequences.h"

struct ambiRandGenerator_st {
    bool fillsHost;
    ambiStream_t stream;
    uint64_t seed;
    ambiRandOrdering_t ordering;
    ambiSubsequences subsequences;
};

#define REQUIRE_GENERATOR()                                                                                            \
    if (!generator) return AMBI_RAND_STATUS_NOT_INITIALIZED

static ambiRandStatus_t create(ambiRandGenerator_t *generator, ambiRandRngType_t type, bool fillsHost) {
    REQUIRE_GENERATOR();
    ambiEngine engine = AMBI_XORWOW;
    if (type == AMBI_RAND_RNG_PSEUDO_MRG32K3A) engine = AMBI_MRG;
    else if (type == AMBI_RAND_RNG_PSEUDO_PHILOX4_32_10) engine = AMBI_PHILOX;
    else if (type != AMBI_RAND_RNG_PSEUDO_DEFAULT && type != AMBI_RAND_RNG_PSEUDO_XORWOW)
        return AMBI_RAND_STATUS_TYPE_ERROR;
    ambiRandGenerator_t created = malloc(sizeof *created);
    if (!created) return AMBI_RAND_STATUS_ALLOCATION_FAILED;
    *created = (struct ambiRandGenerator_st){
        .fillsHost = fillsHost, .ordering = AMBI_RAND_ORDERING_PSEUDO_DEFAULT, .subsequences.engine = engine};
    *generator = created;
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandCreateGenerator(ambiRandGenerator_t *generator, ambiRandRngType_t type) {
    return create(generator, type, false);
}

ambiRandStatus_t ambiRandCreateGeneratorHost(ambiRandGenerator_t *generator, ambiRandRngType_t type) {
    return create(generator, type, true);
}

ambiRandStatus_t ambiRandDestroyGenerator(ambiRandGenerator_t generator) {
    REQUIRE_GENERATOR();
    free(generator->subsequences.states);
    free(generator);
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandSetStream(ambiRandGenerator_t generator, ambiStream_t stream) {
    REQUIRE_GENERATOR();
    generator->stream = stream;
    return AMBI_RAND_STATUS_SUCCESS;
}

static void restart(ambiRandGenerator_t generator) {
    free(generator->subsequences.states);
    generator->subsequences.states = NULL;
}

/* As in cuRAND, a new seed keeps the offset that has been reached, and the same seed changes nothing. */
ambiRandStatus_t ambiRandSetPseudoRandomGeneratorSeed(ambiRandGenerator_t generator, unsigned long long seed) {
    REQUIRE_GENERATOR();
    if (seed != generator->seed) restart(generator);
    generator->seed = seed;
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandSetGeneratorOffset(ambiRandGenerator_t generator, unsigned long long offset) {
    REQUIRE_GENERATOR();
    restart(generator);
    generator->subsequences.offset = offset;
    generator->subsequences.given = 0;
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandSetGeneratorOrdering(ambiRandGenerator_t generator, ambiRandOrdering_t ordering) {
    REQUIRE_GENERATOR();
    if (ordering != AMBI_RAND_ORDERING_PSEUDO_BEST && ordering != AMBI_RAND_ORDERING_PSEUDO_DEFAULT &&
        ordering != AMBI_RAND_ORDERING_PSEUDO_LEGACY)
        return AMBI_RAND_STATUS_OUT_OF_RANGE;
    if (ordering != generator->ordering) restart(generator);
    generator->ordering = ordering;
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandSetQuasiRandomGeneratorDimensions(ambiRandGenerator_t generator, unsigned dimensions) {
    REQUIRE_GENERATOR();
    (void)dimensions;
    return AMBI_RAND_STATUS_TYPE_ERROR;
}

ambiRandStatus_t ambiRandGenerateSeeds(ambiRandGenerator_t generator) {
    REQUIRE_GENERATOR();
    restart(generator);
    const bool isStarted = ambiStartSubsequences(&generator->subsequences, generator->seed, generator->ordering);
    return isStarted ? AMBI_RAND_STATUS_SUCCESS : AMBI_RAND_STATUS_ALLOCATION_FAILED;
}

/* The first wait fails during a capture, before the graph can get a copy from memory that is about to be freed. */
static ambiRandStatus_t fillDevice(ambiRandGenerator_t generator, const ambiDistribution *distribution, char *output,
                                   size_t count) {
    enum { BATCH_VALUES = 1 << 18 };
    const size_t valueBytes = distribution->isDouble ? sizeof(double) : sizeof(float);
    void *batch = malloc((count < BATCH_VALUES ? count : BATCH_VALUES) * valueBytes);
    if (!batch) return AMBI_RAND_STATUS_ALLOCATION_FAILED;
    ambiError_t status = ambiStreamSynchronize(generator->stream);
    for (size_t done = 0; done < count && status == ambiSuccess; done += BATCH_VALUES) {
        const size_t values = count - done < BATCH_VALUES ? count - done : BATCH_VALUES;
        ambiDrawValues(&generator->subsequences, distribution, batch, values);
        status = ambiMemcpyAsync(output + done * valueBytes, batch, values * valueBytes, ambiMemcpyHostToDevice,
                                 generator->stream);
        if (status == ambiSuccess) status = ambiStreamSynchronize(generator->stream);
    }
    free(batch);
    return status == ambiSuccess ? AMBI_RAND_STATUS_SUCCESS : AMBI_RAND_STATUS_LAUNCH_FAILURE;
}

static ambiRandStatus_t generate(ambiRandGenerator_t generator, void *output, size_t count,
                                 ambiDistribution distribution) {
    REQUIRE_GENERATOR();
    if (count % ambiValuesTogether(generator->subsequences.engine, &distribution) != 0)
        return AMBI_RAND_STATUS_LENGTH_NOT_MULTIPLE;
    if (count == 0) return AMBI_RAND_STATUS_SUCCESS;
    if (!output) return AMBI_RAND_STATUS_LAUNCH_FAILURE;
    const ambiRandStatus_t status =
        generator->subsequences.states ? AMBI_RAND_STATUS_SUCCESS : ambiRandGenerateSeeds(generator);
    if (status != AMBI_RAND_STATUS_SUCCESS) return status;
    if (!generator->fillsHost) return fillDevice(generator, &distribution, output, count);
    ambiDrawValues(&generator->subsequences, &distribution, output, count);
    return AMBI_RAND_STATUS_SUCCESS;
}

ambiRandStatus_t ambiRandGenerate(ambiRandGenerator_t generator, unsigned *output, size_t count) {
    return generate(generator, output, count, (ambiDistribution){.shape = AMBI_BITS});
}

ambiRandStatus_t ambiRandGenerateUniform(ambiRandGenerator_t generator, float *output, size_t count) {
    return generate(generator, output, count, (ambiDistribution){.shape = AMBI_UNIFORM});
}

ambiRandStatus_t ambiRandGenerateUniformDouble(ambiRandGenerator_t generator, double *output, size_t count) {
    return generate(generator, output, count, (ambiDistribution){.shape = AMBI_UNIFORM, .isDouble = true});
}

#define NORMAL(Name, T, shape)                                                                                         \
    ambiRandStatus_t ambiRandGenerate##Name(ambiRandGenerator_t generator, T output[], size_t count, T mean,           \
                                            T deviation) {                                                             \
        return generate(generator, output, count,                                                                      \
                        (ambiDistribution){shape, sizeof(T) == sizeof(double), mean, deviation});                      \
    }
NORMAL(Normal, float, AMBI_NORMAL)
NORMAL(NormalDouble, double, AMBI_NORMAL)
NORMAL(LogNormal, float, AMBI_LOG_NORMAL)
NORMAL(LogNormalDouble, double, AMBI_LOG_NORMAL)
