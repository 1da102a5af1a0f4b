# Stands in for ROCm's package of this name.

set(HIP_PLATFORM amd)
set(HIP_COMPILER clang)
set(HIP_RUNTIME rocclr)
foreach(ambi_name hip HIP)
  set(${ambi_name}_VERSION @VERSION@.0)
  set(${ambi_name}_INCLUDE_DIR [[@ROOT@/include]])
  set(${ambi_name}_INCLUDE_DIRS [[@ROOT@/include]])
  set(${ambi_name}_LIBRARIES hip::host hip::device)
  set(${ambi_name}_BIN_INSTALL_DIR [[@ROOT@/bin]])
  set(${ambi_name}_LIB_INSTALL_DIR [[@ROOT@/lib]])
  set(${ambi_name}_HIPCC_EXECUTABLE [[@ROOT@/bin/hipcc]])
endforeach()
unset(ambi_name)

if(NOT TARGET hip::host)
  add_library(hip::amdhip64 INTERFACE IMPORTED)
  set_target_properties(hip::amdhip64 PROPERTIES INTERFACE_INCLUDE_DIRECTORIES [[@ROOT@/include]]
    INTERFACE_LINK_LIBRARIES [[@ROOT@/lib/libamdhip64.so]] INTERFACE_LINK_OPTIONS [[@LINK_OPTION_LIST@]])

  add_library(hip::host INTERFACE IMPORTED)
  set_target_properties(hip::host PROPERTIES INTERFACE_LINK_LIBRARIES hip::amdhip64
    INTERFACE_COMPILE_DEFINITIONS @HIP_PLATFORM@=1)

  # As with ROCm, the C++ compiler of a target that links this must be hipcc.
  add_library(hip::device INTERFACE IMPORTED)
  set(ambi_options "SHELL:-x hip")
  foreach(ambi_arch IN LISTS GPU_TARGETS AMDGPU_TARGETS)
    list(APPEND ambi_options --offload-arch=${ambi_arch})
  endforeach()
  set_target_properties(hip::device PROPERTIES INTERFACE_LINK_LIBRARIES hip::host
    INTERFACE_COMPILE_OPTIONS "$<$<COMPILE_LANGUAGE:CXX>:${ambi_options}>")
  unset(ambi_options)
endif()
