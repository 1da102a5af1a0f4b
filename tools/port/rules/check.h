/* The checks, each of one file or of one of its functions. */
#pragma once

#include "findings.h"
#include "port/read/code.h"
#include "source/unsupported.h"

/* Fills in each file's findings. */
void checkTree(Tree *tree, bool keepsCommonplace);

/* The result may be filled in further. It goes nowhere if nobody compiles that line. */
Finding *report(const Code *code, int at, RuleId rule, const char *format, ...) G_GNUC_PRINTF(4, 5);
/* Says that the finding stops the build for those of these back ends that compile it. */
void stopBuild(const Code *code, int at, Finding *finding, unsigned backends, const char *obstacle);
/* Says that the build cannot be judged here, for those of these back ends that compile the line. */
void addDoubt(const Code *code, int at, unsigned backends, const char *what, const Name *unlessDeclared);
/* The line may run on waves of either size, and no test of the size leads to it. */
bool isExposed(const Code *code, int at);
/* Reports a constant at its definition, if that is the user's and is exposed; `what` completes "X is ...". False if
 * it must be reported where it is used. */
bool reportDefinition(const Code *code, int use, Definition *constant, RuleId rule, const char *what);

/* Marks the code that a test of the real wave size leads to. */
void markGuards(Code *code);
void checkWaveSize(Code *code, const Scope *scope);
void checkMasks(const Code *code, const Scope *scope);
void checkBarriers(const Code *code, const Scope *scope);
void checkShapes(const Code *code);
void checkNames(const Code *code);
void checkLacks(const Code *code);
