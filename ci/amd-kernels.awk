# Lists the matmul kernels of one object, from its relocations and strings, as "FILE VARIANT PATH SYMBOL". An ambiKernel
# starts with a pointer to its label, "ambiGemm VARIANT", and the next pointer has the symbol of the device's kernel.
# A variant has its aligned kernels last: half of them where it has both paths, as those with 8 do.

function from_hex(digits,    i, value) {
    for (i = 1; i <= length(digits); i++) value = 16 * value + index("0123456789abcdef", substr(digits, i, 1)) - 1
    return value + 0
}

/^Relocation section/ { table = $3 }
$3 ~ /^R_.*_(ABS)?64$/ {
    pointers++
    place[pointers] = table ":" from_hex($1)
    place_before[pointers] = table ":" from_hex($1) - 8
    symbol[pointers] = $5
    points_to[place[pointers]] = $5 ~ /^\.(L|rodata\.str)/ ? from_hex($4) + from_hex($7) : -1
}

/^\[ *[0-9a-f]+\] ambiGemm [a-z0-9_]+$/ {
    split($0, parts, /[][ ]+/)
    variant_at[from_hex(parts[2])] = $NF
}

END {
    forms_with_both_paths = 8
    for (i = 1; i <= pointers; i++) {
        if (!(place_before[i] in points_to) || !(points_to[place_before[i]] in variant_at) || symbol[i] !~ /^_Z/) continue
        variant = variant_at[points_to[place_before[i]]]
        kernel[variant, ++kernels[variant]] = symbol[i]
    }
    for (variant in kernels) {
        unaligned = kernels[variant] == forms_with_both_paths ? kernels[variant] / 2 : 0
        for (i = 1; i <= kernels[variant]; i++) print file, variant, (i <= unaligned ? "any" : "aligned"), kernel[variant, i]
    }
}
