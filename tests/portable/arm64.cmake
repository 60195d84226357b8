include(${CMAKE_CURRENT_LIST_DIR}/cross.cmake)
cross_compile(arm64 aarch64 aarch64-linux-gnu qemu-aarch64)
