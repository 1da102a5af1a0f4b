/* The host's time for one call through ambi, beside the same call made to the vendor's runtime. */
#include <time.h>

#include "bench.h"
#include "kernels.h"
#include "peers/peers.h"
#include "timing.h"

/* A batch is short enough never to fill the driver's queue, which would time the card instead. */
enum { BATCH = 100, SAMPLES = 501, COPY_BYTES = 256 };

static ambiError_t launch(const CallSetting *setting) {
    return doNothing_launch(ambiDim3(1, 1, 1), ambiDim3(1, 1, 1), 0, setting->stream, 0);
}

static ambiError_t copy(const CallSetting *setting) {
    return ambiMemcpyAsync(setting->device, setting->pinned, setting->bytes, ambiMemcpyHostToDevice, setting->stream);
}

static ambiError_t recordEvent(const CallSetting *setting) { return ambiEventRecord(setting->event, setting->stream); }

static double microsecondsNow(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static double timeBatch(RuntimeCall call, const CallSetting *setting) {
    if (!call) return 0;
    const double start = microsecondsNow();
    for (int i = 0; i < BATCH; i++) AMBI_CHECK(call(setting));
    const double elapsed = microsecondsNow() - start;
    AMBI_CHECK(ambiStreamSynchronize(setting->stream));
    return elapsed / BATCH;
}

static json_t *compare(const char *name, RuntimeCall own, RuntimeCall direct, const CallSetting *setting, bool prints) {
    double samples[2][SAMPLES];
    for (int sample = 0; sample < SAMPLES; sample++) {
        for (int turn = 0; turn < 2; turn++) {
            const int side = (sample + turn) % 2;
            samples[side][sample] = timeBatch(side ? direct : own, setting);
        }
    }
    const double ours = median(samples[0], SAMPLES), theirs = median(samples[1], SAMPLES);
    if (prints && direct)
        printf("%-8s %8.3f us  %s %8.3f us  %+.1f%%\n", name, ours, directRuntime.name, theirs,
               100 * (ours / theirs - 1));
    if (prints && !direct) printf("%-8s %8.3f us\n", name, ours);
    return json_pack("{ss sf ss* so*}", "call", name, "microseconds", ours, "peer", directRuntime.name,
                     "peer_microseconds", direct ? json_real(theirs) : NULL);
}

bool benchOverhead(const Options *options, json_t *results) {
    CallSetting setting = {.kernel = doNothing_kernel.entry, .bytes = COPY_BYTES};
    AMBI_CHECK(ambiStreamCreate(&setting.stream));
    AMBI_CHECK(ambiEventCreate(&setting.event));
    AMBI_CHECK(ambiMalloc(&setting.device, COPY_BYTES));
    AMBI_CHECK(ambiMallocHost(&setting.pinned, COPY_BYTES));
    json_array_append_new(results, compare("launch", launch, directRuntime.launch, &setting, !options->json));
    json_array_append_new(results, compare("copy", copy, directRuntime.copy, &setting, !options->json));
    json_array_append_new(results, compare("event", recordEvent, directRuntime.recordEvent, &setting, !options->json));
    AMBI_CHECK(ambiFreeHost(setting.pinned));
    AMBI_CHECK(ambiFree(setting.device));
    AMBI_CHECK(ambiEventDestroy(setting.event));
    AMBI_CHECK(ambiStreamDestroy(setting.stream));
    return true;
}
