#include "tuning.h"

#include <errno.h>
#include <math.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

enum { AXES = 6 };

/* A product's place among others. Doubling a size, or changing an operand's layout, is a step of 1. */
typedef struct {
    float along[AXES];
} Place;

typedef struct {
    const ambiVariant *variant;
    Place place;
    float logRatio; /* of the measured time to the estimate */
} Sample;

typedef struct ambiCorrections {
    size_t count;
    Sample samples[];
} Corrections;

static Place placeOf(const ambiProduct *product) {
    return (Place){{log2f((float)product->a.rows), log2f((float)product->b.rows), log2f((float)product->k),
                    log2f((float)product->batches), product->a.contiguousK, product->b.contiguousK}};
}

/* The inverse fourth power of the distance, so that a near sample outweighs several far ones. */
static double weightOf(const Place *a, const Place *b) {
    double squaredDistance = 1e-3; /* keeps the weight of an exact match finite */
    for (int i = 0; i < AXES; i++) squaredDistance += (a->along[i] - b->along[i]) * (a->along[i] - b->along[i]);
    return 1 / (squaredDistance * squaredDistance);
}

/* Of one variant's samples, or with NULL of all that have the product's type. NaN if there are none. */
static double meanLogRatio(const Corrections *corrections, const ambiVariant *variant, const ambiProduct *product) {
    const Place place = placeOf(product);
    double sum = 0, weights = 0;
    for (const Sample *sample = corrections->samples; sample < corrections->samples + corrections->count; sample++) {
        if (variant ? sample->variant != variant : sample->variant->about.input != product->input) continue;
        const double weight = weightOf(&place, &sample->place);
        sum += weight * sample->logRatio;
        weights += weight;
    }
    return weights > 0 ? sum / weights : NAN;
}

/* A variant that was not measured, such as one newer than the file, is taken to be misjudged as the others are. */
double ambiCorrectionOf(const Corrections *corrections, const ambiVariant *variant, const ambiProduct *product) {
    if (!corrections) return 1;
    double logRatio = meanLogRatio(corrections, variant, product);
    if (isnan(logRatio)) logRatio = meanLogRatio(corrections, NULL, product);
    return isnan(logRatio) ? 1 : exp(logRatio);
}

bool ambiWasTimed(const Corrections *corrections, const ambiVariant *variant) {
    for (size_t i = 0; corrections && i < corrections->count; i++)
        if (corrections->samples[i].variant == variant) return true;
    return false;
}

/* Stored files may have a variant under a former name. */
static const char *currentName(const char *stored) {
    static const struct {
        const char *former, *current;
    } renamed[] = {{"hopper_e4m3_128x192", "hopper_e4m3_128x256"}, {"hopper_e4m3_64x192", "hopper_e4m3_64x256"}};
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++)
        if (strcmp(stored, renamed[i].former) == 0) return renamed[i].current;
    return stored;
}

static const ambiVariant *findVariant(const char *name) {
    const ambiVariant *variant = NULL;
    for (int i = 0; (variant = ambiVariantAt(i)) && strcmp(variant->about.name, name) != 0;) i++;
    return variant;
}

static void keepFewestCycles(void *fewest, const ambiPlan *plan) {
    *(double *)fewest = fmin(*(double *)fewest, plan->cycles);
}

/* The call that was timed: dense and aligned matrices, with beta 0. False if this ambi cannot plan it. */
static bool makeSample(Sample *sample, const ambiTunedTime *time, const ambiCard *card) {
    static const double mostElements = 0x1p40; /* more than any card holds; a refusal would set the last error */
    static _Alignas(AMBI_CACHE_LINE_BYTES) char anywhere[1];
    const double m = (double)time->m, n = (double)time->n, k = (double)time->k;
    const ambiVariant *variant = findVariant(currentName(time->variant));
    if (!variant || (m * k + k * n + m * n) * (double)time->batch > mostElements) return false;
    const ambiGemmDesc desc = {.transA = time->transA ? ambiTrans : ambiNoTrans,
                               .transB = time->transB ? ambiTrans : ambiNoTrans,
                               .m = time->m,
                               .n = time->n,
                               .k = time->k,
                               .lda = time->transA ? time->m : time->k,
                               .ldb = time->transB ? time->k : time->n,
                               .ldc = time->n,
                               .alpha = 1,
                               .input = variant->about.input,
                               .output = ambiUsualOutputOf(variant->about.input),
                               .precision = variant->about.precision == ambiPrecisionReproducible
                                                ? ambiPrecisionDefault
                                                : variant->about.precision,
                               .variant = variant->about.name,
                               .batchCount = time->batch,
                               .strideA = time->m * time->k,
                               .strideB = time->k * time->n,
                               .strideC = time->m * time->n};
    ambiCall call;
    if (ambiCheckCall(&call, &desc, anywhere, anywhere, anywhere, false) != ambiSuccess) return false;
    double cycles = INFINITY;
    ambiForEachPlan(&call.product, &call.constraints, card, keepFewestCycles, &cycles);
    const double launches = (double)time->batch / call.product.batches;
    *sample = (Sample){variant, placeOf(&call.product), (float)log((double)time->nanoseconds / launches / cycles)};
    return isfinite(sample->logRatio);
}

Corrections *ambiMakeCorrections(const ambiTuning *tuning, const ambiCard *card) {
    Corrections *corrections = calloc(1, sizeof *corrections + tuning->count * sizeof(Sample));
    for (size_t i = 0; corrections && i < tuning->count; i++)
        corrections->count += makeSample(&corrections->samples[corrections->count], &tuning->times[i], card);
    if (corrections && corrections->count > 0) return corrections;
    free(corrections);
    return NULL;
}

static const Corrections *readCorrections(const ambiDeviceProp *properties, const ambiCard *card) {
    char path[AMBI_TUNING_PATH_BYTES];
    if (!ambiFindTuningFile(path, properties)) return NULL;
    FILE *file = fopen(path, "re");
    if (!file) {
        const int cause = errno;
        const bool isExpected = secure_getenv("AMBI_GEMM_TUNING") || access(path, F_OK) == 0;
        if (isExpected) fprintf(stderr, "ambi: %s is ignored: %s\n", path, strerror(cause));
        return NULL;
    }
    ambiTuning tuning;
    const char *reason = ambiReadTuning(&tuning, file, properties);
    fclose(file);
    const Corrections *corrections = reason ? NULL : ambiMakeCorrections(&tuning, card);
    free(tuning.times);
    if (!corrections)
        fprintf(stderr, "ambi: %s is ignored: it %s. Run ambi-bench tune to replace it.\n", path,
                reason ? reason : "times none of the variants that are built in");
    return corrections;
}

/* Devices of one model share an entry, so each file is read, or named, once. */
typedef struct Model {
    struct Model *next;
    ambiDeviceProp properties;
    const Corrections *corrections;
} Model;

const Corrections *ambiLoadCorrections(const ambiDeviceProp *properties, const ambiCard *card) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static Model *models;
    pthread_mutex_lock(&lock);
    Model *model = models;
    while (model && !ambiIsSameCard(&model->properties, properties)) model = model->next;
    if (!model && (model = malloc(sizeof *model))) {
        *model = (Model){models, *properties, readCorrections(properties, card)};
        models = model;
    }
    pthread_mutex_unlock(&lock);
    return model ? model->corrections : NULL;
}
