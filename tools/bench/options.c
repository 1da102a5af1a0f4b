#include "options.h"

#include <ctype.h>
#include <err.h>
#include <getopt.h>
#include <math.h>
#include <string.h>
#include <strings.h>

enum { MISUSE = 2 };

static const char usage[] =
    "usage: ambi-bench gemm [options]     the matmul, beside the vendor's BLAS where that is installed\n"
    "       ambi-bench memory [--count FLOATS] [--json]\n"
    "                                     sum and scan beside CUB, and the transpose beside a copy, of 2^28 floats\n"
    "                                     (2^20 on the CPU)\n"
    "       ambi-bench overhead [--json]  a launch, a small copy and an event, beside the vendor's own calls\n"
    "\n"
    "  --shape MxNxK      a shape to time (default: 2048, 4096 and 8192 cubed; 512 cubed on the CPU)\n"
    "  --suite            the 13 standard shapes\n"
    "  --random COUNT     random shapes with sizes from 64 to 8192, the same in every run\n"
    "  --data KIND        uniform (default), normal, positive or row-scaled\n"
    "  --type TYPE        f32 (default), split, tf32, f16, bf16 or f64\n"
    "  --layout LAYOUT    NN (default), NT, TN, TT or all; row-major, T for transposed\n"
    "  --variant NAME     force a variant that ambi-info lists, or time them all with 'all'\n"
    "  --split-k PARTS    force K into at most this many parts\n"
    "  --plot FILE.svg    draw speed against size and error against speed; needs gnuplot\n"
    "  --json             print one JSON object\n"
    "  --help, --version\n"
    "\n"
    "--shape, --type and --layout may be repeated. The exit status is 1 if a call fails or a result is wrong.\n";

static const Shape suite[] = {
    {512, 512, 512},    {1024, 1024, 1024}, {2048, 2048, 2048}, {4096, 4096, 4096}, {8192, 8192, 8192},
    {1000, 1000, 1000}, {4095, 4097, 4093}, {8192, 8192, 256},  {256, 256, 32768},  {4096, 11008, 4096},
    {128, 8192, 8192},  {16, 8192, 8192},   {1, 8192, 8192},
};

static const GemmType types[] = {
    {"f32", ambiF32, ambiPrecisionDefault, 0x1p-24},  {"split", ambiF32, ambiPrecisionSplit, 0x1p-22},
    {"tf32", ambiF32, ambiPrecisionTF32, 0x1p-10},    {"f16", ambiF16, ambiPrecisionDefault, 0x1p-11},
    {"bf16", ambiBF16, ambiPrecisionDefault, 0x1p-8}, {"f64", ambiF64, ambiPrecisionDefault, 0x1p-53},
};

static int nextSlot(int *count) {
    if (*count == MAX_LISTED) errx(MISUSE, "there may be at most %d shapes, types and layouts", MAX_LISTED);
    return (*count)++;
}

/* Reads a size that `end` follows, and steps past both. 0 if there is none. */
static int64_t readSize(const char **text, char end) {
    char *rest = NULL;
    const long long size = isdigit((unsigned char)**text) ? strtoll(*text, &rest, 10) : 0;
    if (size < 1 || size > INT32_MAX || tolower((unsigned char)*rest) != end) return 0;
    *text = end ? rest + 1 : rest;
    return size;
}

static Shape parseShape(const char *text) {
    const char *rest = text;
    const int64_t m = readSize(&rest, 'x'), n = readSize(&rest, 'x'), k = readSize(&rest, '\0');
    if (!m || !n || !k) errx(MISUSE, "--shape '%s' is not MxNxK with sizes from 1 to %d", text, INT32_MAX);
    return (Shape){m, n, k};
}

static const GemmType *parseType(const char *text) {
    for (size_t i = 0; i < sizeof types / sizeof *types; i++)
        if (strcasecmp(text, types[i].name) == 0) return &types[i];
    errx(MISUSE, "--type '%s' is not f32, split, tf32, f16, bf16 or f64", text);
}

static void addLayouts(Options *options, const char *text) {
    static const char *const layouts[] = {"NN", "NT", "TN", "TT"};
    const int before = options->layoutCount;
    for (int i = 0; i < 4; i++)
        if (strcasecmp(text, layouts[i]) == 0 || strcasecmp(text, "all") == 0)
            options->layouts[nextSlot(&options->layoutCount)] = layouts[i];
    if (options->layoutCount == before) errx(MISUSE, "--layout '%s' is not NN, NT, TN, TT or all", text);
}

static const char *parseVariant(const char *text) {
    if (strcmp(text, "all") == 0) return text;
    for (int i = 0; ambiGemmGetVariant(i); i++)
        if (strcmp(text, ambiGemmGetVariant(i)->name) == 0) return text;
    errx(MISUSE, "--variant '%s' is not built in; ambi-info lists those that are", text);
}

static void chooseData(Options *options, const char *text) {
    static const char *const names[] = {"uniform", "normal", "positive", "row-scaled"};
    for (options->distribution = UNIFORM; options->distribution <= ROW_SCALED; options->distribution++)
        if (strcasecmp(text, options->data = names[options->distribution]) == 0) return;
    errx(MISUSE, "--data '%s' is not uniform, normal, positive or row-scaled", text);
}

static int parseCount(const char *option, const char *text) {
    const int count = (int)readSize(&text, '\0');
    if (!count) errx(MISUSE, "%s '%s' is not a positive number", option, text);
    return count;
}

/* Sizes are even on a log scale, and multiples of 8 in three shapes of four. */
static void addRandomShapes(Options *options, int count) {
    unsigned short seed[3] = {1, 2, 3};
    for (int i = 0; i < count; i++) {
        const int64_t unit = i % 4 == 3 ? 1 : 8;
        int64_t sizes[3];
        for (int j = 0; j < 3; j++) sizes[j] = (int64_t)exp2(6 + 7 * erand48(seed)) / unit * unit;
        options->shapes[nextSlot(&options->shapeCount)] = (Shape){sizes[0], sizes[1], sizes[2]};
    }
}

static void applyOption(Options *options, int option, const char *value) {
    switch (option) {
    case 's': options->shapes[nextSlot(&options->shapeCount)] = parseShape(value); break;
    case 'S':
        for (size_t i = 0; i < sizeof suite / sizeof *suite; i++)
            options->shapes[nextSlot(&options->shapeCount)] = suite[i];
        break;
    case 't': options->types[nextSlot(&options->typeCount)] = parseType(value); break;
    case 'l': addLayouts(options, value); break;
    case 'v': options->variant = parseVariant(value); break;
    case 'k': options->splitK = parseCount("--split-k", value); break;
    case 'r': addRandomShapes(options, parseCount("--random", value)); break;
    case 'd': chooseData(options, value); break;
    case 'p': options->plot = value; break;
    case 'c': options->count = parseCount("--count", value); break;
    case 'j': options->json = true; break;
    case 'h': fputs(usage, stdout); exit(EXIT_SUCCESS);
    case 'V':
        printf("ambi-bench %d.%d.%d (%s)\n", AMBI_VERSION_MAJOR, AMBI_VERSION_MINOR, AMBI_VERSION_PATCH,
               ambiGetBuildInfo()->backend);
        exit(EXIT_SUCCESS);
    default: fputs(usage, stderr); exit(MISUSE);
    }
}

static void applyDefaults(Options *options) {
    if (!options->data) chooseData(options, "uniform");
    if (!options->typeCount) options->types[options->typeCount++] = &types[0];
    if (!options->layoutCount) addLayouts(options, "NN");
    const bool onCpu = strcmp(ambiGetBuildInfo()->backend, "cpu") == 0;
    if (!options->count) options->count = 1 << (onCpu ? 20 : 28);
    if (options->shapeCount) return;
    for (int64_t size = onCpu ? 512 : 2048; size <= (onCpu ? 512 : 8192); size *= 2)
        options->shapes[options->shapeCount++] = (Shape){size, size, size};
}

void parseOptions(Options *options, int argc, char **argv) {
    static const struct option known[] = {
        {"shape", required_argument, NULL, 's'},   {"suite", no_argument, NULL, 'S'},
        {"type", required_argument, NULL, 't'},    {"layout", required_argument, NULL, 'l'},
        {"variant", required_argument, NULL, 'v'}, {"split-k", required_argument, NULL, 'k'},
        {"random", required_argument, NULL, 'r'},  {"data", required_argument, NULL, 'd'},
        {"plot", required_argument, NULL, 'p'},    {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},          {"version", no_argument, NULL, 'V'},
        {"count", required_argument, NULL, 'c'},   {0},
    };
    *options = (Options){0};
    bool forGemm = false;
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1; forGemm |= !strchr("jc", option))
        applyOption(options, option, optarg);
    if (optind != argc - 1) errx(MISUSE, "name one benchmark\n%s", usage);
    const char *name = argv[optind];
    if (strcmp(name, "memory") == 0) options->command = MEMORY;
    else if (strcmp(name, "overhead") == 0) options->command = OVERHEAD;
    else if (strcmp(name, "gemm") != 0) errx(MISUSE, "'%s' is not gemm, memory or overhead", name);
    if ((forGemm && options->command != GEMM) || (options->count && options->command != MEMORY))
        errx(MISUSE, "%s does not take one of these options\n%s", name, usage);
    applyDefaults(options);
}
