#!/usr/bin/env bash
# No option vanishes: ambicc obeys it, passes it on or refuses it.
# shellcheck source=tests/scripts/ambicc_support.sh
source "$(dirname "$0")/ambicc_support.sh"

echo '__global__ void k() {}' >k.cu
echo 'int main() { return N; }' >host.cpp
echo '#define N 2' >n.h
mkdir objects a b c,d

# nvcc's options that start as a shorter one does.
expect 0 "" ambicc "$arch" -c k.cu -odir objects -objtemp -MD -t2 -O 1 -opt-info inline -lto --no-compress --dryrun
expect 0 "" ambicc "$arch" -c k.cu -odir objects -objtemp -MD -t2 -O 1 -ftemplate-depth 500
holds test -s objects/k.o -a ! -e k.o -a ! -e dir -a ! -e bjtemp
holds grep -q '^objects/k.o *:' objects/k.d
expect 0 "objects/host.o:" ambicc -MM host.cpp --output-directory=objects
# clang's options for diagnostics, one of which ccache adds, suit gcc too.
expect 0 "" ambicc "$arch" -c k.cu -o objects/k.o -fcolor-diagnostics -ferror-limit=3 -Qunused-arguments
expect 0 "" ambicc -c host.cpp -DN=0 -o objects/host.o -fno-color-diagnostics -Qunused-arguments
expect 1 "-optix-ir is not supported" ambicc -optix-ir k.cu
expect 1 "cannot be '32'" ambicc -c k.cu --machine 32
expect 1 "cannot be 'volta'" ambicc -c k.cu -arch=volta
expect 1 "cannot be 'mi300'" ambicc -c k.cu --offload-arch=mi300

# Options that ambicc does not know reach the compiler of a kernel file, of a host file, and the link.
is_refused() { holds test "$(ambicc "$arch" "$@" --chek 2>&1 | grep -c -e --chek)" -gt 0; }
for form in --include=n.h "--pre-include n.h" "-imacros n.h" "-Xpreprocessor -DN=2"; do
    read -ra words <<<"$form"
    expect 0 "" ambicc host.cpp "${words[@]}" -o program
    expect 2 "" ./program
done
is_refused -c k.cu
is_refused -c host.cpp -DN=0
expect 0 "" ambicc -c host.cpp -DN=0
is_refused host.o
is_refused -dlink host.o
is_refused -lib host.o
expect 1 "absent_symbol" ambicc host.o -u absent_symbol -Xlinker --require-defined=absent_symbol
case $backend in
hip)
    expect 1 "-noeh is for NVIDIA's compiler" ambicc -c k.cu -noeh
    expect 1 "its default of 32 lanes" ambicc -c k.cu -mwavefrontsize64 --offload-arch=gfx1030
    HIP_PATH=/gone expect 1 "HIP_PATH is '/gone'" ambicc -c k.cu
    ;;
*) expect 1 "-Xclang is for AMD's compiler" ambicc -c k.cu -Xclang -fno-signed-char ;;
esac

if [[ $backend == cuda && $(ambicc --version) == *"release 12."* ]]; then
    echo "skipped large.hip: CUDA 12.0 allows only 48 KiB of static shared memory"
elif [[ $backend == cuda ]]; then # HIP's 64 KiB of static shared memory
    echo '__global__ void k(int *p) { __shared__ int s[15000]; s[*p] = 1; __syncthreads(); *p = s[1]; }' >large.hip
    expect 0 "" ambicc -c large.hip -gencode arch=compute_90,code=sm_90
    expect 255 "too much shared data" ambicc -c large.hip -arch=sm_80
fi

expect 0 "$(cc -dumpmachine | cut -d- -f1)" ambicc .c -Xcompiler -dumpmachine
printf 'int main() { cudaFree(0); }\n' >habits.cu
expect 0 "" ambicc "$arch" -Xcompiler -Wall,-Werror habits.cu -lnvidia-ml -o program
# The host compiler's -Werror holds for host code alone, as under nvcc.
echo '__global__ void k(int *p) { if (threadIdx.x == *p) *p = 0; }' >signs.cu
expect 0 "" ambicc "$arch" -Xcompiler -Wall,-Wextra,-Werror -c signs.cu
[[ $backend == cuda ]] || expect 1 sign-compare ambicc "$arch" -Wall -Wextra -Werror -c signs.cu
echo 'bool same(int a, unsigned b) { return a == b; }' >>signs.cu
expect 1 sign-compare ambicc "$arch" -Xcompiler -Wall,-Wextra,-Werror -c signs.cu
expect 7 "" ambicc --run host.cpp -DN=7 -o program

rm host.o
expect 0 "" ambicc -fsyntax-only host.cpp -DN=0
holds test ! -e host.o -a ! -e a.out
expect 1 "error" ambicc -fsyntax-only host.cpp

# nvcc's lists.
touch a/a.h b/b.h c,d/c.h
printf '#include "a.h"\n#include "b.h"\n#include "c.h"\nvalues: X; Y; Z; F(1, 2); T; S; E; N\n' | tee list.cu >list.hip
lists=("$arch" -E '-Ia,b' '-Ic,d' '-DX=1,Y,Z=3' '-DF(a,b)=a+b' '-DT=pair<A,B>' '-DS="a,b"' '-DE=a\,b' -include 'n.h,a.h')
preprocesses_to() { ambicc "${@:2}" -o list.ii && holds grep -qxF "values:$1" <(tr -d ' ' <list.ii); }
preprocesses_to '1;1;3;1+2;pair<A,B>;"a,b";a,b;2' "${lists[@]}" list.cu
preprocesses_to '1,Y;Y;Z;F(1,2);T;S;E;N' "$arch" -E -Ia,b -Ic,d -DX=1,Y list.hip
preprocesses_to '1,Y;Y;Z;F(1,2);T;S;E;N' "$arch" -E -Ia,b -Ic,d -DX=1,Y list.cu --keep-commas

# A library may come before the files that use it, as with nvcc.
echo 'int early(void) { return 0; }' >early.c
echo 'int early(void); int main(void) { return early(); }' >late.c
expect 0 "" ambicc -lib early.c -o libearly.a
expect 0 "" ambicc "$arch" -L. -learly late.c -o program
