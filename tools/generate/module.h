/* The tables of compat/: module.def in each module's folder, and in the core's. docs/architecture.md gives their rows.
 */
#pragma once

#include "api.h"

#define MODULE_TABLES "the module.def files under compat/"

/* The fields of each kind of row. Where a row has a field for each dialect, they start at ..._THEIRS. */
enum { MODULE_TITLE, MODULE_BACKENDS, MODULE_SUMMARY, MODULE_FIELDS };
enum { HEADERS_DIALECT, HEADERS_NAMES, HEADERS_FIELDS };
enum { FORWARD_DIALECT, FORWARD_NAMES, FORWARD_TARGET, FORWARD_FIELDS };
enum { JOINS_DIALECT, JOINS_SIDE, JOINS_HEADER, JOINS_FIELDS };
enum { SIGNS_DIALECT, SIGNS_PATTERNS, SIGNS_FIELDS };
enum { NAME_OURS, NAME_THEIRS, NAME_FIELDS = NAME_THEIRS + DIALECT_COUNT };
enum { PREFIX_HEADER, PREFIX_OURS, PREFIX_THEIRS, PREFIX_FIELDS = PREFIX_THEIRS + DIALECT_COUNT };
enum { SOURCES_BACKENDS, SOURCES_FILES, SOURCES_FIELDS };
enum { NEEDS_BACKEND, NEEDS_VARIABLE, NEEDS_HEADER, NEEDS_LIBRARIES, NEEDS_TOOLKIT, NEEDS_PACKAGE, NEEDS_FIELDS };
enum { MISSING_ADVICE, MISSING_FIELDS };
enum { ADVICE_NAME, ADVICE_TEXT, ADVICE_FIELDS };
enum { LACKS_FEATURE, LACKS_VENDOR, LACKS_HEADERS, LACKS_NAMES, LACKS_ADVICE, LACKS_FIELDS };
enum { ASSEMBLY_FEATURE, ASSEMBLY_VENDOR, ASSEMBLY_PATTERN, ASSEMBLY_ADVICE, ASSEMBLY_FIELDS };

typedef struct {
    const char *name, *folder;
    Table table;
    const Row *about; /* its MODULE row */
    bool isCore;
} Module;

/* In the order of their names, and then the core, whose LACKS rows catch what is left. */
typedef struct {
    const Module *modules, *end;
} Modules;

#define EACH_MODULE(module, all) for (const Module *module = (all)->modules; module < (all)->end; module++)

Modules readModules(void);

/* The headers that the module supplies to a dialect, written or forwarded, sorted. */
GPtrArray *headersOf(const Module *module, Backend dialect);

/* The text of the ADVICE row of that name in any table, or else `advice` itself. */
const char *resolveAdvice(const Modules *all, const Row *row, const char *advice);
