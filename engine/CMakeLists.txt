include(cmake/Dependencies.cmake)
include(cmake/Fonts.cmake)

add_subdirectory(lua)
add_subdirectory(platform)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS
  base/*.c lua/*.c sim/*.c asset/*.c audio/*.c render/*.c services/*.c script/*.c runtime/*.c)
set(kernels ${sources})
list(FILTER kernels INCLUDE REGEX "_wide\\.c$")
list(FILTER sources EXCLUDE REGEX "_wide\\.c$")

add_library(quiver_objects OBJECT ${sources})
quiver_compile(quiver_objects)
target_link_libraries(quiver_objects PRIVATE quiver_lua quiver_core_needs)

set(lua_folder ${CMAKE_CURRENT_SOURCE_DIR}/script)
file(GLOB_RECURSE lua_files CONFIGURE_DEPENDS script/prelude/*.lua script/quiver/*.lua
  script/map/*.lua)
list(FILTER lua_files EXCLUDE REGEX "\\.d\\.lua$")
file(GLOB tools CONFIGURE_DEPENDS script/reload/*.lua script/inspect/*.lua)
if(NOT EMSCRIPTEN) # A page neither reloads nor has a console.
  list(APPEND lua_files ${tools})
endif()
if(EMSCRIPTEN) # Every page has to fetch the engine, so it is made small.
  list(FILTER lua_files EXCLUDE REGEX "/quiver/test\\.lua$")
  quiver_strip_lua(lua_folder lua_files)
  set(seldom ${sources}) # little of a tick is spent in these
  list(FILTER seldom INCLUDE REGEX "/(asset|script/save|script/motion)/|/bind/(json|xml|map_)")
  set_source_files_properties(${seldom} PROPERTIES COMPILE_OPTIONS -Os)
endif()
quiver_embed(quiver_objects embedded_lua ${lua_folder} ${lua_files})
file(GLOB_RECURSE stock CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/assets/*.png ${PROJECT_SOURCE_DIR}/assets/*.wav
  ${PROJECT_SOURCE_DIR}/assets/*.ogg ${PROJECT_SOURCE_DIR}/assets/*.glsl
  ${PROJECT_SOURCE_DIR}/assets/*.ttf)
quiver_embed(quiver_objects stock_files ${PROJECT_SOURCE_DIR}/assets ${stock})
quiver_embed_fonts(quiver_objects)

set(parts quiver_objects quiver_platform quiver_lua quiver_libraries)
quiver_compile_kernels(parts ${kernels})

# For the tests and the web: a plain archive, whose internal names can be linked. It needs no objcopy.
quiver_objects_of(objects ${parts})
add_library(quiver_internal STATIC EXCLUDE_FROM_ALL ${objects})
quiver_compile(quiver_internal)
target_include_directories(quiver_internal SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/lua/src)
target_link_libraries(quiver_internal PUBLIC quiver_core_needs)

include(cmake/Licences.cmake)
if(EMSCRIPTEN)
  add_subdirectory(web)
  return()
endif()

quiver_library(quiver quiver OBJECTS ${parts} PINNED quiver_core_needs NEEDS ${QUIVER_CORE_FLAGS})
if(QUIVER_SDL)
  add_subdirectory(sdl)
  add_subdirectory(player)
endif()
