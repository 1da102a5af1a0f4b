# The vendors' names in terms of ambi. The core and each module keep their headers under the same few roots. Here the
# roots are overlaid, by symbolic links, into the four folders that ambicc searches and that a prefix holds:
#
#   cuda/, hip/          ->  cuda/, hip/   the vendors' header names
#   common/              ->  common/       what both dialects share, as <ambi/dialect/...>
#   on/BACKEND/ambi/     ->  common/ambi/  what they need from this back end, as <ambi/on/...>
#   on/BACKEND/wrappers/ ->  wrappers/     what stands in front of the headers of this back end's own SDK
#
# It sets ambi_overlay, and ambicc's ambi_dialect_options, ambi_cuda_options, ambi_hip_options,
# ambi_module_targets and ambi_module_link_items.

set(ambi_overlay "${PROJECT_BINARY_DIR}/include/ambi/dialects")
file(REMOVE_RECURSE "${ambi_overlay}")

function(overlay root destination)
  file(GLOB_RECURSE headers RELATIVE "${root}" CONFIGURE_DEPENDS "${root}/*")
  foreach(header IN LISTS headers)
    cmake_path(GET header PARENT_PATH folder)
    file(MAKE_DIRECTORY "${ambi_overlay}/${destination}/${folder}")
    file(CREATE_LINK "${root}/${header}" "${ambi_overlay}/${destination}/${header}" SYMBOLIC)
  endforeach()
  if(headers AND AMBI_INSTALL AND AMBI_BUILD_TOOLS)
    install(DIRECTORY "${root}/" DESTINATION "${ambi_dialects_folder}/${destination}")
  endif()
endfunction()

function(overlay_part part on_backend)
  foreach(root cuda hip common)
    overlay("${part}/${root}" ${root})
  endforeach()
  overlay("${on_backend}/ambi" common/ambi)
  overlay("${on_backend}/wrappers" wrappers)
endfunction()

set(ambi_dialect_options -I "${ambi_overlay}/common")
set(ambi_module_targets "")
set(ambi_module_link_items "")

overlay_part("${CMAKE_CURRENT_SOURCE_DIR}/core" "${CMAKE_CURRENT_SOURCE_DIR}/on/${ambi_backend}")
include(on/${ambi_backend}/options.cmake)

file(GLOB modules CONFIGURE_DEPENDS modules/*)
foreach(module IN LISTS modules)
  overlay_part("${module}" "${module}/on/${ambi_backend}")
  include("${module}/module.cmake" OPTIONAL)
endforeach()

return(PROPAGATE ambi_overlay ambi_dialect_options ambi_cuda_options ambi_hip_options ambi_module_targets
  ambi_module_link_items ambi_debian_depends)
