/* Counts what became of the calls, and prints that at exit if the environment asks. Safe from any thread. */
#pragma once

#include "call.h"

void countCall(Outcome outcome, const ambiGemmDesc *desc);

/* `difference` is the largest in the call's sample, as a share of what is allowed. */
void countCheck(double difference);
