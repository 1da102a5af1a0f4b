# Compiles kernels with hipcc, one custom command for each file.

function(ambi_backend_add_kernels target sources options wave_size)
  get_property(command GLOBAL PROPERTY AMBI_HIPCC_COMMAND)
  ambi_backend_arch_options(archs ${target})
  ambi_add_sources_by(${target} "${command}" "${sources}" "${archs};${options};-x;hip")
endfunction()
