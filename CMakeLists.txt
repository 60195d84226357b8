cmake_minimum_required(VERSION 3.20)
project(quiver VERSION 0.1.0 DESCRIPTION "A Lua-scriptable 2D game engine" LANGUAGES C)

if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR)
  set(QUIVER_TOP_LEVEL ON)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
else()
  set(QUIVER_TOP_LEVEL OFF)
  # A host's include_directories() may hold the headers of another Lua.
  set_directory_properties(PROPERTIES INCLUDE_DIRECTORIES "")
endif()

option(QUIVER_SDL "Build the SDL front end and the quiver command" ON)
option(QUIVER_TESTS "Build the tests" ${QUIVER_TOP_LEVEL})
option(QUIVER_INSTALL "Add the install rules" ${QUIVER_TOP_LEVEL})
option(QUIVER_PINNED "Compile every library in, from its pinned source, as for shipping" OFF)
option(QUIVER_AVX512 "On x86-64, build the kernels for AVX-512 too" ON)
option(QUIVER_WERROR "Make warnings errors, as CI does" OFF)
if(EMSCRIPTEN)
  set(QUIVER_SDL OFF) # the web has a front end of its own
endif()
set(QUIVER_PLAYERS ${PROJECT_BINARY_DIR}/players CACHE PATH "The runners for quiver pack, to install")
set(QUIVER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(engine/cmake/Compile.cmake)
include(engine/cmake/Embed.cmake)
include(engine/cmake/Library.cmake)
include(engine/cmake/Sources.cmake)
include(engine/cmake/Manifest.cmake)

if(QUIVER_TOP_LEVEL OR QUIVER_INSTALL)
  add_subdirectory(engine)
else()
  add_subdirectory(engine EXCLUDE_FROM_ALL) # a host builds only what it links
endif()

if(QUIVER_INSTALL)
  include(engine/cmake/Install.cmake)
  if(QUIVER_TOP_LEVEL)
    include(engine/cmake/Package.cmake)
  endif()
endif()

if(WIN32 AND QUIVER_PINNED AND QUIVER_SDL)
  include(engine/cmake/WindowsZip.cmake)
endif()

if(QUIVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
