# The targets compile everywhere, so that they cannot rot; `./dev fuzz` links them with libFuzzer.
file(GLOB paths CONFIGURE_DEPENDS fuzz_*.c)
foreach(path ${paths})
  get_filename_component(target ${path} NAME_WE)
  if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
    add_executable(${target} ${path})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  else()
    add_library(${target} OBJECT ${path})
  endif()
  quiver_compile(${target} SYSTEM_CALLS)
  target_compile_definitions(${target} PRIVATE QUIVER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PRIVATE quiver_internal)
endforeach()

# These read no input, and are slow to compile with the fuzzer's counters. They stay sanitized.
if(CMAKE_C_FLAGS MATCHES "fuzzer-no-link")
  file(GLOB kernels ${PROJECT_SOURCE_DIR}/engine/render/*_wide.c)
  set_source_files_properties(${kernels} DIRECTORY ${PROJECT_SOURCE_DIR}/engine
    PROPERTIES COMPILE_OPTIONS -fno-sanitize=fuzzer-no-link)
endif()
