#!/usr/bin/env bash
# What ambi-run says of faulty kernels and damaged code, and what --trace and --count print. Arguments: ambi-run, the
# folder of the built programs, and the target.
# shellcheck source=tests/scripts/support.sh
source "$(dirname "$0")/../scripts/support.sh"
programs=$2 arch=$3 source=$source_tree/tests/run/programs/faults.hip
run=("$1" "--arch=$arch")
lanes=64 && [[ $arch == gfx9* ]] || lanes=32
cd "$scratch"

said() { grep -qE -- "$1" output || { cat output && echo "FAILED: that lacks '$1'" && exit 1; }; }

# stops KERNEL WORDS INSTRUCTION: the report gives the cause, the kernel, the instruction and its marked line.
stops() {
    expect 134 "$2" "${run[@]}" "$programs/faults" "$1"
    said "in kernel $1\(int\*\) on $arch, block \([01], 0, 0\), wave [01]"
    said "the instruction is $3.*faults.hip:$(grep -n "/\* $1 \*/" "$source" | cut -d: -f1)\$"
}

stops overrun "lane $((lanes - 1)) writes 4 bytes" global_store
said "offset 256 of one of 256 bytes"
stops overrunLds "reads 4 bytes at offset 256 of LDS, of which the workgroup has 256 bytes" ds_
stops overrunStack "of its stack" "(scratch|buffer|flat)_load"
stops useAfterFree "outside any allocation" "(global|flat)_load"
stops trap "the kernel trapped" s_trap
stops unknown "the instruction is unknown" v_cubeid_f32
stops undecodable "the instruction is unknown" ".long 0xffffffff"
stops modified "this form of the instruction is not supported" "v_mad_u32_u24 .* clamp"
stops readEarly "is read before its load was waited for" v_mov_b32
said "the load is global_load"
expect 0 ok "${run[@]}" "$programs/faults" waitEnough
expect 134 "outside any allocation" "${run[@]}" "$programs/faults" freed
expect 134 "values[0] == 1" "${run[@]}" "$programs/faults" insist
expect 134 "the wave can never go on" "${run[@]}" --patience=0.1 "$programs/faults" deadlock
said "in kernel deadlock"
expect 1 "hipFreeArray is not supported" "${run[@]}" "$programs/faults" unsupported

expect 0 "a word that is longer than one packet of the hostcall can carry|-7 |+1.50|10000000000|z| 9|-1| ab|% ok" \
    "${run[@]}" "$programs/runtime"

# A fixed width of 32 is wrong only on 64 lanes.
if ((lanes == 64)); then
    expect 1 "got 16512, want 8256" "${run[@]}" "$programs/hardcoded_32"
else
    expect 0 ok "${run[@]}" "$programs/hardcoded_32"
fi

# Two blocks of 64 lanes each move 4 bytes. With a stride of four words, every 32 lanes take three more cycles.
expect 0 "" "${run[@]}" --count --output=output.counts "$programs/faults" spread
mv output.counts output
for line in "1 +launched times" "$((128 / lanes)) +launched waves" "512 +bytes-written global" "512 +bytes-read lds" \
    "$((128 / lanes)) +instructions memory" "0 +instructions matrix" "0 +lds conflict-cycles"; do
    said "^ +$line\$"
done
# shellcheck disable=SC2016 # the inner shell's argument
expect 0 "24 lds conflict-cycles 24 conflict ds_" "${run[@]}" --count sh -c '"$0" strided && "$0" strided' "$programs/faults"
said "conflict .*faults.hip:$(grep -n '/\* strided \*/' "$source" | cut -d: -f1)\$"
expect 134 "no kernel ran" "${run[@]}" --count "$programs/faults" trap

expect 0 "trace of kernel void strided<4>(int*) on $arch, block (1, 0, 0), wave 0" \
    "${run[@]}" --trace=strided,1 "$programs/faults" strided
said "^ +v[0-9]+ = 00000000 00000010 00000020 "
said "^[0-9a-f]{8}  s_endpgm"
expect 0 "" "${run[@]}" --trace=other "$programs/faults" strided
[[ $(<output) == ok ]]
expect 0 s_endpgm "${run[@]}" --trace "$programs/faults" strided

# The program's own code and a module's, whole and damaged.
objcopy --only-section=.hip_fatbin -O binary "$programs/faults" bundle
expect 0 ok "${run[@]}" "$programs/faults" load bundle
head -c 5000 bundle >short
expect 1 "it is cut short" "${run[@]}" "$programs/faults" load short
expect 1 "neither an offload bundle nor an ELF file" "${run[@]}" "$programs/faults" load "$source"
printf 'CCOB\3\0\1\0\0\0\0\0\0\0\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\0\0\0' >huge
expect 1 "it claims 1099511627776 bytes, and may have at most" "${run[@]}" "$programs/faults" load huge
LC_ALL=C sed 's/amdhsa\.kernels/amdhsa.damaged/g' "$programs/faults" >"damaged program"
chmod +x "damaged program"
expect 125 "its metadata cannot be read" "${run[@]}" "./damaged program" spread
LC_ALL=C sed "s/amdhsa--gfx${arch:3:2}/amdhsa--gfx77/g" "$programs/faults" >other
chmod +x other
expect 1 "it has no code for $arch, but for:" "${run[@]}" ./other spread

expect 7 "" "${run[@]}" sh -c 'exit 7'
expect 127 "cannot run ./absent" "${run[@]}" ./absent
expect 125 "cannot emulate gfx908" "$1" --arch=gfx908 true
expect 125 "--arch is missing" "$1" true
expect 125 "name the program" "${run[@]}"
expect 125 "with whole numbers" "${run[@]}" --trace=a,b true
