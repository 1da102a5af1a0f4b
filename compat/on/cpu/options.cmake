# The CPU has neither vendor's headers, so both dialects see both of ambi's.
set(ambi_cuda_options -I "${ambi_overlay}/cuda" -I "${ambi_overlay}/hip")
set(ambi_hip_options ${ambi_cuda_options})
