# What `cmake --install` gives. No installed file names the prefix, so the tree can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR})
set(generated ${PROJECT_BINARY_DIR}/package)

# Installs FILE_NAME.pc for one of the libraries.
function(quiver_install_pkg_config name file_name description requires)
  get_target_property(system_flags quiver_${name}_static QUIVER_SYSTEM_FLAGS)
  list(JOIN system_flags " " system_flags)
  file(RELATIVE_PATH to_headers
    ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(${templates}/quiver.pc.in ${generated}/${file_name}.pc @ONLY)
  install(FILES ${generated}/${file_name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

set(libraries quiver_quiver_shared quiver_quiver_static)
set(programs "")
set(header_filter PATTERN sdl.h EXCLUDE)
quiver_install_pkg_config(quiver quiver "${PROJECT_DESCRIPTION}" "")
if(QUIVER_SDL)
  list(APPEND libraries quiver_sdl_shared quiver_sdl_static)
  set(programs quiver)
  set(header_filter "")
  quiver_install_pkg_config(sdl quiver-sdl "A window, renderer, input and sound for Quiver"
    "quiver = ${PROJECT_VERSION}")
  install(TARGETS quiver)
  # Those that `./dev players` has built by then. `quiver pack` looks there from bin.
  install(DIRECTORY ${QUIVER_PLAYERS}/ DESTINATION lib/quiver/players OPTIONAL)
  configure_file(docs/quiver.1.in ${generated}/quiver.1 @ONLY)
  install(FILES ${generated}/quiver.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
endif()
add_custom_target(quiver_installable DEPENDS ${libraries} ${programs})

install(TARGETS ${libraries} EXPORT quiver INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY engine/include/quiver DESTINATION ${CMAKE_INSTALL_INCLUDEDIR} ${header_filter})

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/quiver)
install(EXPORT quiver NAMESPACE quiver:: FILE quiver-targets.cmake DESTINATION ${package_folder})
write_basic_package_version_file(${generated}/quiver-config-version.cmake
  COMPATIBILITY SameMajorVersion)
file(RELATIVE_PATH to_data ${CMAKE_INSTALL_FULL_LIBDIR}/cmake/quiver ${CMAKE_INSTALL_FULL_DATADIR})
configure_file(${templates}/quiver-config.cmake.in ${generated}/quiver-config.cmake @ONLY)
install(FILES ${generated}/quiver-config.cmake ${generated}/quiver-config-version.cmake
  DESTINATION ${package_folder})

install(DIRECTORY scripts/ DESTINATION ${CMAKE_INSTALL_DATADIR}/quiver/games)
install(FILES engine/script/quiver/scene.lua engine/script/quiver/tween.lua
  engine/script/quiver/ui.lua DESTINATION ${CMAKE_INSTALL_DATADIR}/quiver/modules)
install(DIRECTORY engine/script/quiver/ui DESTINATION ${CMAKE_INSTALL_DATADIR}/quiver/modules)
install(DIRECTORY engine/script/types DESTINATION ${CMAKE_INSTALL_DATADIR}/quiver)

include(${CMAKE_CURRENT_LIST_DIR}/Manual.cmake)
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_games ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/quiver/games)
quiver_manual(${to_headers} ${to_games})
install(DIRECTORY ${PROJECT_BINARY_DIR}/manual/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
