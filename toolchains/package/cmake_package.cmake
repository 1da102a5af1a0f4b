# Installs what find_package(ambi) reads.

string(TOUPPER ${ambi_backend} language)
string(REGEX MATCH "^[^;]+" sdk_folder "${ambi_sdk_includes}")
set(toolchain_defaults "")
foreach(name CMAKE_${language}_COMPILER CMAKE_CUDA_HOST_COMPILER CMAKE_HIP_COMPILER_ROCM_ROOT CMAKE_HIP_FLAGS ROCM_PATH)
  if(${name})
    string(APPEND toolchain_defaults "      set(${name} [[${${name}}]] CACHE STRING \"\")\n")
  endif()
endforeach()

include(CMakePackageConfigHelpers)
# Source written for an earlier minor version still builds; only the binary interface changes.
write_basic_package_version_file(package/ambi-version.cmake COMPATIBILITY SameMajorVersion)
foreach(name ambi-config ambi-config-version)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.cmake.in" package/${name}.cmake @ONLY)
endforeach()

set(folder "${ambi_libraries_folder}/cmake/ambi")
install(EXPORT ambi-targets NAMESPACE ambi:: DESTINATION "${folder}")
if(TARGET ambi_mpi)
  install(EXPORT ambi-mpi NAMESPACE ambi:: DESTINATION "${folder}")
endif()
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" toolchains/cmake/ DESTINATION "${folder}")
foreach(file language.cmake hipcc.cmake architectures.def)
  install(FILES backend/${ambi_backend}/${file} DESTINATION "${folder}" OPTIONAL)
endforeach()
