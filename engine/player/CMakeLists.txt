file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(quiver ${sources})
quiver_compile(quiver)
set_target_properties(quiver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(quiver PRIVATE quiver::sdl_static quiver::quiver_static m pthread)

set(bundled ${PROJECT_SOURCE_DIR}/scripts/dodge)
file(GLOB_RECURSE bundled_files CONFIGURE_DEPENDS
  ${bundled}/*.lua ${bundled}/*.png ${bundled}/*.wav ${bundled}/*.ogg)
quiver_embed(quiver bundled_files ${bundled} ${bundled_files})
