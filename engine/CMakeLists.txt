find_package(PkgConfig REQUIRED)
# These names share a cache with any project that holds Quiver, which may have a LUA of its own.
pkg_search_module(QUIVER_LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_check_modules(QUIVER_CORE REQUIRED IMPORTED_TARGET freetype2 libzip>=1.7)
list(GET QUIVER_LUA_LIBRARIES 0 lua_name)
find_library(QUIVER_STATIC_LUA lib${lua_name}.a HINTS ${QUIVER_LUA_LIBDIR})
find_path(QUIVER_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(QUIVER_XXHASH_DIR xxhash.h REQUIRED)
find_file(QUIVER_FONT NanumGothic.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/nanum nanum naver-nanum TTF)
find_file(QUIVER_FALLBACK_FONT DejaVuSans.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  base/*.c sim/*.c asset/*.c render/*.c script/*.c runtime/*.c)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_wide\\.c$")
list(FILTER sources EXCLUDE REGEX "_wide\\.c$")

add_library(quiver_objects OBJECT ${sources})
quiver_compile(quiver_objects)
target_include_directories(quiver_objects SYSTEM PRIVATE ${QUIVER_STB_DIR} ${QUIVER_XXHASH_DIR})
target_link_libraries(quiver_objects PRIVATE PkgConfig::QUIVER_LUA PkgConfig::QUIVER_CORE)

file(GLOB prelude CONFIGURE_DEPENDS script/prelude/*.lua)
quiver_embed(quiver_objects prelude_files ${CMAKE_CURRENT_SOURCE_DIR}/script/prelude ${prelude})
file(GLOB_RECURSE stock CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/assets/*.png ${PROJECT_SOURCE_DIR}/assets/*.wav
  ${PROJECT_SOURCE_DIR}/assets/*.ogg)
quiver_embed(quiver_objects stock_files ${PROJECT_SOURCE_DIR}/assets ${stock})
get_filename_component(font_folder ${QUIVER_FONT} DIRECTORY)
quiver_embed(quiver_objects font_files ${font_folder} ${QUIVER_FONT})
get_filename_component(font_folder ${QUIVER_FALLBACK_FONT} DIRECTORY)
quiver_embed(quiver_objects fallback_font_files ${font_folder} ${QUIVER_FALLBACK_FONT})

set(parts quiver_objects)
quiver_compile_kernels(parts ${kernels})

# For tests only: a plain archive, whose internal names can be linked. It needs no objcopy.
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_library(quiver_internal STATIC EXCLUDE_FROM_ALL ${objects})
quiver_compile(quiver_internal)
target_link_libraries(quiver_internal PUBLIC PkgConfig::QUIVER_LUA PkgConfig::QUIVER_CORE m)

# A Lua inside the library is faster to call, and no host's Lua can stand in for it.
if(QUIVER_STATIC_LUA)
  add_library(quiver_lua_streams OBJECT link/lua_streams.c)
  quiver_compile(quiver_lua_streams)
  quiver_private_lua(lua ${QUIVER_STATIC_LUA})
  quiver_library(quiver quiver OBJECTS ${parts} quiver_lua_streams BUNDLE ${lua}
    NEEDS ${QUIVER_CORE_LDFLAGS} -lm)
else()
  message(WARNING "There is no lib${lua_name}.a, so Quiver uses the shared Lua: it is slower, and "
    "a host cannot have another Lua of its own. Set QUIVER_STATIC_LUA to Lua 5.4's archive.")
  quiver_library(quiver quiver OBJECTS ${parts}
    NEEDS ${QUIVER_LUA_LDFLAGS} ${QUIVER_CORE_LDFLAGS} -lm)
endif()

if(QUIVER_SDL)
  add_subdirectory(sdl)
  add_subdirectory(player)
endif()
