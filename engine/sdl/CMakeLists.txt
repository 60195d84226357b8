pkg_check_modules(SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_mixer>=2.0.2)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(quiver_sdl STATIC ${sources})
quiver_compile(quiver_sdl)
target_include_directories(quiver_sdl SYSTEM PRIVATE ${QUIVER_STB_DIR})
target_link_libraries(quiver_sdl PUBLIC quiver::quiver PRIVATE PkgConfig::SDL2 m)
add_library(quiver::sdl ALIAS quiver_sdl)
