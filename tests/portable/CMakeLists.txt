# Hosts that need no SDL: one plays the sample replays, and one records them.
foreach(tool verify record)
  add_executable(replay_${tool} ${tool}.c)
  quiver_compile(replay_${tool} SYSTEM_CALLS)
  target_link_libraries(replay_${tool} PRIVATE quiver_internal)
endforeach()

set(samples ${PROJECT_SOURCE_DIR}/tests/samples)
foreach(game ${samples}/frozen ${samples}/frozen2 ${PROJECT_SOURCE_DIR}/scripts/dodge
    ${PROJECT_SOURCE_DIR}/scripts/survivors ${PROJECT_SOURCE_DIR}/scripts/boss
    ${PROJECT_SOURCE_DIR}/scripts/crypt)
  get_filename_component(name ${game} NAME)
  add_test(NAME replay/${name} COMMAND replay_verify ${game} ${samples}/${name}.replay)
  set_tests_properties(replay/${name} PROPERTIES TIMEOUT 600)
endforeach()
