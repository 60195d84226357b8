# Cross-compiles with clang against the libraries that ./sysroot unpacks, and runs under qemu-user.
macro(cross_compile architecture processor triple emulator)
  set(CMAKE_SYSTEM_NAME Linux)
  set(CMAKE_SYSTEM_PROCESSOR ${processor})
  get_filename_component(CMAKE_SYSROOT
    ${CMAKE_CURRENT_LIST_DIR}/../../build-portable/sysroot-${architecture} ABSOLUTE)
  set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER) # HarfBuzz brings that CPU's own pkg-config along
  set(CMAKE_C_COMPILER clang)
  set(CMAKE_C_COMPILER_TARGET ${processor}-linux-gnu)
  set(CMAKE_EXE_LINKER_FLAGS_INIT -fuse-ld=lld)
  set(CMAKE_CROSSCOMPILING_EMULATOR ${emulator} -L ${CMAKE_SYSROOT})
  set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
  set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_SYSROOT}/usr/lib/${triple}/pkgconfig)
endmacro()
