# A static SDL with only what Quiver uses. On Linux it finds X11, Wayland and the sound servers at
# run time, so their headers are needed here, and their libraries nowhere.
quiver_source(SDL source)
foreach(name SHARED TEST RENDER POWER FILESYSTEM LOCALE MISC VULKAN KMSDRM RPI VIVANTE DIRECTFB OSS
    JACK ESD ARTS NAS SNDIO LIBSAMPLERATE WAYLAND_QT_TOUCH CCACHE)
  set(SDL_${name} OFF CACHE INTERNAL "")
endforeach()
set(SDL2_DISABLE_INSTALL ON CACHE INTERNAL "")
set(SDL2_DISABLE_UNINSTALL ON CACHE INTERNAL "")
add_subdirectory(${source} SDL EXCLUDE_FROM_ALL)

target_compile_options(SDL2-static PRIVATE -w -O1) # no hot loop is in it
target_compile_definitions(SDL2-static PRIVATE SDL_LEAN_AND_MEAN=1) # no software drawing
# Most of its files would spend most of their time reading the compiler's vector headers.
if(WIN32)
  target_precompile_headers(SDL2-static PRIVATE <intrin.h>)
else()
  target_compile_definitions(SDL2-static PRIVATE SDL_DISABLE_IMMINTRIN_H)
endif()
target_link_libraries(quiver_sdl_needs INTERFACE SDL2-static)
target_include_directories(quiver_sdl_needs SYSTEM INTERFACE
  $<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>)
