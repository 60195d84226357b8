# Compiles for any x86-64 Linux with glibc 2.28 or later. zig brings that glibc's headers, and the
# system's own come last, for X11, Wayland and the sound servers.
set(CMAKE_C_COMPILER zig cc -target x86_64-linux-gnu.2.28)
set(CMAKE_C_FLAGS_INIT "-idirafter /usr/include -g0 -ffunction-sections -fdata-sections")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-s -Wl,--gc-sections")
set(QUIVER_CXX_HEADERS -lc++) # zig offers them only with this
set(CMAKE_LIBRARY_ARCHITECTURE x86_64-linux-gnu)
