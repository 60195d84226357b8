# A host that pulls Quiver from REPOSITORY, after finding a LuaJIT of its own under the usual name.
cmake_minimum_required(VERSION 3.20)
project(host C)
enable_testing()

find_package(PkgConfig REQUIRED)
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET luajit)
include_directories(${LUA_INCLUDE_DIRS})

include(FetchContent)
FetchContent_Declare(quiver GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
set(QUIVER_SDL OFF)
FetchContent_MakeAvailable(quiver)

add_executable(host ../play.c)
target_compile_definitions(host PRIVATE WITH_LUA)
target_link_libraries(host PRIVATE PkgConfig::LUA quiver::quiver)
install(TARGETS host)
