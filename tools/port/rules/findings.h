/* What the checks found, kept with each file. */
#pragma once

#include "port/read/tree.h"

typedef enum {
#define RULE(constant, name, level, fix) RULE_##constant,
#include "rules.def"
#undef RULE
    RULE_COUNT
} RuleId;

typedef struct {
    const char *name, *level, *fix;
} Rule;

extern const Rule rules[RULE_COUNT];

typedef struct {
    RuleId rule;
    int offset;       /* in bytes */
    int line, column; /* from 1, the second in characters; set by finishFindings */
    const char *message;
    const char *fix;            /* NULL for the rule's */
    const char *obstacle;       /* what stops a build, in a few words */
    unsigned stops;             /* the back ends whose build it stops */
    unsigned mayStop;           /* those, and the ones that a build flag would lead here */
    bool isCommonplace;         /* ordinary code that ambicc mends, shown only on request */
    const Name *unlessDeclared; /* it is void if any file declares this name */
} Finding;

/* Something of which the tables say nothing, so that only a build can tell. It is no finding. */
typedef struct {
    const char *what;
    int line;
    unsigned backends;
    const Name *unlessDeclared; /* as in Finding */
} Doubt;

/* The result is valid until the file's next finding. */
Finding *addFinding(File *file, int offset, RuleId rule, const char *message);
/* Orders and places the findings, and drops those that are repeated, silenced or not wanted. */
void finishFindings(File *file, bool keepsCommonplace);

static inline Finding *findingOf(const File *file, guint index) {
    return &g_array_index(file->findings, Finding, index);
}
