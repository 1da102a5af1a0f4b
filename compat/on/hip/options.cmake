# HIP source gets ambi's version of a header only where this HIP has none.
set(ambi_cuda_options -I "${ambi_overlay}/cuda")
set(ambi_hip_options -I "${ambi_overlay}/wrappers" -idirafter "${ambi_overlay}/hip")
