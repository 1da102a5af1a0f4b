/* Turns preprocessed kernel source into C++ for the CPU back end; its rewritten.h and paths.h show the forms. Every
 * token keeps its line. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Of the initialisers that make device code known to the runtime. It is AMBI_MODULE_PRIORITY in rewritten.h. */
enum { MODULE_PRIORITY = 139 };

/* One pass serves both sides, unless the file can tell them apart. */
typedef enum { BOTH_SIDES, DEVICE_SIDE, HOST_SIDE } Side;

typedef struct {
    bool needsTwoPasses;     /* whatever the preprocessor gives the host */
    bool usesVariables;      /* its device code has been made to use each device's own */
    bool hasSharedArrays;    /* static ones, whose sum for each kernel is yet to be written into the object */
    bool exportsSharedArray; /* a function that other files may call declares one */
} RewriteFindings;

typedef struct {
    Side side;
    RewriteFindings *findings; /* to be filled; or NULL */
    bool sharesVariables;      /* among the devices, which leaves their uses as they are */
    bool movesArguments;       /* into a kernel's body, if they cannot be copied */
    bool forChecker, isModule;
    bool isRelocatable; /* other files may use its device variables */
    bool lockstep;      /* at every access to shared memory, and not only at volatile ones */
} RewriteOptions;

/* The caller frees the result, or if that is NULL, *error. */
GString *rewriteForCpu(const char *text, size_t bytes, RewriteOptions options, char **error);

/* Whether the two sides' preprocessed texts differ in anything that the host may use. */
bool differsForHost(const GString *deviceText, const GString *hostText);
/* The names of the __device__ functions that the text declares without a body, with spaces between. */
char *listDevicePrototypes(const GString *text);
