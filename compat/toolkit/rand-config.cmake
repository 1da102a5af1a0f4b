# Stands in for ROCm's package hiprand, where there is none.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
if(NOT TARGET hip::hiprand)
  add_library(hip::hiprand INTERFACE IMPORTED)
  set_target_properties(hip::hiprand PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
