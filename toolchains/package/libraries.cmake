# Lists the public libraries in ambi_libraries. A shared one gets a version, and exports what symbols.txt lists.

set(symbols_file "${CMAKE_CURRENT_LIST_DIR}/symbols.txt")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${symbols_file}")

set(ambi_libraries "")
foreach(name runtime gemm algorithms mpi)
  if(NOT TARGET ambi_${name})
    continue()
  endif()
  list(APPEND ambi_libraries ${name})
  if(NOT BUILD_SHARED_LIBS)
    continue()
  endif()
  file(STRINGS "${symbols_file}" symbols REGEX "^${name} +[^ ]+( .*${ambi_backend}.*)?$")
  list(TRANSFORM symbols REPLACE "^[^ ]+ +([^ ]+).*$" "\\1")
  set(script "${PROJECT_BINARY_DIR}/exports/${name}.map")
  file(CONFIGURE OUTPUT "${script}" CONTENT "{ global: ${symbols}; local: *; };\n")
  target_link_options(ambi_${name} PRIVATE "LINKER:--version-script=${script}")
  # Until version 1, a minor release may change the interface.
  set_target_properties(ambi_${name} PROPERTIES LINK_DEPENDS "${script}" VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endforeach()
