# Where a prefix keeps each kind of file, and the options that a build without CMake needs to compile against it.

include(GNUInstallDirs)
set(ambi_headers_folder "${CMAKE_INSTALL_INCLUDEDIR}")
set(ambi_dialects_folder "${CMAKE_INSTALL_INCLUDEDIR}/ambi/dialects") # where only ambicc looks
set(ambi_libraries_folder "${CMAKE_INSTALL_LIBDIR}")
cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY "${CMAKE_INSTALL_FULL_BINDIR}"
  OUTPUT_VARIABLE ambi_prefix_from_programs)

# Appends the runtime's definitions and the SDK's include folders to a list of options.
function(ambi_add_sdk_options list)
  get_target_property(added ambi_runtime INTERFACE_COMPILE_DEFINITIONS)
  list(TRANSFORM added PREPEND -D)
  foreach(folder IN LISTS ambi_sdk_includes)
    if(NOT folder STREQUAL "/usr/include")
      list(APPEND added -isystem "${folder}")
    endif()
  endforeach()
  set(${list} ${${list}} ${added} PARENT_SCOPE)
endfunction()
