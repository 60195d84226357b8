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

set(bundled ${PROJECT_SOURCE_DIR}/scripts/dodge)
file(GLOB_RECURSE bundled_files CONFIGURE_DEPENDS
  ${bundled}/*.lua ${bundled}/*.png ${bundled}/*.wav ${bundled}/*.ogg ${bundled}/*.mp3
  ${bundled}/*.flac)
quiver_embed(quiver bundled_files ${bundled} ${bundled_files})

# What `quiver new` writes.
set(starter ${CMAKE_CURRENT_SOURCE_DIR}/starter)
quiver_embed(quiver starter_files ${starter} ${starter}/main.lua ${starter}/.luarc.json)
file(GLOB stubs CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/engine/script/types/*.lua)
quiver_embed(quiver stub_files ${PROJECT_SOURCE_DIR}/engine/script ${stubs})

quiver_embed(quiver notice_files ${PROJECT_BINARY_DIR} ${QUIVER_NOTICES})
