# Runs the Lua test FILE in the player QUIVER. CTest alone checks the status or the output, and a
# test that quits early or fails while closing needs both.
if(NOT IS_ABSOLUTE "${DATA}")
  message(FATAL_ERROR "DATA must name a folder for the test's saves")
endif()
file(REMOVE_RECURSE ${DATA})
set(ENV{XDG_DATA_HOME} ${DATA})
execute_process(COMMAND ${QUIVER} run ${FILE} --headless --seed 1
  RESULT_VARIABLE status OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "the player ended with: ${status}")
elseif(NOT output MATCHES "(^|\n)[1-9][0-9]* passed, 0 failed\n$")
  message(FATAL_ERROR "the last line is not \"N passed, 0 failed\"")
endif()
