#!/usr/bin/env bash
# A row reaches every file that follows from it, and a bad row is refused at its line.
# shellcheck source=tests/generate/support.sh
source "$(dirname "$0")/support.sh"

expect 0 "" generate --check

# Tables as other editors save them give the same files.
for table in include/ambi/api.def compat/core/module.def; do
    sed -i -e '1s/^/\xEF\xBB\xBF/' -e 's/$/\r/' -e 's/^    */\t/' "$table"
done
expect 0 "" generate --check
restore include/ambi/api.def
restore compat/core/module.def

# refuses TABLE ROW WORDS: with the row added, the generator fails at its line with those words.
refuses() {
    echo "$2" >>"$1"
    expect 1 "$1:$(wc -l <"$1"): $3" generate
    restore "$1"
}
api=include/ambi/api.def fp8=compat/modules/fp8/module.def
refuses $api 'AMBI_NAME(TYPE, ambiX, cudaX, hipX, VENDOR, VENDOR, AMBI)' "AMBI_NAME takes 8 fields, and has 7"
refuses $api 'AMBI_NAME(TYPO, ambiX, cudaX, hipX, VENDOR, VENDOR, AMBI, ())' "'TYPO' is not one of"
refuses $api 'AMBI_NAME(TYPE, ambiX, cudaX, hipX, VENDOR, VENDOR, VENDOR, ())' "'VENDOR' is not one of: AMBI NONE"
refuses $api 'AMBI_NAME(TYPE, ambiStream_t, cudaX, hipX, VENDOR, VENDOR, AMBI, ())' "ambiStream_t has a row already"
refuses $fp8 'NAME(a, b, (c' "this row is never closed"
refuses $fp8 'HEADER(cuda, "cuda_fp4.h")' "this table has no row of the kind 'HEADER'"
refuses $fp8 'HEADERS(cuda, "cuda_fp4.h")' "there is no compat/modules/fp8/cuda/cuda_fp4.h"
refuses $fp8 'FORWARD(opencl, "a.h", "b.h")' "'opencl' is not one of: cuda hip"
refuses $fp8 'LACKS("x", NVIDIA, "(", , "Do without")' "Error while compiling regular expression"
refuses $fp8 'LACKS("x", NVIDIA, "x", , UNKNOWN)' "no ADVICE row is named 'UNKNOWN'"
refuses $fp8 'PREFIX("cuda_fp8.h", ambiNothing, cuNothing, )' "<cuda_fp8.h> declares nothing that starts with"
touch compat/modules/fp8/cuda/stray.h
expect 1 "stray.h is in no row of $fp8" generate
rm compat/modules/fp8/cuda/stray.h

# A new call, and a new module.
echo 'AMBI_NAME(FUNCTION, ambiPing, cudaPing, hipPing, VENDOR, AMBI, AMBI, (int *reply, int times = 1))' >>$api
mkdir -p compat/modules/echo/cuda
touch compat/modules/echo/{cuda/cuecho.h,echo.c}
cat >compat/modules/echo/module.def <<'END'
MODULE("Echoes", cuda cpu, "They answer.")
HEADERS(cuda, "cuecho.h")
FORWARD(cuda, "cuecho_v2.h", "cuecho.h")
JOINS(cuda, device, "cuecho.h")
NAME(ambiEcho, cuechoOnce cuechoAgain, )
SOURCES(cpu, "echo.c")
LACKS("loud echoes", NVIDIA, , R"(cuecho\w*Loud)", "Speak softly")
END
expect 1 "needs a MISSING row" generate
echo 'MISSING("AMD has no echoes")' >>compat/modules/echo/module.def
expect 1 "docs/names.md is stale" generate --check
expect 0 "" generate
expect 0 "" generate --check
while read -r file words; do expect 0 "$words" cat "$file"; done <<'END'
backend/cuda/include/ambi/backend/generated/calls.h return ambiRecord(cudaPing(reply, times), "ambiPing");
backend/hip/include/ambi/backend/generated/calls.h ambiError_t ambiPing(int *reply, int times AMBI_DEFAULT(1));
compat/core/common/ambi/dialect/generated/hip_names.h #define hipPing ambiPing
toolchains/package/symbols.txt runtime ambiPing hip cpu
docs/names.md `cudaPing` | `hipPing` | vendor | ambi | ambi |
docs/names.md `cuechoAgain`, `cuechoOnce`
compat/modules/echo/cuda/cuecho_v2.h #include <cuecho.h>
compat/modules/echo/common/ambi/dialect/generated/echo_cuda.h #define cuechoAgain ambiEcho
compat/generated/modules.cmake ambi_add_module(echo ABSENT)
tools/source/generated/lacks.h "AMD has no echoes", .vendor = VENDOR_NONE, .headers = "cuecho\\.h|cuecho_v2\\.h"
compat/core/common/ambi/dialect/generated/joined_cuda_device.h #include <cuecho.h>
compat/generated/modules.cmake ambi_add_module(echo SOURCES echo.c
tools/source/generated/lacks.h "cuecho\\w*Loud"
tools/source/generated/dialect_headers.h "|cuecho_v2[.]h"
toolchains/cmake/generated/dialects.cmake "cuecho_v2[.]h"
toolchains/cmake/generated/dialects.cmake ambi::echo
END
