# The libraries beneath Quiver, from the system or from their pinned sources. Either way it gives
# the targets quiver_core_needs and quiver_sdl_needs, and for each, in QUIVER_CORE_FLAGS and
# QUIVER_SDL_FLAGS, what a program must link from the system.
add_library(quiver_core_needs INTERFACE)
add_library(quiver_sdl_needs INTERFACE)

# Debian 12 has no package of these, or one that is years old. No tick waits for the two compiled here.
quiver_source(miniaudio QUIVER_MINIAUDIO_DIR)
quiver_source(libunibreak libunibreak)
quiver_source(yyjson yyjson)
set(files linebreak linebreakdata linebreakdef eastasianwidthdef unibreakdef)
list(TRANSFORM files REPLACE ".+" "${libunibreak}/src/\\0.c")
add_library(quiver_libraries OBJECT ${files} ${yyjson}/src/yyjson.c)
quiver_compile(quiver_libraries)
target_compile_options(quiver_libraries PRIVATE -w -Os)
target_compile_definitions(quiver_libraries PRIVATE yyjson_api= yyjson_inline=inline
  YYJSON_DISABLE_UTILS YYJSON_DISABLE_FAST_FP_CONV YYJSON_DISABLE_NON_STANDARD)

if(QUIVER_PINNED)
  add_subdirectory(pinned)
else()
  find_package(PkgConfig REQUIRED)
  # These names share a cache with any project that holds Quiver, hence the prefix.
  pkg_check_modules(QUIVER_CORE REQUIRED IMPORTED_TARGET
    freetype2 harfbuzz>=2.6 expat libzip>=1.7 zlib libzstd vorbisfile ogg speexdsp)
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
  ${QUIVER_STB_DIR} ${QUIVER_XXHASH_DIR} ${QUIVER_MINIAUDIO_DIR} ${libunibreak}/src ${yyjson}/src)
target_include_directories(quiver_sdl_needs SYSTEM INTERFACE ${QUIVER_STB_DIR})
