/* ambi-info: describes the build and the devices. */
#include <getopt.h>
#include <jansson.h>
#include <stdbool.h>

#include <ambi/gemm.h>

static const char usage[] = "usage: ambi-info [--json] [--help] [--version]\n"
                            "Describes this build of ambi, its matmul variants and the devices that it finds.\n";

static const char *const types[] = {"f32", "f16", "bf16", "f64", "e4m3", "e5m2", "i8"};
static const char *const precisions[] = {"default", "reproducible", "split", "tf32"};

static json_t *describeDevice(const ambiDeviceProp *device) {
    return json_pack("{ss ss si si sI sI sf sf}", "name", device->name, "arch", device->arch, "wave_size",
                     device->warpSize, "units", device->multiProcessorCount, "memory_bytes",
                     (json_int_t)device->totalGlobalMem, "shared_bytes_per_block",
                     (json_int_t)device->sharedMemPerBlockOptin, "peak_gflops", device->peakFlops / 1e9,
                     "peak_gbytes_per_second", device->peakBandwidth / 1e9);
}

static void printDevice(int number, const ambiDeviceProp *device) {
    printf("Device %d: %s (%s)\n", number, device->name, device->arch);
    printf("  wave size %d, %d units, %.1f GiB, %zu KiB of shared memory for a block\n", device->warpSize,
           device->multiProcessorCount, (double)device->totalGlobalMem / (1 << 30),
           device->sharedMemPerBlockOptin >> 10);
    if (device->peakFlops > 0)
        printf("  peak %.0f GFLOP/s in FP32, %.0f GB/s\n", device->peakFlops / 1e9, device->peakBandwidth / 1e9);
}

/* Having no device is something to describe, not a failure. */
static void describe(bool asJson) {
    const ambiBuildInfo *build = ambiGetBuildInfo();
    char version[32];
    snprintf(version, sizeof version, "%d.%d.%d", AMBI_VERSION_MAJOR, AMBI_VERSION_MINOR, AMBI_VERSION_PATCH);
    json_t *devices = json_array(), *variants = json_array();
    if (!asJson)
        printf("ambi %s\nBack end: %s (%s), %s, built for %s\n", version, build->backend, build->platform,
               build->toolkit, build->archs);

    int count = 0;
    ambiError_t status = ambiGetDeviceCount(&count);
    for (int i = 0; i < count && status == ambiSuccess; i++) {
        ambiDeviceProp device;
        status = ambiGetDeviceProperties(&device, i);
        if (status != ambiSuccess) break;
        if (asJson) json_array_append_new(devices, describeDevice(&device));
        else printDevice(i, &device);
    }
    const char *problem = status == ambiSuccess ? NULL : ambiGetErrorDetail();
    if (!asJson && problem) printf("No device: %s\n", problem);

    if (!asJson) printf("Matmul variants:\n");
    const ambiGemmVariant *variant = NULL;
    for (int i = 0; (variant = ambiGemmGetVariant(i)); i++) {
        if (!asJson) printf("  %-22s %s\n", variant->name, variant->summary);
        json_array_append_new(variants,
                              json_pack("{ss ss ss ss si s[iii] si}", "name", variant->name, "family", variant->family,
                                        "input", types[variant->input], "precision", precisions[variant->precision],
                                        "wave_size", variant->waveSize, "tile", variant->tileM, variant->tileN,
                                        variant->tileK, "threads", variant->threads));
    }

    json_t *all = json_pack("{ss ss ss ss ss so ss* so}", "version", version, "backend", build->backend, "platform",
                            build->platform, "toolkit", build->toolkit, "archs", build->archs, "devices", devices,
                            "device_error", problem, "gemm_variants", variants);
    if (asJson && json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0) putchar('\n');
    json_decref(all);
}

int main(int argc, char **argv) {
    static const struct option options[] = {
        {"json", no_argument, NULL, 'j'}, {"help", no_argument, NULL, 'h'}, {"version", no_argument, NULL, 'V'}, {0}};
    bool asJson = false;
    for (int option; (option = getopt_long(argc, argv, "h", options, NULL)) != -1;) {
        if (option == 'V') {
            printf("ambi-info %d.%d.%d, for the %s back end\n", AMBI_VERSION_MAJOR, AMBI_VERSION_MINOR,
                   AMBI_VERSION_PATCH, ambiGetBuildInfo()->backend);
            return 0;
        }
        if (option != 'j') {
            fputs(usage, option == 'h' ? stdout : stderr);
            return option == 'h' ? 0 : 2;
        }
        asJson = true;
    }
    if (optind < argc) {
        fprintf(stderr, "ambi-info: unexpected argument '%s'\n%s", argv[optind], usage);
        return 2;
    }
    describe(asJson);
    return fflush(stdout) == 0 ? 0 : 1;
}
