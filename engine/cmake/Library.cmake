# How a set of objects becomes a shared and a static library that export only qv_ names.

# quiver_objects_of(VARIABLE target...). CMake counts a precompiled header among a target's objects.
function(quiver_objects_of variable)
  list(TRANSFORM ARGN REPLACE ".+" "$<FILTER:$<TARGET_OBJECTS:\\0>,EXCLUDE,[.][gp]ch$>")
  set(${variable} ${ARGN} PARENT_SCOPE)
endfunction()

# Hidden visibility means nothing to an archive, whose members must see each other. Joined into one
# object they need not, so every other name, Lua's included, can be made local.
macro(quiver_seal)
  set(sealed ${CMAKE_CURRENT_BINARY_DIR}/sealed/$<CONFIG>/${file_name}.o)
  add_custom_command(OUTPUT ${sealed}
    COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_CURRENT_BINARY_DIR}/sealed/$<CONFIG>
    COMMAND ${CMAKE_LINKER} -r -o ${sealed} ${objects}
    COMMAND ${CMAKE_OBJCOPY} --localize-hidden --wildcard --keep-global-symbol=qv_* ${sealed}
    DEPENDS ${arg_OBJECTS} ${objects}
    COMMENT "Sealing ${file_name}.o" COMMAND_EXPAND_LISTS VERBATIM)
  # One target owns the command, or a parallel make would run it for both libraries at once.
  add_custom_target(quiver_${name}_sealed DEPENDS ${sealed})
  set(objects ${sealed})
endmacro()

# quiver_library(NAME FILE_NAME OBJECTS target... PINNED target NEEDS linker-flag...)
# Makes quiver_NAME_shared and quiver_NAME_static, and the aliases quiver::NAME and
# quiver::NAME_static. They link the pinned libraries, or else the system's.
function(quiver_library name file_name)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" PINNED "OBJECTS;NEEDS")
  quiver_objects_of(objects ${arg_OBJECTS})
  set(sealed "")
  if(QUIVER_PINNED)
    set(arg_NEEDS ${arg_PINNED})
  elseif(NOT WIN32 AND NOT APPLE) # the tools for it know only ELF
    quiver_seal()
  endif()

  # Naming a folder that the linker searches anyway would put it ahead of a host's own.
  list(TRANSFORM CMAKE_C_IMPLICIT_LINK_DIRECTORIES PREPEND -L OUTPUT_VARIABLE searched)
  list(REMOVE_ITEM arg_NEEDS ${searched})

  foreach(kind shared static)
    set(target quiver_${name}_${kind})
    string(TOUPPER ${kind} type)
    add_library(${target} ${type} ${objects})
    if(sealed)
      add_dependencies(${target} quiver_${name}_sealed)
    endif()
    quiver_compile(${target})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file_name} LINKER_LANGUAGE C
      QUIVER_SYSTEM_FLAGS "${arg_NEEDS}")
    target_include_directories(${target} PUBLIC
      $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/engine/include>)
    target_link_libraries(${target} PRIVATE ${arg_NEEDS})
  endforeach()
  set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map)
  if(WIN32)
    set_target_properties(quiver_${name}_shared PROPERTIES PREFIX "")
  elseif(NOT APPLE)
    target_link_options(quiver_${name}_shared PRIVATE LINKER:--version-script=${exports})
  endif()
  set_target_properties(quiver_${name}_shared PROPERTIES EXPORT_NAME ${name} LINK_DEPENDS ${exports}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  set_target_properties(quiver_${name}_static PROPERTIES EXPORT_NAME ${name}_static)

  add_library(quiver::${name}_static ALIAS quiver_${name}_static)
  if(BUILD_SHARED_LIBS)
    add_library(quiver::${name} ALIAS quiver_${name}_shared)
  else()
    add_library(quiver::${name} ALIAS quiver_${name}_static)
  endif()
endfunction()
