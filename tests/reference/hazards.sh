#!/usr/bin/env bash
# On the CPU, the forms in docs/hazards.md go wrong, are reported or are refused as that page says. Argument: ambicc's
# folder.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"

PATH=$1:$PATH
cd "$source_tree/tests/reference"
program=$scratch/program

build() { expect 0 "" ambicc --wave=64 "$@" -o "$program"; }

# The portable forms, in each dialect at each wave size. The macro is that of AMD's compiler for CDNA.
for form in "--wave=32" "--wave=64" "--dialect=hip --wave=32" "--dialect=hip --wave=64 -D__GFX9__"; do
    read -ra options <<<"$form"
    build --check "${options[@]}" portable/forms.cu
    expect 0 ok "$program"
done

build --native-wave unportable/cuda_forms.cu
expect 0 "64 of 128 threads counted" "$program"

build --check --native-wave unportable/faults.cu
expect 1 "ambi check: bad-mask" "$program" full-mask
expect 1 "ambi check: race" "$program" warp-synchronous
expect 1 "ambi check: lane-spin" "$program" spin-lock
expect 1 "ambi check: divergent-barrier" "$program" divergent-barrier
expect 1 "ambi check: race" "$program" missing-fence
expect 1 "the threads along one axis may number at most 4294967295" "$program" grid-size

build --check unportable/faults.cu
expect 0 ok "$program" full-mask

refuse() { expect 1 "$2" ambicc -D"$1" -c unportable/refused.hip -o "$program"; }
build -DHOST_DEVICE_OVERLOAD -c unportable/refused.hip
refuse LAUNCH_MACRO "hipLaunchKernelGGL(fill<int, 7>"
refuse INLINE_ASSEMBLY "does not have inline PTX"
refuse UNSUPPORTED_LIBRARY "does not have this library of NVIDIA's"
refuse UNSUPPORTED_API "does not have this part of textures"

# Each rule that the page's index says ambi-port finds.
mapfile -t rules < <(sed -nE 's/^\| \[([a-z0-9-]+)\].*\| Finds \|$/\1/p' "$source_tree/docs/hazards.md")
((${#rules[@]} > 30))
for rule in "${rules[@]}"; do expect 1 "[$rule]" ambi-port --all unportable; done
