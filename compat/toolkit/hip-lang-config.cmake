# What CMake's HIP language links to each target.

if(NOT TARGET hip-lang::device)
  add_library(hip-lang::device INTERFACE IMPORTED)
  set_target_properties(hip-lang::device PROPERTIES
    INTERFACE_LINK_LIBRARIES [[@ROOT@/lib/libamdhip64.so]] INTERFACE_LINK_OPTIONS [[@LINK_OPTION_LIST@]])
endif()
set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)
