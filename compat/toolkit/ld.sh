#!/bin/sh
# The linker, where the CPU's runtime is static. The host's compiler may link a part of a CUDA or HIP project, and that
# must share the process's one runtime, as what ambicc links does.
case " $* " in
*cudart* | *amdhip64*) ;;
*) exec ld "$@" ;;
esac
case " $* " in
*" -shared "*) exec ld "$@" --auxiliary @SHARED_RUNTIME@ ;;
*) exec ld "$@" --export-dynamic-symbol='ambi*' --export-dynamic-symbol=threadIdx --export-dynamic-symbol=blockIdx \
    --export-dynamic-symbol=blockDim --export-dynamic-symbol=gridDim ;;
esac
