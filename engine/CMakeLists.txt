find_package(PkgConfig REQUIRED)
pkg_search_module(LUA REQUIRED IMPORTED_TARGET lua5.4 lua-5.4 lua54 lua>=5.4)
pkg_check_modules(FREETYPE REQUIRED IMPORTED_TARGET freetype2)
find_path(QUIVER_STB_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
find_path(QUIVER_XXHASH_DIR xxhash.h REQUIRED)
find_file(QUIVER_FONT NanumGothic.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/nanum nanum naver-nanum TTF)
find_file(QUIVER_FALLBACK_FONT DejaVuSans.ttf REQUIRED
  PATHS /usr/share/fonts /usr/local/share/fonts
  PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)

file(GLOB sources CONFIGURE_DEPENDS base/*.c sim/*.c asset/*.c render/*.c script/*.c script/motion/*.c runtime/*.c)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_wide\\.c$")
list(FILTER sources EXCLUDE REGEX "_wide\\.c$")

add_library(quiver_objects OBJECT ${sources})
quiver_compile(quiver_objects)
target_include_directories(quiver_objects SYSTEM PRIVATE ${QUIVER_STB_DIR} ${QUIVER_XXHASH_DIR})
target_link_libraries(quiver_objects PRIVATE PkgConfig::LUA PkgConfig::FREETYPE)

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

set(objects $<TARGET_OBJECTS:quiver_objects>)
if(kernels)
  quiver_compile_kernels(objects ${kernels})
endif()

add_library(quiver_static STATIC ${objects})
quiver_compile(quiver_static)
set_target_properties(quiver_static PROPERTIES OUTPUT_NAME quiver)
target_include_directories(quiver_static PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(quiver_static PRIVATE PkgConfig::LUA PkgConfig::FREETYPE m)
add_library(quiver::quiver ALIAS quiver_static)

if(QUIVER_SDL)
  add_subdirectory(sdl)
  add_subdirectory(player)
endif()
