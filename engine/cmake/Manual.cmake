# Installs docs/, with the README as its index. Links into the source tree are pointed at the
# installed headers and games, and the rest, which have nothing to lead to, become plain text.
file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH to_games ${CMAKE_INSTALL_FULL_DOCDIR} ${CMAKE_INSTALL_FULL_DATADIR}/quiver/games)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/README.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
foreach(page ${pages})
  file(READ ${page} text)
  string(REGEX REPLACE "\\[([^][]+)\\]\\(\\.\\./((tests|assets)/[^)]*)\\)" "\\1 (`\\2` in the source)"
    text "${text}")
  string(REPLACE "](../engine/include/" "](${to_headers}/" text "${text}")
  string(REGEX REPLACE "\\]\\((\\.\\./)?scripts/" "](${to_games}/" text "${text}")
  string(REPLACE "](docs/" "](" text "${text}")
  get_filename_component(name ${page} NAME)
  file(WRITE ${PROJECT_BINARY_DIR}/manual/${name} "${text}")
  install(FILES ${PROJECT_BINARY_DIR}/manual/${name} DESTINATION ${CMAKE_INSTALL_DOCDIR})
endforeach()
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR}
  PATTERN *.md EXCLUDE PATTERN *.in EXCLUDE PATTERN build EXCLUDE)
