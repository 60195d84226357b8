# Three hosts. Against an installed Quiver:
#   cmake -B build -DCMAKE_PREFIX_PATH=PREFIX && cmake --build build && ctest --test-dir build
cmake_minimum_required(VERSION 3.20)
project(quiver_examples LANGUAGES C)

if(TARGET quiver::quiver) # as a part of Quiver's own build
  set(quiver_GAMES_DIR ${quiver_SOURCE_DIR}/scripts)
else()
  find_package(quiver REQUIRED)
endif()
set(DODGE ${quiver_GAMES_DIR}/dodge CACHE PATH "The game that the tests play")
enable_testing()

function(add_example name)
  add_executable(${name} ${name}.c)
  target_compile_features(${name} PRIVATE c_std_11)
  target_link_libraries(${name} PRIVATE quiver::quiver ${ARGN})
  add_test(NAME example/${name} COMMAND ${name} ${DODGE})
endfunction()

add_example(smallest)
add_example(look_ahead m)

find_package(PkgConfig REQUIRED)
pkg_check_modules(HOST_SDL IMPORTED_TARGET sdl2>=2.0.18)
if(HOST_SDL_FOUND)
  add_example(minigame PkgConfig::HOST_SDL)
  set_tests_properties(example/minigame PROPERTIES PASS_REGULAR_EXPRESSION "score [0-9]"
    ENVIRONMENT "SDL_VIDEODRIVER=dummy;SDL_RENDER_DRIVER=software;SDL_FRAMEBUFFER_ACCELERATION=0")
endif()
