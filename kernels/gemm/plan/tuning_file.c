#include "tuning_file.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

enum { LINE_BYTES = 512 };

static const uint32_t emptyChecksum = 2166136261u;

static uint32_t extendChecksum(uint32_t checksum, const char *line) {
    for (; *line; line++) checksum = (checksum ^ (unsigned char)*line) * 16777619u;
    return checksum;
}

bool ambiIsSameCard(const ambiDeviceProp *a, const ambiDeviceProp *b) {
    return strcmp(a->name, b->name) == 0 && strcmp(a->arch, b->arch) == 0 &&
           a->multiProcessorCount == b->multiProcessorCount;
}

bool ambiFindTuningFile(char path[AMBI_TUNING_PATH_BYTES], const ambiDeviceProp *card) {
    const char *chosen = secure_getenv("AMBI_GEMM_TUNING");
    if (chosen) return *chosen && snprintf(path, AMBI_TUNING_PATH_BYTES, "%s", chosen) < AMBI_TUNING_PATH_BYTES;

    char name[sizeof card->name] = "";
    for (size_t i = 0; i + 1 < sizeof name && card->name[i]; i++)
        name[i] = isalnum((unsigned char)card->name[i]) ? card->name[i] : '-';
    const char *settings = secure_getenv("XDG_CONFIG_HOME"), *home = secure_getenv("HOME");
    const bool hasSettings = settings && *settings == '/';
    if (!hasSettings && !(home && *home)) return false;
    return snprintf(path, AMBI_TUNING_PATH_BYTES, "%s%s/ambi/%s-%d.tuning", hasSettings ? settings : home,
                    hasSettings ? "" : "/.config", name, card->multiProcessorCount) < AMBI_TUNING_PATH_BYTES;
}

__attribute__((format(printf, 3, 4))) static void writeLine(FILE *file, uint32_t *checksum, const char *format, ...) {
    char line[LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    *checksum = extendChecksum(*checksum, line);
    fprintf(file, "%s\n", line);
}

void ambiWriteTuning(FILE *file, const ambiTuning *tuning, const ambiDeviceProp *card) {
    uint32_t checksum = emptyChecksum;
    writeLine(file, &checksum, "ambi-gemm-tuning %d", AMBI_TUNING_VERSION);
    writeLine(file, &checksum, "card %s", card->name);
    writeLine(file, &checksum, "arch %s", card->arch);
    writeLine(file, &checksum, "units %d", card->multiProcessorCount);
    for (const ambiTunedTime *time = tuning->times; time < tuning->times + tuning->count; time++)
        writeLine(file, &checksum, "time %s %c%c %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 " %" PRId64,
                  time->variant, time->transA ? 'T' : 'N', time->transB ? 'T' : 'N', time->m, time->n, time->k,
                  time->batch, time->nanoseconds);
    fprintf(file, "checksum %08" PRIx32 "\n", checksum);
}

typedef struct {
    FILE *file;
    char line[LINE_BYTES]; /* empty past the end */
    int lineNumber;
    uint32_t checksum; /* of the lines before this one */
} Reader;

static void readLine(Reader *reader) {
    static const char byteOrderMark[] = "\xEF\xBB\xBF";
    char *line = reader->line;
    reader->checksum = extendChecksum(reader->checksum, line);
    reader->lineNumber++;
    if (!fgets(line, LINE_BYTES, reader->file)) *line = '\0';
    line[strcspn(line, "\r\n")] = '\0';
    if (reader->lineNumber == 1 && strncmp(line, byteOrderMark, strlen(byteOrderMark)) == 0)
        memmove(line, line + strlen(byteOrderMark), LINE_BYTES - strlen(byteOrderMark));
}

/* What follows the keyword and a space, or NULL if the line starts otherwise. */
static char *valueOf(Reader *reader, const char *keyword) {
    const size_t length = strlen(keyword);
    return strncmp(reader->line, keyword, length) == 0 && reader->line[length] == ' ' ? reader->line + length + 1
                                                                                      : NULL;
}

/* Moves past a number from 1 to `greatest`. 0 if there is none. */
static int64_t takeNumber(char **text, int64_t greatest) {
    const long long number = *text ? strtoll(*text, text, 10) : 0;
    return number >= 1 && number <= greatest ? number : 0;
}

static bool readText(Reader *reader, const char *keyword, char *text, size_t bytes) {
    readLine(reader);
    const char *value = valueOf(reader, keyword);
    return value && (size_t)snprintf(text, bytes, "%s", value) < bytes;
}

static int readNumber(Reader *reader, const char *keyword) {
    readLine(reader);
    char *value = valueOf(reader, keyword);
    const int number = (int)takeNumber(&value, INT32_MAX);
    return number && !*value ? number : 0;
}

static bool parseTime(ambiTunedTime *time, char *text) {
    const size_t nameLength = strcspn(text, " ");
    if (nameLength >= sizeof time->variant || !text[nameLength]) return false;
    char *layout = text + nameLength + 1, *rest = layout + strspn(layout, "NT");
    if (rest != layout + 2) return false;
    *time = (ambiTunedTime){.transA = layout[0] == 'T', .transB = layout[1] == 'T'};
    memcpy(time->variant, text, nameLength);
    time->m = takeNumber(&rest, INT32_MAX);
    time->n = takeNumber(&rest, INT32_MAX);
    time->k = takeNumber(&rest, INT32_MAX);
    time->batch = takeNumber(&rest, INT32_MAX);
    time->nanoseconds = takeNumber(&rest, INT64_MAX - 1);
    return time->m && time->n && time->k && time->batch && time->nanoseconds && !*rest;
}

/* Stops at the first line that is not a good time. False if memory runs out. */
static bool readTimes(Reader *reader, ambiTuning *tuning) {
    ambiTunedTime time;
    for (readLine(reader); tuning->count < AMBI_MOST_TUNED_TIMES && valueOf(reader, "time"); readLine(reader)) {
        if (!parseTime(&time, valueOf(reader, "time"))) break;
        if ((tuning->count & (tuning->count - 1)) == 0) { /* the capacity is a power of two */
            ambiTunedTime *grown = reallocarray(tuning->times, tuning->count ? 2 * tuning->count : 1, sizeof time);
            if (!grown) return false;
            tuning->times = grown;
        }
        tuning->times[tuning->count++] = time;
    }
    return true;
}

__attribute__((format(printf, 1, 2))) static const char *because(const char *format, ...) {
    static _Thread_local char reason[2 * LINE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments); /* NOLINT(clang-analyzer-valist.Uninitialized) */
    va_end(arguments);
    return reason;
}

static const char *readWhole(Reader *reader, ambiTuning *tuning, const ambiDeviceProp *card) {
    const int version = readNumber(reader, "ambi-gemm-tuning");
    if (ferror(reader->file)) return because("cannot be read: %s", strerror(errno));
    if (!version) return "is not a tuning file";
    if (version > AMBI_TUNING_VERSION)
        return because("has format version %d, and this ambi reads up to %d", version, AMBI_TUNING_VERSION);

    ambiDeviceProp tuned = {0};
    const bool hasCard = readText(reader, "card", tuned.name, sizeof tuned.name) &&
                         readText(reader, "arch", tuned.arch, sizeof tuned.arch) &&
                         (tuned.multiProcessorCount = readNumber(reader, "units"));
    if (hasCard && !readTimes(reader, tuning)) return "does not fit in memory";
    const char *checksum = valueOf(reader, "checksum");
    if (!hasCard || !checksum) return because("is damaged or cut short at line %d", reader->lineNumber);
    if (strtoul(checksum, NULL, 16) != reader->checksum) return "is damaged: its checksum does not match";

    if (ambiIsSameCard(&tuned, card)) return NULL;
    return because("is from another card, %s (%s, %d units), and this is %s (%s, %d units)", tuned.name, tuned.arch,
                   tuned.multiProcessorCount, card->name, card->arch, card->multiProcessorCount);
}

const char *ambiReadTuning(ambiTuning *tuning, FILE *file, const ambiDeviceProp *card) {
    *tuning = (ambiTuning){0};
    const char *reason = readWhole(&(Reader){.file = file, .checksum = emptyChecksum}, tuning, card);
    if (!reason) return NULL;
    free(tuning->times);
    *tuning = (ambiTuning){0};
    return reason;
}
