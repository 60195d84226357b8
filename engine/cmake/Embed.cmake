# quiver_embed(TARGET SYMBOL BASE FILE...) compiles files into a target as
#   const qv_file SYMBOL[]; const size_t SYMBOL_count;
# with names relative to BASE. The assembler reads them, so megabytes cost no compile time.
function(quiver_embed target symbol base)
  set(blobs "")
  set(rows "")
  set(count 0)
  foreach(path ${ARGN})
    file(RELATIVE_PATH name ${base} ${path})
    file(SIZE ${path} size)
    set(blob ${symbol}_${count})
    string(APPEND blobs
      "__asm__(\".pushsection .rodata\\n.balign 16\\n.globl ${blob}\\n.hidden ${blob}\\n\"\n"
      "        \"${blob}: .incbin \\\"${path}\\\"\\n.byte 0\\n.popsection\");\n"
      "extern const char ${blob}[] __attribute__((visibility(\"hidden\")));\n")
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
