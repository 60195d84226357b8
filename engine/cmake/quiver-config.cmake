# Defines quiver::quiver and quiver::quiver_static. The component `sdl` is quiver::sdl and
# quiver::sdl_static, which are there unless Quiver was built without SDL.
include("${CMAKE_CURRENT_LIST_DIR}/quiver-targets.cmake")

foreach(quiver_component IN LISTS quiver_FIND_COMPONENTS)
  if(TARGET quiver::${quiver_component})
    set(quiver_${quiver_component}_FOUND TRUE)
  elseif(quiver_FIND_REQUIRED_${quiver_component})
    set(quiver_FOUND FALSE)
    set(quiver_NOT_FOUND_MESSAGE "This build of Quiver has no component '${quiver_component}'.")
  endif()
endforeach()
unset(quiver_component)
