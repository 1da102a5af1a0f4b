/* Draws the matmul results with gnuplot, which reads a script on its input and writes SVG to its output. */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "bench.h"
#include "replace_file.h"

enum { MOST_SERIES = 256 };

/* Within single quotes gnuplot expands nothing, and a doubled quote stands for one. */
static void writeQuoted(FILE *script, const char *text) {
    fputc('\'', script);
    for (; *text; text++) {
        if (*text == '\'') fputc('\'', script);
        fputc(*text == '\n' ? ' ' : *text, script);
    }
    fputc('\'', script);
}

static bool sameSeries(const json_t *first, const json_t *other) {
    return sameMember(first, other, "type") && sameMember(first, other, "layout");
}

/* A data block for each run of one type and layout. Columns: size, speed, error, and the peer's two. */
static int writeSeries(FILE *script, const json_t *results, const json_t **firsts) {
    int count = 0;
    for (size_t next = 0; next < json_array_size(results) && count < MOST_SERIES; count++) {
        firsts[count] = json_array_get(results, next);
        fprintf(script, "$series%d << END\n", count);
        for (const json_t *r; sameSeries(firsts[count], r = json_array_get(results, next)); next++)
            fprintf(script, "%g %g %g %g %g\n", cbrt(numberOf(r, "m") * numberOf(r, "n") * numberOf(r, "k")),
                    numberOf(r, "tflops"), numberOf(r, "error"), numberOf(r, "peer_tflops"), numberOf(r, "peer_error"));
        fputs("END\n", script);
    }
    return count;
}

static void writePanel(FILE *script, const json_t **firsts, int count, const char *own, const char *peers) {
    fputs("plot", script);
    for (int i = 0; i < count; i++) {
        const char *type = textOf(firsts[i], "type"), *layout = textOf(firsts[i], "layout"),
                   *peer = textOf(firsts[i], "peer");
        fprintf(script, "%s $series%d using %s lc %d lw 2 pt 7 title 'ambi %s %s'", i ? "," : "", i, own, i + 1, type,
                layout);
        if (peer)
            fprintf(script, ", $series%d using %s lc %d dt 2 pt 6 title '%s %s %s'", i, peers, i + 1, peer,
                    strcmp(type, "split") == 0     ? "f32"
                    : strcmp(type, "split64") == 0 ? "f64"
                                                   : type,
                    layout);
    }
    fputc('\n', script);
}

static void writeScript(FILE *script, const json_t *results, const char *device) {
    const json_t *firsts[MOST_SERIES];
    const int count = writeSeries(script, results, firsts);
    fputs("set terminal svg size 960,400 noenhanced background 'white'\nset multiplot layout 1,2 title ", script);
    writeQuoted(script, device);
    fputs("\nset grid\nset key top left reverse Left\nset logscale x 2\nset yrange [0:*]\n"
          "set xlabel 'size: the cube root of m n k'\nset ylabel 'TFLOP/s'\n",
          script);
    writePanel(script, firsts, count, "1:2 smooth unique with linespoints", "1:4 smooth unique with linespoints");
    fputs("unset logscale x\nunset key\nset xrange [0:*]\nset yrange [1e-18<*:*]\nset logscale y\nset format y '%.0e'\n"
          "set xlabel 'TFLOP/s'\nset ylabel 'relative error against FP64'\n",
          script);
    writePanel(script, firsts, count, "2:3 with points", "4:5 with points");
    fputs("unset multiplot\n", script);
}

/* gnuplot exits with 0 when it cannot write, so the picture comes through a pipe, and is written here. */
static bool runGnuplot(FILE *script, FILE *picture) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) err(EXIT_FAILURE, "--plot");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t child = 0;
    int status = 0;
    errno = posix_spawnp(&child, "gnuplot", &actions, NULL, (char *[]){"gnuplot", "--default-settings", NULL}, environ);
    const bool started = errno == 0;
    if (!started) warn("--plot needs gnuplot");
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);

    char bytes[BUFSIZ];
    for (ssize_t count; (count = read(ends[0], bytes, sizeof bytes)) > 0;) fwrite(bytes, 1, (size_t)count, picture);
    close(ends[0]);
    if (started && (waitpid(child, &status, 0) < 0 || status != 0)) warnx("gnuplot failed");
    return started && status == 0;
}

bool plotGemm(const json_t *results, const char *device, const char *path) {
    FILE *script = tmpfile();
    if (script) writeScript(script, results, device);
    if (!script || fflush(script) != 0 || ferror(script)) err(EXIT_FAILURE, "--plot: gnuplot's script");
    rewind(script);

    char *svg = NULL;
    size_t length = 0;
    FILE *picture = open_memstream(&svg, &length);
    if (!picture) err(EXIT_FAILURE, "--plot");
    const bool drawn = runGnuplot(script, picture);
    const bool saved = fclose(picture) == 0 && drawn && replaceFile(path, svg, length);
    fclose(script);
    free(svg);
    return saved;
}
