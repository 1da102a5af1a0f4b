/* The counters behind --count. Each thread of a launch keeps its own, and then appends them to a file, which ambi-run
 * adds up when the program has ended; so they also cover its child processes, and survive a crash.
 *
 * A line of the file is "section<tab>name<tab>number". One of the section "kernel" says whose the next lines are. */
#pragma once

#include "wave.h"

Counts *newCounts(void);
/* Also frees them. The first thread of a launch counts the launch itself. */
void writeCounts(Counts *counts, const Dispatch *dispatch, bool isFirstThread);

/* Before the instruction runs. The accesses that follow are its own. */
void countInstruction(Counts *counts, uint64_t address);
void countAccess(const Wave *wave, char *const places[MAX_LANES], uint64_t lanes, unsigned bytes, bool writes);
void countScalarLoad(const Wave *wave, unsigned bytes);
