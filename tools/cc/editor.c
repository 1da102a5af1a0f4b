#include "editor.h"

#include <stdio.h>

#include "commands.h"
#include "toolchain.h"

/* Only as CUDA or HIP does clang read <<<>>>. On the CPU it needs no SDK for that, but a header of ambi's. */
static void addKernelLanguage(Words *flags) {
    ADD(flags, "-x", toolchain.vendor == VENDOR_AMD ? "hip" : "cuda", "--cuda-host-only", "-nogpulib");
    if (toolchain.vendor == VENDOR_NONE)
        ADD(flags, "-nogpuinc", "--cuda-path=/dev/null", "-Xclang", "-fcuda-allow-variadic-functions", "-include",
            "ambi/on/editor.h");
}

static Words *editorFlags(const Options *options, Source source) {
    Words *flags = newWords();
    source.stubFolder = NULL; /* which ends with this process */
    if (source.holdsKernels) addKernelLanguage(flags);
    if (source.holdsKernels) addLocated(flags, toolchain.dialectOptions);
    if (source.language != LANGUAGE_C) ADD(flags, g_strconcat("-std=", kernelStandard(options), NULL));
    addWords(flags, ambiOptions(options, &source));
    const Words *own = preprocessorOptions(options, source.dialect == DIALECT_HIP);
    for (guint i = 0; i < own->len; i++) {
        const bool isFolder = i > 0 && isListed(wordAt(own, i - 1), "-I -isystem -iquote -idirafter");
        ADD(flags, isFolder ? g_canonicalize_filename(wordAt(own, i), NULL) : wordAt(own, i));
    }
    return flags;
}

void showEditorFlags(const Options *options, const Source *source) {
    const Words *flags = editorFlags(options, *source);
    if (options->output) {
        const GString *quoted = readFile(writeResponseFile(flags, 0));
        if (!isDryRun) writeFile(options->output, quoted->str, quoted->len);
        return;
    }
    for (guint i = 0; i < flags->len; i++) puts(wordAt(flags, i));
    if (fflush(stdout) != 0) fail("cannot write to the standard output");
}
