# cpack makes a .deb and a tarball. Each back end has its own name and folder, so that they install side by side.

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_NAME ambi-${ambi_backend})
set(CPACK_PACKAGE_DESCRIPTION "Headers, libraries and programs for the ${ambi_backend} back end (${ambi_toolkit}).")
set(CPACK_PACKAGE_CONTACT "The ambi project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_FILE_NAME ${CPACK_PACKAGE_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_PROJECT_CONFIG_FILE "${CMAKE_CURRENT_LIST_DIR}/cpack_prefix.cmake")

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
list(APPEND ambi_debian_depends g++)
list(JOIN ambi_debian_depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
if(TARGET ambi_mpi)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libopenmpi-dev)
endif()
include(CPack)
