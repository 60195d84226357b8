# quiver_embed(TARGET SYMBOL BASE FILE...) compiles files into a target as
#   const qv_file SYMBOL[]; const size_t SYMBOL_count;
# with names relative to BASE. The assembler reads them, so megabytes cost no compile time.
function(quiver_embed target symbol base)
  # How each kind of object file opens and closes a constant; @ stands for its name, % for an @.
  set(open ".pushsection .rodata\\n.hidden @")
  set(close ".popsection")
  if(WIN32)
    set(open ".section .rdata,\\\"dr\\\"")
    set(close ".text")
  elseif(APPLE)
    set(open ".pushsection __TEXT,__const\\n.private_extern @")
  elseif(EMSCRIPTEN)
    set(open ".section .rodata.@,\\\"\\\",%\\n.hidden @")
    set(close ".size @, .-@")
  endif()
  set(blobs "")
  set(rows "")
  set(count 0)
  foreach(path ${ARGN})
    file(RELATIVE_PATH name ${base} ${path})
    file(SIZE ${path} size)
    set(blob ${symbol}_${count})
    string(REPLACE @ ${blob} start "${open}\\n.balign 16\\n.globl @\\n@:")
    string(REPLACE % @ start "${start}")
    string(REPLACE @ ${blob} end "${close}")
    string(APPEND blobs "__asm__(\"${start} .incbin \\\"${path}\\\"\\n.skip 1\\n${end}\");\n"
      "extern const char ${blob}[] __asm__(\"${blob}\");\n")
    # The digest makes the source differ whenever a file does, for the sake of compiler caches.
    file(MD5 ${path} digest)
    string(APPEND blobs "enum { ${blob}_${digest} };\n")
    string(APPEND rows "  {\"${name}\", ${blob}, ${size}},\n")
    math(EXPR count "${count} + 1")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT "#include <quiver/engine.h>\n@blobs@
const qv_file @symbol@[] = {\n@rows@  {0, 0, 0}};\nconst size_t @symbol@_count = @count@;\n")
  target_sources(${target} PRIVATE ${source})
endfunction()

# Copies Lua files without their indents and lines of comment, and points both variables at the
# copies. Line numbers stay as they are.
function(quiver_strip_lua folder_variable files_variable)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/stripped)
  foreach(path ${${files_variable}})
    file(RELATIVE_PATH name ${${folder_variable}} ${path})
    file(READ ${path} text)
    string(REGEX REPLACE "\n *(--[^\n]*)?" "\n" text "${text}")
    file(WRITE ${folder}/${name}.new "${text}")
    configure_file(${folder}/${name}.new ${folder}/${name} COPYONLY) # untouched if it is the same
    list(APPEND copies ${folder}/${name})
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${${files_variable}})
  set(${folder_variable} ${folder} PARENT_SCOPE)
  set(${files_variable} ${copies} PARENT_SCOPE)
endfunction()
