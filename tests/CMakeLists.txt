# Tests are found by name: test_*.c in unit and sdl, test_*.lua in lua, test_*.py in e2e and install.
find_package(PkgConfig REQUIRED)
add_subdirectory(fuzz)
add_subdirectory(portable)
if(TARGET quiver)
  add_subdirectory(bench)
endif()

pkg_check_modules(CMOCKA IMPORTED_TARGET cmocka)
find_package(Python3 COMPONENTS Interpreter)
if(NOT CMOCKA_FOUND OR NOT Python3_FOUND)
  message(STATUS "The tests need cmocka and Python 3, so they are left out")
  return()
endif()

# Sets `paths` to the test files of a folder.
macro(find_tests folder extension)
  file(GLOB paths CONFIGURE_DEPENDS ${folder}/test_*.${extension})
endmacro()

# Sets `name` to "pool" for ".../test_pool.c".
macro(name_test path)
  get_filename_component(name ${path} NAME_WE)
  string(REGEX REPLACE "^test_" "" name ${name})
endmacro()

find_tests(unit c)
foreach(path ${paths})
  name_test(${path})
  add_executable(test_${name} ${path})
  quiver_compile(test_${name} SYSTEM_CALLS)
  target_compile_definitions(test_${name} PRIVATE QUIVER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(test_${name} PRIVATE quiver_internal PkgConfig::CMOCKA)
  # The test of a front-end module is named after it and compiles it in, so it needs no SDL.
  file(GLOB module ../engine/front/${name}.c ../engine/sdl/${name}.c ../engine/player/${name}.c)
  target_sources(test_${name} PRIVATE ${module})
  add_test(NAME unit/${name} COMMAND test_${name})
  set_tests_properties(unit/${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT XDG_DATA_HOME=${CMAKE_CURRENT_BINARY_DIR}/data/unit-${name})
endforeach()

add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples ${PROJECT_BINARY_DIR}/examples)
foreach(example smallest look_ahead minigame)
  if(TARGET ${example})
    quiver_compile(${example} SYSTEM_CALLS)
  endif()
endforeach()

set_tests_properties(unit/out_of_memory PROPERTIES TIMEOUT 900) # thousands of whole games
foreach(name malloc calloc realloc free mprotect lua_newstate
    arena_alloc arena_alloc_zeroed arena_resize arena_resize_aligned)
  target_link_options(test_out_of_memory PRIVATE LINKER:--wrap=${name}) # see unit/scarce_memory.h
endforeach()

if(NOT TARGET quiver)
  return()
endif()

pkg_check_modules(SDL2_TESTED REQUIRED IMPORTED_TARGET sdl2)
find_tests(sdl c)
foreach(path ${paths})
  name_test(${path})
  add_executable(test_${name} ${path})
  quiver_compile(test_${name} SYSTEM_CALLS)
  target_link_libraries(test_${name} PRIVATE
    quiver_sdl_objects quiver_internal PkgConfig::SDL2_TESTED PkgConfig::CMOCKA)
  add_test(NAME sdl/${name} COMMAND test_${name})
  set_tests_properties(sdl/${name} PROPERTIES TIMEOUT 300)
endforeach()

find_tests(lua lua)
foreach(path ${paths})
  name_test(${path})
  add_test(NAME lua/${name} COMMAND ${CMAKE_COMMAND} -DQUIVER=$<TARGET_FILE:quiver> -DFILE=${path}
    -DDATA=${CMAKE_CURRENT_BINARY_DIR}/data/lua-${name}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/RunLuaTest.cmake)
  set_tests_properties(lua/${name} PROPERTIES TIMEOUT 300)
endforeach()

find_tests(e2e py)
foreach(path ${paths})
  name_test(${path})
  add_test(NAME e2e/${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/e2e)
  set_tests_properties(e2e/${name} PROPERTIES TIMEOUT 600 ENVIRONMENT QUIVER=$<TARGET_FILE:quiver>)
endforeach()

# A sanitized library cannot be linked into the ordinary hosts that these build.
if(QUIVER_INSTALL AND NOT QUIVER_SANITIZE)
  find_tests(install py)
  foreach(path ${paths})
    name_test(${path})
    add_test(NAME install/${name} COMMAND Python3::Interpreter -B -m unittest -v test_${name}
      WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/install)
    set_tests_properties(install/${name} PROPERTIES TIMEOUT 900
      ENVIRONMENT "QUIVER_BUILD=${PROJECT_BINARY_DIR};CC=${CMAKE_C_COMPILER}")
  endforeach()
  # These write the build folder's install manifest.
  set_tests_properties(install/tree install/deb install/release PROPERTIES RESOURCE_LOCK manifest)
endif()
