# Stands in for ROCm's packages whose targets start with roc::, such as hipblas. Projects name rocblas beside that from habit.

include("${CMAKE_CURRENT_LIST_DIR}/../hip/hip-config.cmake")
if(NOT TARGET roc::${CMAKE_FIND_PACKAGE_NAME})
  add_library(roc::${CMAKE_FIND_PACKAGE_NAME} INTERFACE IMPORTED)
  set_target_properties(roc::${CMAKE_FIND_PACKAGE_NAME} PROPERTIES INTERFACE_LINK_LIBRARIES hip::host)
endif()
