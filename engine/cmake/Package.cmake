# `cpack` in the build folder makes one .deb of all that Install.cmake installs.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "Quiver maintainers" CACHE STRING "The Maintainer field of the .deb")
set(CPACK_PACKAGE_DESCRIPTION
  "Quiver runs dodge, bullet-hell and survivors games that are written in Lua.
Object pools, motion, swept collision and drawing run in vectorised C.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
if(QUIVER_SDL)
  # SDL opens these at run time, so dpkg-shlibdeps cannot see them.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libsdl2-dev, ")
endif()
# For static linking.
string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS
  "libfreetype-dev, libharfbuzz-dev, libexpat1-dev, libzip-dev, libzstd-dev, libvorbis-dev, "
  "libspeexdsp-dev, zlib1g-dev")

set(CPACK_SOURCE_GENERATOR "")
include(CPack)
