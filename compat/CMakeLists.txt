# The vendors' names in terms of ambi. For ambicc this sets ambi_overlay, ambi_dialect_options, ambi_cuda_options,
# ambi_hip_options, ambi_module_targets and ambi_module_link_items.

include(overlay.cmake)
include(modules.cmake)
include(on/${ambi_backend}/options.cmake)

set(ambi_dialect_options -I "${ambi_overlay}/common")
set(ambi_module_targets "")
set(ambi_module_link_items "")

ambi_overlay_part("${CMAKE_CURRENT_SOURCE_DIR}/core" "${CMAKE_CURRENT_SOURCE_DIR}/on/${ambi_backend}")
include(generated/modules.cmake)

return(PROPAGATE ambi_overlay ambi_dialect_options ambi_cuda_options ambi_hip_options ambi_module_targets
  ambi_module_link_items ambi_debian_depends)
