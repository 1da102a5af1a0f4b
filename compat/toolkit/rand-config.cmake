# Stands in for ROCm's packages whose targets start with hip::, which are hipfft and hiprand.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
if(NOT TARGET hip::${CMAKE_FIND_PACKAGE_NAME})
  add_library(hip::${CMAKE_FIND_PACKAGE_NAME} INTERFACE IMPORTED)
  set_target_properties(hip::${CMAKE_FIND_PACKAGE_NAME} PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
