# The version of the CCCL that is in this toolkit, which its header gives as MMMmmmppp.

file(STRINGS [[@ROOT@/include/cuda/std/__cccl/version.h]] line REGEX "^#define CCCL_VERSION ")
string(REGEX MATCH "[0-9]+" number "${line}")
math(EXPR major "${number} / 1000000")
math(EXPR minor "${number} / 1000 % 1000")
math(EXPR patch "${number} % 1000")
set(PACKAGE_VERSION ${major}.${minor}.${patch})
if(NOT PACKAGE_VERSION VERSION_LESS PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_COMPATIBLE TRUE)
endif()
if(PACKAGE_VERSION VERSION_EQUAL PACKAGE_FIND_VERSION)
  set(PACKAGE_VERSION_EXACT TRUE)
endif()
