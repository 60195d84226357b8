# Cross-compiles to WebAssembly with Emscripten.
find_program(emcc emcc REQUIRED)
file(REAL_PATH ${emcc} emcc)
get_filename_component(emscripten ${emcc} DIRECTORY)
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32) # it would claim to be x86
include(${emscripten}/cmake/Modules/Platform/Emscripten.cmake)
# Every browser that has vectors has the next two too.
set(CMAKE_C_FLAGS_INIT "-msimd128 -mnontrapping-fptoint -msign-ext -sSUPPORT_LONGJMP=wasm")
