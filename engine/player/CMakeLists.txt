file(GLOB sources CONFIGURE_DEPENDS *.c pack/*.c)
add_executable(quiver ${sources})
quiver_compile(quiver)
set_target_properties(quiver PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(quiver PRIVATE
  quiver_platform quiver_process quiver::sdl_static quiver::quiver_static m)
if(WIN32)
  enable_language(RC)
  target_sources(quiver PRIVATE windows/quiver.rc)
  target_link_options(quiver PRIVATE LINKER:--stack,8388608) # as on Linux
endif()

# The games that `quiver` plays and copies.
file(GLOB_RECURSE games CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/scripts/*)
list(FILTER games INCLUDE REGEX "\\.(lua|png|wav|ogg|tmx|tsx)$")
quiver_embed(quiver game_files ${PROJECT_SOURCE_DIR}/scripts ${games})

# What `quiver new` writes.
set(starter ${CMAKE_CURRENT_SOURCE_DIR}/starter)
quiver_embed(quiver starter_files ${starter} ${starter}/main.lua ${starter}/tests/player.lua)
quiver_embed(quiver copy_files ${starter}/from ${starter}/from/tests/title.lua)
quiver_embed(quiver editor_files ${starter} ${starter}/.luarc.json)
file(GLOB stubs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/script/types/*.lua)
quiver_embed(quiver stub_files ${PROJECT_SOURCE_DIR}/engine/script ${stubs})

quiver_embed(quiver notice_files ${PROJECT_BINARY_DIR} ${QUIVER_NOTICES})
