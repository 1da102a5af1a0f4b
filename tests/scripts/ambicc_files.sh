#!/usr/bin/env bash
# ambicc loses no file that it reads, leaves none half made, and takes commands of any length.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/ambicc_support.sh"

printf '#include "table.def"\n__global__ void k() {}\n' >real.cu
echo 'enum { ROWS = 1 };' >table.def
echo 'int main(void) { return 0; }' >main.c
echo -O2 >flags
ln -s real.cu soft.cu
ln real.cu hard.txt
ln -s real.cu real.o
ln -s . here
before=$(cat real.cu table.def main.c flags)

keeps_sources() {
    expect 1 "would overwrite" ambicc "$arch" "$@"
    holds test "$(cat real.cu table.def main.c flags)" == "$before"
}
keeps_sources -c real.cu -o ./real.cu
keeps_sources -c soft.cu -o real.cu
keeps_sources -c real.cu -o hard.txt
keeps_sources -E real.cu -o here/real.cu
keeps_sources -c real.cu # whose object's name is a link to it
keeps_sources -c real.cu -o table.def
keeps_sources real.cu main.c -o table.def
keeps_sources -c real.cu -o k.o -MD -MF table.def
keeps_sources -c @flags real.cu -o flags
keeps_sources -o main.c real.cu
keeps_sources -lib -o main.c real.cu
rm real.o
for _ in first again; do expect 0 "" ambicc "$arch" -E main.c -o expanded.c; done

# The assembler writes half of the object, and then waits to be stopped.
mkdir slow temporary
cat >slow/as <<'SCRIPT'
#!/bin/sh
while [ "$1" != -o ]; do shift; done
echo half >"$2"
echo $$ >started
exec sleep 60
SCRIPT
chmod +x slow/as
is_gone() { [[ ! -e /proc/$1 ]] || grep -qs '^State:.*zombie' "/proc/$1/status"; }
eventually() { for _ in {1..600}; do "$@" && return; sleep 0.1; done && false; }
stops_cleanly() {
    rm -f started
    TMPDIR=$PWD/temporary ambicc -c main.c -o stopped.o -Xcompiler "-Bslow" "${@:2}" &
    local compiler=$! status=0
    holds eventually test -s started
    kill "-$1" $compiler
    wait $compiler 2>/dev/null || status=$?
    holds test "$(kill -l $status)" == "$1"
    holds test ! -e stopped.o
    holds test -z "$(find temporary -name 'ambicc-*')"
    holds eventually is_gone "$(<started)"
}
outside=()
if [[ $(ambicc .c -Xcompiler --version) == *clang* ]]; then outside=(-fno-integrated-as); fi
stops_cleanly TERM "${outside[@]}"
stops_cleanly HUP "${outside[@]}"
if ambicc --check -c main.c 2>/dev/null; then stops_cleanly TERM --check "${outside[@]}"; fi

# Each file of options is longer than the longest command line.
folder=$(printf 'a "folder" with a long name %0200d/' {1..15})
mkdir -p "$folder"
echo 'typedef int nothing;' >empty.c
expect 0 "" ambicc -c empty.c -o "$folder/empty.o"
{ yes "'$folder/empty.o'" || true; } | head -n 700 >objects
expect 0 "" ambicc main.c @objects -o program
holds ./program
expect 0 "" ambicc -lib @objects -o library.a
holds test "$(ar t library.a | wc -l)" == 700
seq -f "-DMACRO_%g=\"$(printf '%0200d' 0)+1\"" 12000 >macros
echo '__global__ void k(int *p) { static_assert(MACRO_1 == 1 && MACRO_12000 == 1, "defined"); }' >macros.cu
expect 0 "" ambicc "$arch" -c @macros macros.cu empty.c
