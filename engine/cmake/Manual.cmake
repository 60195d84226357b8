# quiver_manual(TO_HEADERS TO_GAMES) copies docs/ to `manual` in the build folder, with the README as
# its index. Links into the source tree are pointed at the headers and games, and the rest, which
# have nothing to lead to, become plain text.
function(quiver_manual to_headers to_games)
  file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md ${PROJECT_SOURCE_DIR}/README.md)
  file(GLOB_RECURSE others ${PROJECT_SOURCE_DIR}/docs/examples/*.c
    ${PROJECT_SOURCE_DIR}/docs/examples/*.py)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${others})
  file(REMOVE_RECURSE ${PROJECT_BINARY_DIR}/manual)
  file(COPY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${PROJECT_BINARY_DIR}/manual
    PATTERN *.md EXCLUDE PATTERN *.in EXCLUDE PATTERN build EXCLUDE)
  foreach(page ${pages})
    file(READ ${page} text)
    string(REGEX REPLACE "\\[([^][]+)\\]\\(\\.\\./((tests|assets)/[^)]*)\\)" "\\1 (`\\2` in the source)"
      text "${text}")
    string(REPLACE "](../engine/include/" "](${to_headers}/" text "${text}")
    string(REGEX REPLACE "\\]\\((\\.\\./)?scripts/" "](${to_games}/" text "${text}")
    string(REPLACE "](docs/" "](" text "${text}")
    get_filename_component(name ${page} NAME)
    file(WRITE ${PROJECT_BINARY_DIR}/manual/${name} "${text}")
  endforeach()
endfunction()
