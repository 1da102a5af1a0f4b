/* Turns a crash within a kernel into the device's fault. Any other signal goes to the handler that it had. */
#pragma once

/* For each host thread that runs blocks. */
void ambiCatchKernelSignals(void);
void ambiReleaseSignalStack(void);
