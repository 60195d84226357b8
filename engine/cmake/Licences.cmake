# Installs the licences of what is compiled into the libraries, from the packages that it came in.

# quiver_licence(NAME PACKAGE...) installs NAME.txt. QUIVER_LICENCE_<NAME> chooses another file.
function(quiver_licence name)
  string(TOUPPER QUIVER_LICENCE_${name} variable)
  find_file(${variable} NAMES copyright LICENSE LICENSE.txt COPYING OFL.txt
    PATHS /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${ARGN} NO_DEFAULT_PATH
    DOC "The licence of ${name}")
  if(${variable})
    file(REAL_PATH ${${variable}} path)
    install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name}.txt)
  else()
    # Building and playing need no licence; handing out copies does.
    install(CODE "message(FATAL_ERROR
      \"The licence of ${name} was not found. Configure with -D${variable}=FILE.\")")
  endif()
endfunction()

quiver_licence(NanumGothic fonts-nanum naver-nanum-gothic-fonts ttf-nanum)
quiver_licence(DejaVu fonts-dejavu-core dejavu-sans-fonts ttf-dejavu)
quiver_licence(stb libstb-dev stb_image-devel stb)
quiver_licence(xxHash libxxhash-dev xxhash-libs xxhash)
install(FILES ${PROJECT_BINARY_DIR}/engine/lua/LICENSE
  DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME Lua.txt)
