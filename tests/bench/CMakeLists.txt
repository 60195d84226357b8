pkg_check_modules(SDL2_BENCH REQUIRED IMPORTED_TARGET sdl2)
add_executable(bench_host host.c)
quiver_compile(bench_host SYSTEM_CALLS)
set_target_properties(bench_host PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# The player's libraries, so that calls into Lua cost what they do there.
get_target_property(player_libraries quiver LINK_LIBRARIES)
target_link_libraries(bench_host PRIVATE
  ${player_libraries} PkgConfig::SDL2_BENCH)
target_link_options(bench_host PRIVATE LINKER:--wrap=SDL_GL_GetProcAddress)

find_package(Python3 COMPONENTS Interpreter)
if(Python3_FOUND)
  add_test(NAME bench/workloads COMMAND Python3::Interpreter -B -m unittest -v test_workloads
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(bench/workloads PROPERTIES TIMEOUT 600
    ENVIRONMENT QUIVER_BENCH_HOST=$<TARGET_FILE:bench_host>)
endif()
