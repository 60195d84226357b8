// Compiles miniaudio into the file that includes this, which first turns off the formats that are
// not its own. Every function is static, so only what that file calls is kept.
#pragma once

#define MA_API static
#define MA_NO_DEVICE_IO
#define MA_NO_THREADING
#define MA_NO_ENCODING
#define MA_NO_GENERATION
#define MA_NO_RESOURCE_MANAGER
#define MA_NO_NODE_GRAPH
#define MA_NO_ENGINE
#define MA_NO_RUNTIME_LINKING
#define MA_DR_FLAC_NO_OGG
#define MA_DR_MP3_ONLY_MP3
#define MA_DR_MP3_FLOAT_OUTPUT

// Vector code rounds differently, and looks up the CPU's features into variables that threads
// share.
#define MA_DR_FLAC_NO_SIMD
#define MA_DR_MP3_NO_SIMD

// A damaged file must not end the process.
#define MA_ASSERT(condition) ((void)0)
#define MA_DR_WAV_ASSERT(condition) ((void)0)
#define MA_DR_FLAC_ASSERT(condition) ((void)0)
#define MA_DR_MP3_ASSERT(condition) ((void)0)

// Its sums overflow on damaged samples, which only makes them other noise.
#ifdef __clang__
#pragma clang attribute push(                                                                      \
    __attribute__((no_sanitize("signed-integer-overflow", "shift-base"))), apply_to = function)
#elif defined(__SANITIZE_ADDRESS__)
#pragma GCC optimize("wrapv")
#endif
#ifndef NDEBUG
#define always_inline unused // it speeds up FLAC by a fifth, but is slow to compile with sanitizers
#endif
#define MINIAUDIO_IMPLEMENTATION
#include <miniaudio.h>
#undef always_inline
#ifdef __clang__
#pragma clang attribute pop
#endif
