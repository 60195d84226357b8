# The libraries beneath Quiver, from the system or from their pinned sources. Either way it gives
# the targets quiver_core_needs and quiver_sdl_needs, and for each, in QUIVER_CORE_FLAGS and
# QUIVER_SDL_FLAGS, what a program must link from the system.
add_library(quiver_core_needs INTERFACE)
add_library(quiver_sdl_needs INTERFACE)

quiver_source(miniaudio QUIVER_MINIAUDIO_DIR) # Debian 12 has no package of it

if(QUIVER_PINNED)
  add_subdirectory(pinned)
else()
  find_package(PkgConfig REQUIRED)
  # These names share a cache with any project that holds Quiver, hence the prefix.
  pkg_check_modules(QUIVER_CORE REQUIRED IMPORTED_TARGET
    freetype2 libzip>=1.7 zlib vorbisfile ogg speexdsp)
  set(QUIVER_CORE_FLAGS ${QUIVER_CORE_LDFLAGS} -lm -lpthread)
  target_link_libraries(quiver_core_needs INTERFACE PkgConfig::QUIVER_CORE m pthread)
  find_path(QUIVER_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
  find_path(QUIVER_XXHASH_DIR xxhash.h REQUIRED)
  if(QUIVER_SDL)
    pkg_check_modules(QUIVER_SDL2 REQUIRED IMPORTED_TARGET sdl2>=2.0.18)
    set(QUIVER_SDL_FLAGS ${QUIVER_SDL2_LDFLAGS} -lm -lpthread)
    target_link_libraries(quiver_sdl_needs INTERFACE PkgConfig::QUIVER_SDL2)
  endif()
endif()

target_include_directories(quiver_core_needs SYSTEM INTERFACE
  ${QUIVER_STB_DIR} ${QUIVER_XXHASH_DIR} ${QUIVER_MINIAUDIO_DIR})
target_include_directories(quiver_sdl_needs SYSTEM INTERFACE ${QUIVER_STB_DIR})
