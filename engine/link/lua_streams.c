// Debian compiles Lua's archive for executables: it expects stdin, stdout and stderr to lie in the
// same file as its code, which no shared library can offer. The build points it at these copies,
// which are set once at load time.
#include <stdio.h>

FILE *stdin_for_lua, *stdout_for_lua, *stderr_for_lua;

__attribute__((constructor)) static void copy_streams(void) {
  stdin_for_lua = stdin;
  stdout_for_lua = stdout;
  stderr_for_lua = stderr;
}
