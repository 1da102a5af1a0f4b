/* The host's side of printf, assert and malloc. ROCm's device library fills a packet, pushes it on a stack and rings a
 * doorbell; here the wave that rings serves the packets at once. */
#pragma once

#include "wave.h"

/* Each is made when it is first asked for, and lasts. */
void *hostcallBuffer(void);
void *deviceHeap(void);

void serveHostcalls(const Wave *wave);
