# ambi::algorithms: sum, scan and transpose.
add_compile_definitions(AMBI_HAS_NO_VARIABLES) # so the CPU back end can still refuse a static of the host's
add_library(ambi_algorithms arrays.c)
add_library(ambi::algorithms ALIAS ambi_algorithms)
ambi_add_kernels(ambi_algorithms SOURCES scan.cu sum.cu transpose.cu OPTIONS ${ambi_own_kernel_options})
