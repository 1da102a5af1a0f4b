/* The signals that a kernel meets. A crash becomes the device's fault, a division by zero goes on as on a GPU, and a
 * timer preempts a thread that spins. A signal that is not a kernel's goes to the handler that it had. */
#pragma once

/* For each host thread, before it runs blocks. Later calls do nothing. */
void ambiCatchKernelSignals(void);
