# The core and each module keep their headers under the same few roots. The roots are overlaid, by symbolic links, into
# the four folders that ambicc searches and that a prefix holds:
#
#   cuda/, hip/          ->  cuda/, hip/   the vendors' header names
#   common/              ->  common/       what both dialects share, as <ambi/dialect/...>
#   on/BACKEND/ambi/     ->  common/ambi/  what they need from this back end, as <ambi/on/...>
#   on/BACKEND/wrappers/ ->  wrappers/     what stands in front of the headers of this back end's own SDK

set(ambi_overlay "${PROJECT_BINARY_DIR}/include/ambi/dialects")
file(REMOVE_RECURSE "${ambi_overlay}")

function(ambi_overlay_root root destination)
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

function(ambi_overlay_part part on_backend)
  foreach(root cuda hip common)
    ambi_overlay_root("${part}/${root}" ${root})
  endforeach()
  ambi_overlay_root("${on_backend}/ambi" common/ambi)
  ambi_overlay_root("${on_backend}/wrappers" wrappers)
endfunction()
