file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(quiver ${sources})
quiver_compile(quiver)
set_target_properties(quiver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(quiver PRIVATE quiver::sdl quiver::quiver m pthread)

set(bundled ${PROJECT_SOURCE_DIR}/scripts/dodge)
file(GLOB_RECURSE bundled_files CONFIGURE_DEPENDS
  ${bundled}/*.lua ${bundled}/*.png ${bundled}/*.wav ${bundled}/*.ogg)
quiver_embed(quiver bundled_files ${bundled} ${bundled_files})

# Calls into Lua are hot, and a static Lua is reached directly. It comes first on the link line,
# which leaves the shared one unused.
list(GET LUA_LIBRARIES 0 lua_name)
find_library(QUIVER_STATIC_LUA lib${lua_name}.a HINTS ${LUA_LIBDIR})
if(QUIVER_STATIC_LUA)
  target_link_libraries(quiver PRIVATE ${QUIVER_STATIC_LUA} m ${CMAKE_DL_LIBS})
endif()
