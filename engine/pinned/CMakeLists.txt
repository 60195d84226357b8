# The libraries of a shipping player, compiled from the sources that cmake/Manifest.cmake pins.
# All but SDL are listed here, since their own builds would take longer to probe than to compile.
set(generated ${CMAKE_CURRENT_BINARY_DIR}/include)
foreach(name stb xxHash zlib zstd libzip FreeType libogg libvorbis SpeexDSP HarfBuzz Expat)
  quiver_source(${name} ${name})
endforeach()
set(QUIVER_STB_DIR ${stb} PARENT_SCOPE)
set(QUIVER_XXHASH_DIR ${xxHash} PARENT_SCOPE)

set(headers ${generated} ${zlib} ${libzip}/lib ${CMAKE_CURRENT_SOURCE_DIR} ${FreeType}/include
  ${libogg}/include ${libvorbis}/include ${SpeexDSP}/include ${HarfBuzz}/src ${Expat}/expat/lib
  ${zstd}/lib)
add_library(quiver_pinned STATIC)
target_include_directories(quiver_pinned SYSTEM INTERFACE ${headers})
target_link_libraries(quiver_core_needs INTERFACE quiver_pinned
  $<IF:$<BOOL:${WIN32}>,bcrypt,m> $<$<PLATFORM_ID:Linux>:pthread>)

# library(NAME FOLDER FILES file... [DEFINE definition...]). Their warnings are not ours to mend.
function(library name folder)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FILES;DEFINE")
  list(TRANSFORM arg_FILES REPLACE "^[^/.][^.]*$" "${folder}/\\0.c")
  add_library(pinned_${name} OBJECT ${arg_FILES})
  target_include_directories(pinned_${name} PRIVATE ${headers} ${folder})
  target_compile_definitions(pinned_${name} PRIVATE ${arg_DEFINE})
  target_compile_options(pinned_${name} PRIVATE -w -ffp-contract=off -fvisibility=hidden)
  target_sources(quiver_pinned PRIVATE $<TARGET_OBJECTS:pinned_${name}>)
endfunction()

if(EMSCRIPTEN) # xxHash would take the compiler's imitation of NEON, of which Debian has only half
  file(CONFIGURE OUTPUT ${generated}/arm_neon.h CONTENT "")
  target_compile_definitions(quiver_core_needs INTERFACE XXH_VECTOR=0)
endif()

library(zlib ${zlib} FILES adler32 crc32 deflate inffast inflate inftrees trees zutil)

library(zstd ${zstd}/lib
  FILES common/entropy_common common/error_private common/fse_decompress common/xxhash
    common/zstd_common decompress/huf_decompress decompress/zstd_ddict decompress/zstd_decompress
    decompress/zstd_decompress_block
  DEFINE ZSTD_DISABLE_ASM ZSTD_NO_INTRINSICS ZSTD_NO_INLINE ZSTD_STRIP_ERROR_STRINGS ZSTD_TRACE=0
    DYNAMIC_BMI2=0 HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT
    ZSTDLIB_VISIBLE= ZSTDERRORLIB_VISIBLE=)

library(FreeType ${FreeType}/src
  FILES base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke
    base/ftsystem cff/cff gzip/ftgzip psaux/psaux psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype
  DEFINE FT2_BUILD_LIBRARY FT_CONFIG_MODULES_H=<freetype_modules.h>
    FT_CONFIG_OPTIONS_H=<freetype_options.h>)

# C++ that needs no library of that language, so the C compiler's driver compiles and links it.
library(HarfBuzz ${HarfBuzz}/src FILES ${HarfBuzz}/src/harfbuzz.cc
  DEFINE HB_TINY HB_CONFIG_OVERRIDE_H=<harfbuzz_options.h>)
set_source_files_properties(${HarfBuzz}/src/harfbuzz.cc TARGET_DIRECTORY pinned_HarfBuzz
  PROPERTIES LANGUAGE C)
target_compile_options(pinned_HarfBuzz PRIVATE -xc++ -std=c++14 -fno-exceptions -fno-rtti
  -fno-threadsafe-statics ${QUIVER_CXX_HEADERS})

# A game's own files are no attack on its hash tables.
file(CONFIGURE OUTPUT ${generated}/expat_config.h CONTENT "")
set(files xmlparse xmlrole xmltok)
if(WIN32)
  list(APPEND files random_rand_s)
endif()
library(Expat ${Expat}/expat/lib FILES ${files}
  DEFINE XML_STATIC XML_POOR_ENTROPY XML_GE=0 XML_CONTEXT_BYTES=0 BYTEORDER=1234)
target_compile_definitions(quiver_core_needs INTERFACE XML_STATIC)

foreach(bits 8 16 32 64)
  set(SIZE${bits} int${bits}_t)
  set(USIZE${bits} uint${bits}_t)
  set(ZIP_INT${bits}_T int${bits}_t)
  set(ZIP_UINT${bits}_T uint${bits}_t)
endforeach()

set(INCLUDE_INTTYPES_H 1)
set(INCLUDE_STDINT_H 1)
set(INCLUDE_SYS_TYPES_H 1)
configure_file(${libogg}/include/ogg/config_types.h.in ${generated}/ogg/config_types.h)
library(libogg ${libogg}/src FILES bitwise framing)
library(libvorbis ${libvorbis}/lib FILES analysis bitrate block codebook envelope floor0 floor1
  info lookup lpc lsp mapping0 mdct psy registry res0 sharedbook smallft synthesis vorbisfile window)
if(EMSCRIPTEN) # 3.1.6 gets mdct.c wrong when it uses vectors
  target_compile_options(pinned_libvorbis PRIVATE -fno-vectorize)
endif()

# Its SSE code would add in another order than the plain code that the web gets.
set(INCLUDE_STDINT "#include <stdint.h>")
configure_file(${SpeexDSP}/include/speex/speexdsp_config_types.h.in
  ${generated}/speexdsp_config_types.h)
library(SpeexDSP ${SpeexDSP}/libspeexdsp FILES resample DEFINE FLOATING_POINT EXPORT=)

# With deflate alone, and no encryption but the old kind, which cannot be left out.
set(LIBZIP_TYPES_INCLUDE "#include <inttypes.h>")
foreach(name ZIP_STATIC HAVE_FILENO HAVE_FSEEKO HAVE_FTELLO HAVE_SNPRINTF HAVE_STDBOOL_H
    HAVE_STRCASECMP HAVE_STRDUP HAVE_STRINGS_H HAVE_STRTOLL HAVE_STRTOULL HAVE_UNISTD_H)
  set(${name} ON)
endforeach()
set(SIZEOF_OFF_T 8)
set(SIZEOF_SIZE_T ${CMAKE_SIZEOF_VOID_P})
set(unused "bzip2|xz|zstd|crypto|winzip|uwp|fdopen")
if(WIN32)
  string(APPEND unused "|unix|stdio_named")
  set(HAVE__SNWPRINTF_S ON)
else()
  string(APPEND unused "|win32")
  set(HAVE_LOCALTIME_R ON)
endif()
configure_file(${libzip}/zipconf.h.in ${generated}/zipconf.h)
configure_file(${libzip}/config.h.in ${generated}/config.h)
add_custom_command(OUTPUT zip_err_str.c COMMAND ${CMAKE_COMMAND} -DPROJECT_SOURCE_DIR=${libzip}
  -DCMAKE_CURRENT_BINARY_DIR=${CMAKE_CURRENT_BINARY_DIR}
  -P ${libzip}/cmake/GenerateZipErrorStrings.cmake)
file(GLOB files ${libzip}/lib/*.c)
list(FILTER files EXCLUDE REGEX "(${unused})[^/]*$")
library(libzip ${libzip}/lib FILES ${files} ${CMAKE_CURRENT_BINARY_DIR}/zip_err_str.c
  DEFINE _FILE_OFFSET_BITS=64 WIN32_LEAN_AND_MEAN _ZIP_COMPILING_DEPRECATED)

# Starting the compiler for each of its hundred small files would take longer than compiling them.
set_target_properties(pinned_libzip PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(${libzip}/lib/zip_source_pkware_encode.c
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON) # it shares names with its decoder

# No tick waits for these, and every web page has to fetch them.
foreach(name FreeType HarfBuzz Expat libzip zstd)
  target_compile_options(pinned_${name} PRIVATE $<IF:$<BOOL:${EMSCRIPTEN}>,-Oz,-Os>)
endforeach()

if(QUIVER_SDL)
  include(SDL.cmake)
endif()
