#pragma once

/* Prints a warning if another copy of the runtime has started in this process. The two would know nothing of each
 * other's memory and streams. Call it once. */
void ambiWarnOfSecondRuntime(void);
