# The web player: the files in `web` that `quiver pack` makes a page of.
file(GLOB sources CONFIGURE_DEPENDS *.c ../front/*.c)
add_executable(quiver_engine ${sources})
quiver_compile(quiver_engine)
target_link_libraries(quiver_engine PRIVATE quiver_internal)
target_link_options(quiver_engine PRIVATE --no-entry -sENVIRONMENT=web -sMODULARIZE
  -sEXPORT_NAME=createEngine -sEXPORTED_FUNCTIONS=_malloc,_free -sFILESYSTEM=0
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=2MB)
if(EMSCRIPTEN_VERSION VERSION_GREATER_EQUAL 4)
  target_link_options(quiver_engine PRIVATE -sEXPORTED_RUNTIME_METHODS=HEAPU8)
endif()

set(folder ${PROJECT_BINARY_DIR}/web)
file(GLOB page_files CONFIGURE_DEPENDS page/*)
add_custom_command(OUTPUT ${folder}/page.html ${folder}/engine.wasm.gz
  COMMAND ${CMAKE_COMMAND} -DENGINE=quiver_engine.js -DNOTICES=${QUIVER_NOTICES}
    -DPROJECT_VERSION=${PROJECT_VERSION} -DOUTPUT=${folder}/page.html
    -P ${CMAKE_CURRENT_SOURCE_DIR}/Page.cmake
  COMMAND zopfli --i5 -c quiver_engine.wasm > ${folder}/engine.wasm.gz # a gzip file, but smaller
  DEPENDS quiver_engine Page.cmake ${page_files} ${QUIVER_NOTICES})
add_custom_target(quiver DEPENDS ${folder}/page.html)
