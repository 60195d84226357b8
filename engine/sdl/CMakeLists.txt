pkg_check_modules(QUIVER_SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_mixer>=2.0.2)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(quiver_sdl_objects OBJECT ${sources})
quiver_compile(quiver_sdl_objects)
target_include_directories(quiver_sdl_objects SYSTEM PRIVATE ${QUIVER_STB_DIR})
target_link_libraries(quiver_sdl_objects PRIVATE PkgConfig::QUIVER_SDL2)

quiver_library(sdl quiver-sdl OBJECTS quiver_sdl_objects quiver_platform
  NEEDS ${QUIVER_SDL2_LDFLAGS} -lm -lpthread)
target_link_libraries(quiver_sdl_shared PUBLIC quiver_quiver_shared)
target_link_libraries(quiver_sdl_static PUBLIC quiver_quiver_static)
# It finds the core beside itself, wherever the two are moved.
set_target_properties(quiver_sdl_shared PROPERTIES INSTALL_RPATH $ORIGIN)
