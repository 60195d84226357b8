include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
cross_compile(i386 i686 i386-linux-gnu qemu-i386)

# Most x86-64 systems can run these programs themselves, several times as fast.
set(libraries ${CMAKE_SYSROOT}/lib/i386-linux-gnu)
execute_process(COMMAND ${libraries}/ld-linux.so.2 --version RESULT_VARIABLE status OUTPUT_QUIET
  ERROR_QUIET)
if(status EQUAL 0)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${libraries}/ld-linux.so.2
    --library-path ${libraries}:${CMAKE_SYSROOT}/usr/lib/i386-linux-gnu)
endif()
