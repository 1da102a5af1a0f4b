/* What a source file is, from the headers that it includes. */
#pragma once

#include "options.h"

typedef struct {
    const char *path;
    Language language;
    Dialect dialect;
    bool holdsKernels;      /* else the host's compiler takes it */
    Words *files;           /* itself, and the headers of the user's that it may include */
    Words *libraryHeaders;  /* those of HIP's and CCCL's that it includes */
    const char *stubFolder; /* of headers that this back end lacks, each an #error; or NULL */
    Words *standIns;        /* options that make clang read a corrected copy of a file, under its own name */
    bool hasDeviceLambdas, hasExtendedVectors;
    bool hasAmdDotProducts;   /* in assembly */
    bool namesCudaIntrinsics; /* those that HIP lacks, and that HIP source may therefore define */
    bool definesMath;         /* fminf or its kin, for numbers */
    bool insistsOnAmd;        /* it stops with an #error where HIP's platform is NVIDIA's, but not where it is AMD's */
    bool compilesAtRunTime;   /* it may include NVRTC or hipRTC */
    bool mayUseCccl;          /* in any branch of an #if */
} Source;

Source surveySource(const Options *options, Input input);
/* Puts a header of that name in a folder of stubs. */
void writeStub(const char *folder, const char *header, const char *text);
