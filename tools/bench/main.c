/* ambi-bench: times ambi beside the vendor's own libraries, in one process. */
#include <err.h>

#include "bench.h"

int main(int argc, char **argv) {
    static Options options;
    parseOptions(&options, argc, argv);
    ambiDeviceProp device;
    AMBI_CHECK(ambiGetDeviceProperties(&device, 0));
    const ambiBuildInfo *build = ambiGetBuildInfo();
    if (!options.json)
        printf("%s (%s), wave size %d, %s\n\n", device.name, device.arch, device.warpSize, build->toolkit);

    json_t *results = json_array();
    static bool (*const benchmarks[])(const Options *, json_t *) = {
        [GEMM] = benchGemm, [TUNE] = tuneGemm, [MEMORY] = benchMemory, [OVERHEAD] = benchOverhead};
    const bool right = benchmarks[options.command](&options, results);
    json_t *all = json_pack("{ss ss ss so}", "device", device.name, "backend", build->backend, "toolkit",
                            build->toolkit, "results", results);
    if (options.command == GEMM && !options.variantCount) {
        json_t *summary = summariseGemm(results);
        if (!options.json) printGemmSummary(summary);
        json_object_set_new(all, "summary", summary);
    }
    if (options.json && json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0) putchar('\n');
    const bool plotted = !options.plot || plotGemm(results, device.name, options.plot);
    json_decref(all);
    const bool printed = fflush(stdout) == 0 && !ferror(stdout);
    if (!printed) warnx("the results could not be written to the standard output");
    return right && plotted && printed ? EXIT_SUCCESS : EXIT_FAILURE;
}
