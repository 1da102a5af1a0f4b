/* A kernel's failure. As on a GPU, it stops the device: queued work is dropped, and calls that wait for work
 * or add any return it, until ambiDeviceReset. */
#pragma once

#include <stdbool.h>

#include <ambi/runtime.h>

/* Only the first fault is kept. It is printed too, since most programs print no more than the error's name. */
void ambiRaiseFault(ambiError_t status, const char *format, ...) __attribute__((format(printf, 2, 3)));
bool ambiHasFaulted(void);
/* Makes the fault, if there is one, the outcome of `call`. */
ambiError_t ambiReportFault(const char *call);
void ambiClearFault(void);

/* A child process has none of the runtime's threads, and may hold their locks. As in CUDA it gets an error, for good.
 */
void ambiFaultForkedChild(void);
bool ambiIsForkedChild(void);
