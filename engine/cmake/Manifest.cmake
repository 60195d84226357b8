# Every source that Quiver builds itself. Debian's copies of these have upstream's bytes.
set(QUIVER_LUA_UPSTREAM https://www.lua.org/ftp CACHE STRING "Where Lua's tarballs are served")
set(QUIVER_LUA_VERSION "" CACHE STRING "5.4.9 or 5.4.7; default: the first to be had")
quiver_pin(lua 5.4.9 2335b6c582a52654f94612bf10d2f4672805d05329aa6568b1d8cd9e5c6fb8e6
  ${QUIVER_LUA_UPSTREAM}/lua-5.4.9.tar.gz pool/main/l/lua5.4/lua5.4_5.4.9.orig.tar.gz)
quiver_pin(lua 5.4.7 9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
  ${QUIVER_LUA_UPSTREAM}/lua-5.4.7.tar.gz pool/main/l/lua5.4/lua5.4_5.4.7.orig.tar.gz)

# Debian repacks some of these, so its archive is their upstream.
set(QUIVER_DEBIAN_ARCHIVE https://deb.debian.org/debian CACHE STRING "Where the rest are served")
macro(quiver_pin_debian name version sha256 path)
  quiver_pin(${name} ${version} ${sha256} ${QUIVER_DEBIAN_ARCHIVE}/pool/main/${path} pool/main/${path})
endmacro()

# For every build. A tick can measure text, so another cut of a font would change a game.
quiver_pin_debian(miniaudio 0.11.22 c16866ce5071744f60874f9b0e0c2dbee2dfea96ac2c43a06a02cd1df23a019c
  m/miniaudio/miniaudio_0.11.22+dfsg.orig.tar.gz)
quiver_pin_debian(nanum 20200506 5e86c346e6485b694e1f0ebd27132892fcf014d1b975de4fd21d1654ddf37043
  f/fonts-nanum/fonts-nanum_20200506-1_all.deb)
set(QUIVER_SHA256_NanumGothic 48a28e97b34fc8e5b157657633670cd1b7de126cfc414da65ce9c3d5bc8be733)
quiver_pin_debian(dejavu 2.37 8892669e51aab4dc56682c8e39d8ddb7d70fad83c369344e1e240bf3ca22bb76
  f/fonts-dejavu/fonts-dejavu-core_2.37-6_all.deb)
set(QUIVER_SHA256_DejaVuSans abdc775b21b1bc470d50c97e790d276f2054b7504e56e5bd3e64f48d68582322)
quiver_pin_debian(droid 6.0.1 d2096d4edde128fedf6749be2dd204a5810210a6201126d99b8d412344f71056
  f/fonts-android/fonts-droid-fallback_6.0.1r16-1.1_all.deb)
set(QUIVER_SHA256_DroidSansFallback 56d3edfb377a8bc3c4b77f4476405c770173c0e31221ad7c77d0a8e1f3039a3e)
quiver_pin_debian(libunibreak 6.1 890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  libu/libunibreak/libunibreak_6.1.orig.tar.gz)
quiver_pin_debian(yyjson 0.10.0 ae6fde69a193e10afab426ef13f113d6903446405f9db9ee98bfb572bd6c961a
  y/yyjson/yyjson_0.10.0+ds.orig.tar.xz)

# For the shipping players. The everyday build takes these from the system.
quiver_pin_debian(SDL 2.32.4 d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  libs/libsdl2/libsdl2_2.32.4+dfsg.orig.tar.gz)
quiver_pin_debian(FreeType 2.13.3 686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
  f/freetype/freetype_2.13.3+dfsg.orig.tar.xz)
quiver_pin_debian(libzip 1.11.3 9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b
  libz/libzip/libzip_1.11.3.orig.tar.xz)
quiver_pin_debian(zlib 1.3.1 60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  z/zlib/zlib_1.3.dfsg+really1.3.1.orig.tar.gz)
quiver_pin_debian(zstd 1.5.7 0c092ef267edce57ba7f3f2645c861f72eaf5e76273c6c3632869423464b90a5
  libz/libzstd/libzstd_1.5.7+dfsg.orig.tar.xz)
quiver_pin_debian(libogg 1.3.5 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  libo/libogg/libogg_1.3.5.orig.tar.xz)
quiver_pin_debian(libvorbis 1.3.7 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  libv/libvorbis/libvorbis_1.3.7.orig.tar.gz)
quiver_pin_debian(SpeexDSP 1.2.1 8c777343e4a6399569c72abc38a95b24db56882c83dbdb6c6424a5f4aeb54d3d
  s/speexdsp/speexdsp_1.2.1.orig.tar.gz)
quiver_pin_debian(stb 20241109 a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74
  libs/libstb/libstb_0.0~git20241109.5c20573+ds.orig.tar.xz)
quiver_pin_debian(xxHash 0.8.3 aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80
  x/xxhash/xxhash_0.8.3.orig.tar.gz)
quiver_pin_debian(HarfBuzz 10.2.0 620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  h/harfbuzz/harfbuzz_10.2.0.orig.tar.xz)
quiver_pin_debian(Expat 2.8.3 533659a16e0184035a99fd8e783f1ad61a887a7bf8586a8681740b9d7ed42389
  e/expat/expat_2.8.3.orig.tar.gz)
