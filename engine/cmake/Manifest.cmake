# Every source that Quiver builds itself. Debian's copies of these have upstream's bytes.
set(QUIVER_LUA_UPSTREAM https://www.lua.org/ftp CACHE STRING "Where Lua's tarballs are served")
quiver_pin(lua 5.4.9 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
  ${QUIVER_LUA_UPSTREAM}/lua-5.4.9.tar.gz pool/main/l/lua5.4/lua5.4_5.4.9.orig.tar.gz)
quiver_pin(lua 5.4.7 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
  ${QUIVER_LUA_UPSTREAM}/lua-5.4.7.tar.gz pool/main/l/lua5.4/lua5.4_5.4.7.orig.tar.gz)
