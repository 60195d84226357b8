# Gathers the licences of what is compiled in. Each is installed, and the players hold them all,
# as the file that QUIVER_NOTICES names.
set(notices "This program is made with Quiver, and holds the following works.\n")

function(quiver_notice name path)
  file(READ ${path} text)
  set(notices "${notices}\n======== ${name} ========\n\n${text}" PARENT_SCOPE)
  if(QUIVER_INSTALL)
    file(REAL_PATH ${path} path)
    install(FILES ${path} DESTINATION ${CMAKE_INSTALL_DOCDIR}/licences RENAME ${name}.txt)
  endif()
endfunction()

# quiver_packaged_notice(NAME PACKAGE...). QUIVER_LICENCE_<NAME> chooses another file.
macro(quiver_packaged_notice name)
  string(TOUPPER QUIVER_LICENCE_${name} variable)
  find_file(${variable} NAMES copyright LICENSE LICENSE.txt COPYING OFL.txt
    PATHS ${unpacked_docs} /usr/share/doc /usr/share/licenses PATH_SUFFIXES ${ARGN}
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH DOC "The licence of ${name}")
  set(advice "The licence of ${name} was not found. Configure with -D${variable}=FILE.")
  if(${variable})
    quiver_notice(${name} ${${variable}})
  elseif(QUIVER_PINNED)
    message(FATAL_ERROR ${advice})
  else()
    # Building and playing need no licence; handing out copies does.
    string(APPEND notices "\n======== ${name} ========\n\n${advice}\n")
    install(CODE "message(FATAL_ERROR \"${advice}\")")
  endif()
endmacro()

macro(quiver_pinned_notice name file)
  quiver_source(${name} source)
  quiver_notice(${name} ${source}/${file})
endmacro()

include(GNUInstallDirs)
file(GLOB unpacked_docs ${PROJECT_BINARY_DIR}/unpacked/*/usr/share/doc)
quiver_notice(Quiver ${PROJECT_SOURCE_DIR}/LICENSE)
quiver_notice(Lua ${PROJECT_BINARY_DIR}/engine/lua/LICENSE)
quiver_packaged_notice(NanumGothic fonts-nanum naver-nanum-gothic-fonts ttf-nanum)
quiver_packaged_notice(DejaVu fonts-dejavu-core dejavu-sans-fonts ttf-dejavu)
quiver_packaged_notice(Droid fonts-droid-fallback google-droid-sans-fonts ttf-droid)
if(EXISTS /usr/share/common-licenses/Apache-2.0) # Debian's notice of Droid only points to it
  quiver_notice(Apache-2.0 /usr/share/common-licenses/Apache-2.0)
endif()
quiver_pinned_notice(miniaudio LICENSE)
quiver_pinned_notice(libunibreak LICENCE)
quiver_pinned_notice(yyjson LICENSE)

if(NOT QUIVER_PINNED)
  quiver_packaged_notice(stb libstb-dev stb_image-devel stb)
  quiver_packaged_notice(xxHash libxxhash-dev xxhash-libs xxhash)
else()
  foreach(name stb xxHash zlib zstd libzip)
    quiver_pinned_notice(${name} LICENSE)
  endforeach()
  foreach(name libogg libvorbis SpeexDSP HarfBuzz Expat)
    quiver_pinned_notice(${name} COPYING)
  endforeach()
  quiver_pinned_notice(FreeType docs/FTL.TXT)
  string(APPEND notices "\nPortions of this software are copyright (C) 2024 The FreeType Project "
    "(www.freetype.org). All rights reserved.\n")
  if(QUIVER_SDL)
    quiver_pinned_notice(SDL LICENSE.txt)
  endif()
  # What the compiler links in from its own libraries.
  if(WIN32)
    quiver_packaged_notice(MinGW mingw-w64-common)
  elseif(EMSCRIPTEN)
    quiver_notice(musl ${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT)
    # Debian's file goes on for 120 KB, about parts that no player holds.
    find_file(QUIVER_LICENCE_EMSCRIPTEN NAMES LICENSE copyright REQUIRED
      PATHS ${EMSCRIPTEN_ROOT_PATH} /usr/share/doc/emscripten NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH)
    file(READ ${QUIVER_LICENCE_EMSCRIPTEN} text)
    string(REGEX MATCH "Copyright:\n( [^\n]*\n)+" holders "${text}")
    if(text MATCHES "License: Expat\n( [^\n]*\n)+")
      set(text "${holders}${CMAKE_MATCH_0}")
    endif()
    string(APPEND notices "\n======== Emscripten ========\n\n${text}")
  endif()
endif()

set(QUIVER_NOTICES ${PROJECT_BINARY_DIR}/licences.txt)
file(CONFIGURE OUTPUT ${QUIVER_NOTICES} CONTENT "@notices@" @ONLY)
