file(GLOB sources CONFIGURE_DEPENDS *.c ../front/*.c)
add_library(quiver_sdl_objects OBJECT ${sources})
quiver_compile(quiver_sdl_objects)
target_link_libraries(quiver_sdl_objects PRIVATE quiver_sdl_needs)

quiver_library(sdl quiver-sdl OBJECTS quiver_sdl_objects quiver_platform
  PINNED quiver_sdl_needs NEEDS ${QUIVER_SDL_FLAGS})
target_link_libraries(quiver_sdl_shared PUBLIC quiver_quiver_shared)
target_link_libraries(quiver_sdl_static PUBLIC quiver_quiver_static)
# It finds the core beside itself, wherever the two are moved.
set_target_properties(quiver_sdl_shared PROPERTIES INSTALL_RPATH $ORIGIN)
if(WIN32)
  target_link_libraries(quiver_sdl_shared PRIVATE bcrypt)
endif()
