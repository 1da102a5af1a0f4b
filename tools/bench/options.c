#include "options.h"

#include <ctype.h>
#include <err.h>
#include <fnmatch.h>
#include <getopt.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <strings.h>

#include "timing.h"

static const char usage[] =
    "usage: ambi-bench gemm [options]     the matmul, beside the vendor's BLAS where that is installed\n"
    "       ambi-bench tune [--type TYPE] [--shape MxNxK] [--shapes FILE] [--seconds TIME] [--json]\n"
    "                                     times the matmul's variants on this card, and saves that for the planner\n"
    "       ambi-bench memory [--count FLOATS] [--json]\n"
    "                                     sum and scan beside CUB, and the transpose beside a copy, of 2^28 floats\n"
    "                                     (2^20 on the CPU)\n"
    "       ambi-bench overhead [--json]  a launch, a small copy and an event, beside the vendor's own calls\n"
    "\n"
    "  --shape MxNxK      a shape to time (default: 2048, 4096 and 8192 cubed; 512 cubed on the CPU)\n"
    "  --shapes FILE      shapes from a CSV file with the columns m, n, k, and optionally type, layout, batch, beta\n"
    "  --suite            the 13 standard shapes\n"
    "  --random COUNT     random shapes with sizes from 64 to 8192, the same in every run\n"
    "  --seed NUMBER      another draw of the random shapes\n"
    "  --type TYPE        f32 (default), split, tf32, f16, bf16, f64, split64, fp8 (E4M3), e5m2 or i8\n"
    "  --layout LAYOUT    NN (default), NT (default for 8 bits), TN, TT or all; row-major, T for transposed\n"
    "  --scales KIND      for 8 bits: tensor (default for FP8), row, block, none (default for i8, giving INT32), or "
    "all\n"
    "  --data KIND        uniform (default), normal, positive, row-scaled, relu, orthogonal, softmax, product, gelu,\n"
    "                     peaked-softmax, log-normal, gaussian-kernel, outlier, gradient, wide, nan, or all\n"
    "  --data KIND:KIND   one kind for A and another for B, such as gelu:normal or all:normal\n"
    "  --epilogue KIND    none (default), bias, or relu or gelu after a bias; beside cuBLASLt\n"
    "  --variant NAME     force a variant that ambi-info lists, each that fits a pattern like '*128x*', or 'all'\n"
    "  --split-k PARTS    force K into at most this many parts\n"
    "  --seconds TIME     how long to time each side (default: 0.3; 0.01 with --shapes, --random or many variants)\n"
    "  --plot FILE.svg    draw speed against size and error against speed; needs gnuplot\n"
    "  --json             print one JSON object\n"
    "  --help, --version\n"
    "\n"
    "The options for shapes, types, layouts, scales, data, variants and --split-k may be repeated.\n"
    "The exit status is 1 if a call fails or a result is wrong.\n";

typedef struct {
    int64_t m, n, k;
} Shape;

/* What the command line lists, before the lists are multiplied out into Options.problems. */
typedef struct {
    Problems shapes;
    int randomCount, seed;
    int typeCount, layoutCount, scalingCount;
    const GemmType *types[MAX_LISTED];
    const char *layouts[MAX_LISTED];
    Scaling scalings[MAX_LISTED];
    Epilogue epilogue;
    bool longRun;
} Lists;

static const Shape suite[] = {
    {512, 512, 512},    {1024, 1024, 1024}, {2048, 2048, 2048}, {4096, 4096, 4096}, {8192, 8192, 8192},
    {1000, 1000, 1000}, {4095, 4097, 4093}, {8192, 8192, 256},  {256, 256, 32768},  {4096, 11008, 4096},
    {128, 8192, 8192},  {16, 8192, 8192},   {1, 8192, 8192},
};

/* What `tune` times on a card: each stands for a kind of shape in which the variants rank differently. */
static const Problem probes[] = {
    {.layout = "NN", .m = 4096, .n = 4096, .k = 4096, .batch = 1},
    {.layout = "NT", .m = 4096, .n = 4096, .k = 4096, .batch = 1},
    {.layout = "NN", .m = 1024, .n = 1024, .k = 1024, .batch = 1},
    {.layout = "NN", .m = 256, .n = 256, .k = 256, .batch = 1},
    {.layout = "NN", .m = 4096, .n = 4096, .k = 128, .batch = 1},
    {.layout = "TN", .m = 512, .n = 512, .k = 16384, .batch = 1},
    {.layout = "NT", .m = 64, .n = 4096, .k = 4096, .batch = 1},
    {.layout = "NT", .m = 1, .n = 4096, .k = 4096, .batch = 1},
    {.layout = "NN", .m = 65536, .n = 32, .k = 256, .batch = 1},
    {.layout = "NN", .m = 128, .n = 128, .k = 128, .batch = 512},
    {.layout = "NN", .m = 32, .n = 32, .k = 32, .batch = 8192},
    {.layout = "NN", .m = 8, .n = 8, .k = 8, .batch = 32768},
};

static int nextSlot(int *count) {
    if (*count == MAX_LISTED) errx(MISUSE, "an option may give at most %d values", MAX_LISTED);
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

static int parseCount(const char *option, const char *text) {
    const int count = (int)readSize(&text, '\0');
    if (!count) errx(MISUSE, "%s '%s' is not a positive number", option, text);
    return count;
}

static double parseSeconds(const char *text) {
    char *end = NULL;
    const double seconds = strtod(text, &end);
    if (*end || !(seconds > 0 && isfinite(seconds))) errx(MISUSE, "--seconds '%s' is not a positive number", text);
    return seconds;
}

static void addShape(Lists *lists, Shape shape) {
    addProblem(&lists->shapes, (Problem){.m = shape.m, .n = shape.n, .k = shape.k, .batch = 1});
}

static void addType(Lists *lists, const char *text) {
    if (!findType(text)) errx(MISUSE, "--type '%s' is not " TYPE_NAMES, text);
    lists->types[nextSlot(&lists->typeCount)] = findType(text);
}

static bool isNameOrAll(const char *text, const char *name) {
    return strcasecmp(text, name) == 0 || strcasecmp(text, "all") == 0;
}

static void addLayouts(Lists *lists, const char *text) {
    const int before = lists->layoutCount;
    for (size_t i = 0; i < sizeof gemmLayouts / sizeof *gemmLayouts; i++)
        if (isNameOrAll(text, gemmLayouts[i])) lists->layouts[nextSlot(&lists->layoutCount)] = gemmLayouts[i];
    if (lists->layoutCount == before) errx(MISUSE, "--layout '%s' is not NN, NT, TN, TT or all", text);
}

static void addScalings(Lists *lists, const char *text) {
    const int before = lists->scalingCount;
    for (Scaling scaling = NO_SCALES; scaling < SCALINGS; scaling++)
        if (isNameOrAll(text, scalingNames[scaling])) lists->scalings[nextSlot(&lists->scalingCount)] = scaling;
    if (lists->scalingCount == before) errx(MISUSE, "--scales '%s' is not none, tensor, row, block or all", text);
}

static Epilogue parseEpilogue(const char *text) {
    for (Epilogue epilogue = NO_EPILOGUE; epilogue < EPILOGUES; epilogue++)
        if (strcasecmp(text, epilogueNames[epilogue]) == 0) return epilogue;
    errx(MISUSE, "--epilogue '%s' is not none, bias, relu or gelu", text);
}

static void addVariants(Options *options, const char *text) {
    const int before = options->variantCount;
    const ambiGemmVariant *variant = NULL;
    for (int i = 0; (variant = ambiGemmGetVariant(i)); i++)
        if (isNameOrAll(text, variant->name) || fnmatch(text, variant->name, 0) == 0)
            options->variants[nextSlot(&options->variantCount)] = variant->name;
    if (options->variantCount == before)
        errx(MISUSE, "--variant '%s' is not built in; ambi-info lists those that are", text);
}

static void addData(Options *options, const char *text) {
    const int before = options->dataCount;
    const char *colon = strchr(text, ':');
    char *nameOfA = strndup(text, strcspn(text, ":"));
    for (Distribution a = UNIFORM; nameOfA && a < DISTRIBUTIONS; a++)
        for (Distribution b = UNIFORM; b < DISTRIBUTIONS; b++)
            if (isNameOrAll(nameOfA, distributionNames[a]) &&
                (colon ? isNameOrAll(colon + 1, distributionNames[b]) : a == b))
                options->data[nextSlot(&options->dataCount)] = (DataKind){a, b};
    free(nameOfA);
    if (options->dataCount == before) errx(MISUSE, "--data '%s' is not one of the kinds that --help lists", text);
}

/* Sizes are even on a log scale, and multiples of 8 in three shapes of four. */
static void addRandomShapes(Lists *lists) {
    unsigned short seed[3] = {1, (unsigned short)(2 + (lists->seed >> 16)), (unsigned short)(3 + lists->seed)};
    for (int i = 0; i < lists->randomCount; i++) {
        const int64_t unit = i % 4 == 3 ? 1 : 8;
        int64_t sizes[3];
        for (int j = 0; j < 3; j++) sizes[j] = (int64_t)exp2(6 + 7 * erand48(seed)) / unit * unit;
        addShape(lists, (Shape){sizes[0], sizes[1], sizes[2]});
    }
}

static void applyOption(Options *options, Lists *lists, int option, const char *value) {
    switch (option) {
    case 's': addShape(lists, parseShape(value)); break;
    case 'f':
        readShapesFile(&lists->shapes, value);
        lists->longRun = true;
        break;
    case 'S':
        for (size_t i = 0; i < sizeof suite / sizeof *suite; i++) addShape(lists, suite[i]);
        break;
    case 'r':
        lists->randomCount = parseCount("--random", value);
        lists->longRun = true;
        break;
    case 'R': lists->seed = parseCount("--seed", value); break;
    case 't': addType(lists, value); break;
    case 'l': addLayouts(lists, value); break;
    case 'a': addScalings(lists, value); break;
    case 'v': addVariants(options, value); break;
    case 'k': options->splitKs[nextSlot(&options->splitKCount)] = parseCount("--split-k", value); break;
    case 'd': addData(options, value); break;
    case 'e': lists->epilogue = parseEpilogue(value); break;
    case 'T': options->seconds = parseSeconds(value); break;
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

static bool isOnCpu(void) { return strcmp(ambiGetBuildInfo()->backend, "cpu") == 0; }

static int64_t shrinkForCpu(int64_t size) {
    enum { FACTOR = 16 };
    return isOnCpu() ? (size + FACTOR - 1) / FACTOR : size;
}

/* The user's own shapes are timed as well. */
static void addProbes(Lists *lists) {
    for (size_t i = 0; i < sizeof probes / sizeof *probes; i++) {
        Problem probe = probes[i];
        probe.m = shrinkForCpu(probe.m);
        probe.n = shrinkForCpu(probe.n);
        probe.k = shrinkForCpu(probe.k);
        probe.batch = shrinkForCpu(probe.batch);
        addProblem(&lists->shapes, probe);
    }
    const bool takesEveryType = lists->typeCount == 0;
    for (const GemmType *type = gemmTypes; takesEveryType && type->name; type++) addType(lists, type->name);
    lists->longRun = true;
}

static void applyDefaults(Options *options, Lists *lists) {
    if (!options->dataCount) addData(options, "uniform");
    if (!options->splitKCount) options->splitKs[options->splitKCount++] = 0;
    if (!options->seconds)
        options->seconds = lists->longRun || options->variantCount > 1 ? QUICK_BUDGET : SUSTAINED_BUDGET;
    if (!lists->typeCount) addType(lists, "f32");
    if (!lists->layoutCount) lists->layouts[lists->layoutCount++] = NULL; /* each type's own */
    const bool onCpu = isOnCpu();
    if (!options->count) options->count = 1 << (onCpu ? 20 : 28);
    if (lists->shapes.count) return;
    for (int64_t size = onCpu ? 512 : 2048; size <= (onCpu ? 512 : 8192); size *= 2)
        addShape(lists, (Shape){size, size, size});
}

/* Only the 8-bit types have scales. */
static void addInEachScaling(Problems *problems, Problem problem, const Lists *lists) {
    const bool takesScales = problem.type->bytes == 1, isListed = takesScales && lists->scalingCount > 0;
    const Scaling usual = takesScales && problem.type->element != ambiI8 ? TENSOR_SCALES : NO_SCALES;
    for (int i = 0; i < (isListed ? lists->scalingCount : 1); i++) {
        problem.scaling = isListed ? lists->scalings[i] : usual;
        const ambiDataType output = outputOf(&problem);
        if (problem.epilogue && (output == ambiF64 || output == ambiI32))
            errx(MISUSE, "%s takes no --epilogue%s", problem.type->name, takesScales ? " without --scales" : "");
        addProblem(problems, problem);
    }
}

/* A shape that names no type or layout is timed in each that the command line lists. */
static void multiplyLists(Problems *problems, const Lists *lists) {
    for (int type = 0; type < lists->typeCount; type++) {
        for (int layout = 0; layout < lists->layoutCount; layout++) {
            for (size_t i = 0; i < lists->shapes.count; i++) {
                Problem problem = lists->shapes.items[i];
                if ((problem.type && type > 0) || (problem.layout && layout > 0)) continue;
                if (!problem.type) problem.type = lists->types[type];
                if (!problem.layout) problem.layout = lists->layouts[layout];
                if (!problem.layout) problem.layout = problem.type->bytes == 1 ? "NT" : "NN";
                problem.epilogue = lists->epilogue;
                addInEachScaling(problems, problem, lists);
            }
        }
    }
}

/* The options that each takes, by their letters in parseOptions. */
static const struct {
    const char *name, *options;
} commands[COMMANDS] = {
    [GEMM] = {"gemm", "sfSrRtladvkTpej"},
    [TUNE] = {"tune", "sftlTj"},
    [MEMORY] = {"memory", "cj"},
    [OVERHEAD] = {"overhead", "j"},
};

static Command parseCommand(const char *name) {
    for (Command command = GEMM; command < COMMANDS; command++)
        if (strcmp(name, commands[command].name) == 0) return command;
    errx(MISUSE, "'%s' is not gemm, tune, memory or overhead", name);
}

void parseOptions(Options *options, int argc, char **argv) {
    static const struct option known[] = {
        {"shape", required_argument, NULL, 's'},
        {"shapes", required_argument, NULL, 'f'},
        {"suite", no_argument, NULL, 'S'},
        {"random", required_argument, NULL, 'r'},
        {"seed", required_argument, NULL, 'R'},
        {"type", required_argument, NULL, 't'},
        {"layout", required_argument, NULL, 'l'},
        {"data", required_argument, NULL, 'd'},
        {"variant", required_argument, NULL, 'v'},
        {"split-k", required_argument, NULL, 'k'},
        {"seconds", required_argument, NULL, 'T'},
        {"plot", required_argument, NULL, 'p'},
        {"count", required_argument, NULL, 'c'},
        {"json", no_argument, NULL, 'j'},
        {"help", no_argument, NULL, 'h'},
        {"version", no_argument, NULL, 'V'},
        {"epilogue", required_argument, NULL, 'e'},
        {"scales", required_argument, NULL, 'a'},
        {0},
    };
    *options = (Options){0};
    Lists lists = {0};
    bool given[UCHAR_MAX + 1] = {false};
    for (int option; (option = getopt_long(argc, argv, "h", known, NULL)) != -1; given[option] = true)
        applyOption(options, &lists, option, optarg);
    if (optind != argc - 1) errx(MISUSE, "name one benchmark\n%s", usage);
    options->command = parseCommand(argv[optind]);
    for (const struct option *option = known; option->name; option++)
        if (given[option->val] && !strchr(commands[options->command].options, option->val))
            errx(MISUSE, "%s does not take --%s\n%s", argv[optind], option->name, usage);
    if (lists.seed && !lists.randomCount) errx(MISUSE, "--seed goes with --random");

    addRandomShapes(&lists);
    if (options->command == TUNE) addProbes(&lists);
    applyDefaults(options, &lists);
    multiplyLists(&options->problems, &lists);
    free(lists.shapes.items);
}
