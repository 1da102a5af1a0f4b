#!/bin/sh
# Stands in front of one of gcc's parts: cc1, cc1plus or collect2. A build file may spell out where CUDA or ROCm usually
# lies. Where ambi poses as that toolkit, such a folder of headers or libraries means ambi's.
toolkits=${0%/cuda/gcc/*}
part=$(unset COMPILER_PATH && "${COLLECT_GCC:-gcc}" -print-prog-name="${0##*/}")
case " $* " in
*/usr/local/cuda* | */opt/cuda* | */opt/rocm*) ;;
*) exec "$part" "$@" ;;
esac

for word; do
    shift
    folder=${word#-[IL]}
    case $folder in
    /usr/local/cuda* | /opt/cuda*) posed=$toolkits/cuda ;;
    /opt/rocm*) posed=$toolkits/rocm ;;
    *) posed='' ;;
    esac
    if [ -n "$posed" ] && [ -e "$posed/include/ambi/toolkit.h" ]; then
        case ${folder%/} in
        */include) word=${word%"$folder"}$posed/include ;;
        */lib | */lib64 | */stubs) word=${word%"$folder"}$posed/lib ;;
        esac
    fi
    set -- "$@" "$word"
done
exec "$part" "$@"
