#include "module.h"

#include <ambi/dialect/module_text.h>

#include "outputs.h"
#include "target.h"
#include "toolchain.h"

const char *moduleName(const Options *options, const char *source) {
    static const char *const extensions[] = {
        [MODULE_PTX] = ".ptx", [MODULE_CUBIN] = ".cubin", [MODULE_FATBIN] = ".fatbin", [MODULE_BUNDLE] = ".hipfb"};
    return withExtension(g_path_get_basename(source), extensions[options->moduleForm]);
}

static GString *asText(const GString *module) {
    enum { BYTES_PER_LINE = 64 };
    static const char digits[] = "0123456789abcdef";
    GString *text = g_string_new(NULL);
    g_string_printf(text, AMBI_MODULE_TEXT_HEADING "%zu", module->len);
    for (size_t i = 0; i < module->len; i++) {
        if (i % BYTES_PER_LINE == 0) g_string_append_c(text, '\n');
        g_string_append_c(text, digits[(guchar)module->str[i] / 16]);
        g_string_append_c(text, digits[(guchar)module->str[i] % 16]);
    }
    return g_string_append_c(text, '\n');
}

void writeModule(const Job *job) {
    const char *compiled = temporaryPath("module");
    target.compileModule(job, compiled);
    if (isDryRun) return;
    const GString *module = readFile(compiled);
    if (job->options->moduleForm == MODULE_PTX && toolchain.vendor != VENDOR_NVIDIA) module = asText(module);
    setUnfinishedOutput(job->makeTarget);
    writeFile(job->makeTarget, module->str, module->len);
    setUnfinishedOutput(NULL);
}
