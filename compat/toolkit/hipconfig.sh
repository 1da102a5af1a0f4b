#!/bin/sh
# Stands in for ROCm's hipconfig. The platform is amd on every back end, since hipcc takes clang's options.
root=@QUOTED_ROOT@
[ $# -gt 0 ] || set -- --full
for option; do
    case $option in
    -v | --version) printf %s @VERSION@.0 ;;
    -p | --path | -R | --rocmpath) printf %s "$root" ;;
    -l | --hipclangpath) printf %s "$root/llvm/bin" ;;
    -P | --platform) printf %s amd ;;
    -c | --compiler) printf %s clang ;;
    -r | --runtime) printf %s rocclr ;;
    -C | --cpp_config) printf ' -D%s -I%s/include' @HIP_PLATFORM@ "$root" ;;
    -n | --newline) echo ;;
    -f | --full) printf 'HIP version: %s.0, by ambi for the %s back end\nHIP_PATH: %s\n' @VERSION@ @BACKEND@ "$root" ;;
    *) echo "hipconfig: ambi's does not know the option $option" >&2 && exit 2 ;;
    esac
done
