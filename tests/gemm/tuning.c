/* The tuning file: what a released ambi saved still reads, a bad file is refused, and the planner heeds a good one. */
#include <criterion/criterion.h>
#include <criterion/redirect.h>
#include <unistd.h>

#include "plan/tuning_file.h"
#include "support/support.h"

static const ambiDeviceProp savedCard = {.name = "CPU, 2 cores", .arch = "cpu", .multiProcessorCount = 2};

static char saved[4096];

static void loadVersion1(void) {
    FILE *file = fopen(SOURCE_TREE "/tests/gemm/version1.tuning", "r");
    cr_assert(file);
    cr_assert(fread(saved, 1, sizeof saved - 1, file) > 0 && feof(file));
    fclose(file);
}

static const char *readText(ambiTuning *tuning, char *text, size_t length, const ambiDeviceProp *card) {
    FILE *file = fmemopen(text, length, "r");
    const char *reason = ambiReadTuning(tuning, file, card);
    fclose(file);
    return reason;
}

static void expectRefused(char *text, size_t length, const ambiDeviceProp *card, const char *words) {
    ambiTuning tuning;
    const char *reason = readText(&tuning, text, length, card);
    cr_assert(reason && strstr(reason, words) && !tuning.times, "%.*s\ngave: %s", (int)length, text, reason);
}

TestSuite(tuning_file, .init = loadVersion1);

Test(tuning_file, of_version_1_reads_whole) {
    ambiTuning tuning;
    cr_assert_null(readText(&tuning, saved, strlen(saved), &savedCard));
    cr_assert_eq(tuning.count, 24);
    const ambiTunedTime *time = &tuning.times[10];
    cr_assert_str_eq(time->variant, "cpu_avx2_f64");
    cr_assert(time->transA && !time->transB && time->m == 32 && time->n == 32 && time->k == 1024 && time->batch == 1);
    cr_assert_eq(time->nanoseconds, 127619);
    cr_assert_eq(tuning.times[23].batch, 2048);
    free(tuning.times);
}

Test(tuning_file, reads_with_a_byte_order_mark_and_crlf) {
    char text[2 * sizeof saved] = "\xEF\xBB\xBF", *end = text + strlen(text);
    for (const char *from = saved; *from; *end++ = *from++)
        if (*from == '\n') *end++ = '\r';
    ambiTuning tuning;
    cr_assert_null(readText(&tuning, text, strlen(text), &savedCard));
    free(tuning.times);
}

Test(tuning_file, cut_short_or_with_any_byte_changed_is_refused) {
    const size_t length = strlen(saved);
    for (size_t i = 1; i + 1 < length; i++) {
        expectRefused(saved, i, &savedCard, "");
        saved[i] ^= 1;
        expectRefused(saved, length, &savedCard, "");
        saved[i] ^= 1;
    }
    expectRefused(saved, length / 2, &savedCard, "cut short at line");
}

Test(tuning_file, from_another_card_or_a_later_ambi_says_so) {
    ambiDeviceProp other = savedCard;
    other.multiProcessorCount++;
    expectRefused(saved, strlen(saved), &other, "another card, CPU, 2 cores (cpu, 2 units)");
    *strchr(saved, '1') = '9';
    expectRefused(saved, strlen(saved), &savedCard, "format version 9");
}

enum { SIZE = 512, MOST_VARIANTS = 256 };

static char path[] = P_tmpdir "/ambi-tuning-XXXXXX";

/* By this file, fused_f32 is far faster than any other variant. */
static void saveTuning(int extraUnits) {
    static ambiTunedTime times[MOST_VARIANTS];
    ambiTuning tuning = {times, 0};
    for (const ambiGemmVariant *variant; (variant = ambiGemmGetVariant((int)tuning.count)); tuning.count++) {
        const bool isFast = strcmp(variant->name, "fused_f32") == 0;
        cr_assert(tuning.count < MOST_VARIANTS - 1);
        times[tuning.count] =
            (ambiTunedTime){.m = SIZE, .n = SIZE, .k = SIZE, .batch = 1, .nanoseconds = isFast ? 1 : 1000};
        snprintf(times[tuning.count].variant, sizeof times->variant, "%s", variant->name);
    }
    times[tuning.count++] = (ambiTunedTime){"since_removed", .m = 1, .n = 1, .k = 1, .batch = 1, .nanoseconds = 1};

    ambiDeviceProp card;
    ASSERT_OK(ambiGetDeviceProperties(&card, 0));
    card.multiProcessorCount += extraUnits;
    FILE *file = fdopen(mkstemp(path), "w");
    cr_assert(file);
    ambiWriteTuning(file, &tuning, &card);
    fclose(file);
    setenv("AMBI_GEMM_TUNING", path, 1);
}

static void removeTuning(void) { unlink(path); }

static ambiGemmPlan planOfSize(int64_t size) {
    static _Alignas(16) char unread[16];
    const ambiGemmDesc desc = {.m = size, .n = size, .k = size, .lda = size, .ldb = size, .ldc = size, .alpha = 1};
    ambiGemmPlan plan;
    ASSERT_OK(ambiGemmGetPlan(&plan, &desc, unread, unread, unread));
    ASSERT_OK(ambiGetLastError());
    return plan;
}

static const char *plannedVariant(int size) { return planOfSize(size).variant->name; }

TestSuite(planner, .init = requireDevice, .fini = removeTuning);

Test(planner, picks_the_variant_that_was_measured_fastest) {
    saveTuning(0);
    cr_assert_str_eq(plannedVariant(SIZE), "fused_f32");
    cr_assert_str_eq(plannedVariant(SIZE + 128), "fused_f32");
}

Test(planner, says_that_a_timed_plan_is_measured_and_what_it_costs) {
    saveTuning(0);
    const ambiGemmPlan timed = planOfSize(SIZE), larger = planOfSize(2 * SIZE);
    cr_assert(timed.measured);
    cr_assert(timed.cost > 0 && larger.cost > timed.cost, "%g, then %g", timed.cost, larger.cost);
}

Test(planner, has_no_measurements_of_an_emulated_card) {
    if (!isEmulated()) cr_skip_test("a card may have built-in figures");
    setenv("AMBI_GEMM_TUNING", "", 1);
    cr_assert_not(planOfSize(SIZE).measured);
}

Test(planner, ignores_another_cards_file_and_says_why, .init = cr_redirect_stderr) {
    saveTuning(1);
    cr_assert_str_neq(plannedVariant(SIZE), "fused_f32");
    fflush(stderr);
    char message[1024];
    cr_assert(fgets(message, sizeof message, cr_get_redirected_stderr()));
    cr_assert(strstr(message, path) && strstr(message, "is ignored: it is from another card"), "%s", message);
}
