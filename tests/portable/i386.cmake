include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
cross_compile(i386 i686 i386-linux-gnu qemu-i386)
