# The target quiver_windows_zip: Quiver for those who work on Windows, to unpack anywhere.
include(${CMAKE_CURRENT_LIST_DIR}/Manual.cmake)
quiver_manual(../include ../games)

set(name quiver-${PROJECT_VERSION}-windows)
set(tree ${PROJECT_BINARY_DIR}/${name})
set(copy COMMAND ${CMAKE_COMMAND} -E copy)
set(copy_folder COMMAND ${CMAKE_COMMAND} -E copy_directory)
add_custom_target(quiver_windows_zip
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${tree}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${tree}/lib
  ${copy} $<TARGET_FILE:quiver> ${QUIVER_NOTICES} ${tree}
  ${copy} $<TARGET_FILE:quiver_quiver_shared> $<TARGET_LINKER_FILE:quiver_quiver_shared>
    $<TARGET_FILE:quiver_sdl_shared> $<TARGET_LINKER_FILE:quiver_sdl_shared> ${tree}/lib
  ${copy_folder} ${QUIVER_PLAYERS}/linux ${tree}/players/linux
  ${copy_folder} ${QUIVER_PLAYERS}/web ${tree}/players/web
  ${copy_folder} ${PROJECT_SOURCE_DIR}/engine/include ${tree}/include
  ${copy_folder} ${PROJECT_SOURCE_DIR}/scripts ${tree}/games
  ${copy_folder} ${PROJECT_BINARY_DIR}/manual ${tree}/docs
  COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name}
  DEPENDS quiver quiver_quiver_shared quiver_sdl_shared)
