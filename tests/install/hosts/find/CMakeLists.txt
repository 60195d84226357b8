# A host for each installed library that LIBRARIES names.
cmake_minimum_required(VERSION 3.20)
project(host C)
find_package(quiver 0.1 REQUIRED COMPONENTS ${LIBRARIES})

foreach(library ${LIBRARIES})
  add_executable(${library} ../play.c)
  target_link_libraries(${library} PRIVATE quiver::${library})
  if(library MATCHES sdl)
    target_compile_definitions(${library} PRIVATE WITH_SDL)
  endif()
endforeach()
