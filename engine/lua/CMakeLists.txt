# Lua, from its pinned source with edits.cmake applied.
set(unpacked ${CMAKE_CURRENT_BINARY_DIR}/unpacked)
set(edited ${CMAKE_CURRENT_BINARY_DIR}/src)
quiver_unpack(lua ${unpacked})

# edit(FILE ANCHOR REPLACEMENT). The anchor must occur once; in the replacement, @@ stands for it.
function(edit file anchor replacement)
  file(READ ${unpacked}/src/${file} text)
  string(FIND "${text}" "${anchor}" first)
  string(FIND "${text}" "${anchor}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "Lua's ${file} must hold this text exactly once: ${anchor}")
  endif()
  string(REPLACE "@@" "${anchor}" replacement "${replacement}")
  string(REPLACE "${anchor}" "${replacement}" text "${text}")
  file(WRITE ${unpacked}/src/${file} "${text}")
endfunction()
include(edits.cmake)

# Files that come out as they were keep their dates, and are not compiled again.
file(GLOB files ${unpacked}/src/*.[ch])
file(MAKE_DIRECTORY ${edited})
execute_process(COMMAND ${CMAKE_COMMAND} -E copy_if_different ${files} ${edited})

file(READ ${edited}/lua.h text)
string(REGEX MATCH "Copyright \\(C\\) [^\"]*\\* Permission.*SOFTWARE\\.\n" notice "${text}")
string(REGEX REPLACE "\n\\* ?" "\n" notice "${notice}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/LICENSE "${notice}")

# Left out: the programs, and the libraries that reach outside a game.
file(GLOB sources ${edited}/*.c)
list(FILTER sources EXCLUDE REGEX "/(lua|luac|linit|liolib|loslib|loadlib)\\.c$")
add_library(quiver_lua OBJECT ${sources})
quiver_compile(quiver_lua)
target_include_directories(quiver_lua SYSTEM PUBLIC ${edited})
# As one file, its API is inlined into its libraries. Its warnings are not ours to mend.
set_target_properties(quiver_lua PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
target_compile_definitions(quiver_lua PRIVATE LUA_CORE $<$<BOOL:${UNIX}>:LUA_USE_POSIX>)
target_compile_options(quiver_lua PRIVATE -w -fwrapv) # debug.traceback can overflow its level
