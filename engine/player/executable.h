// The file of a runner, which the code calls a player: the prebuilt program that `quiver pack`
// joins a game to. A packed game is a copy of one with a zip at the end.
#pragma once

#include <quiver/engine.h>

// Every player holds this text, and so does the web's page.
#define PLAYER_STAMP "Quiver player " QV_VERSION "."

// A zero follows the bytes. Release them with free(), even after a failure.
typedef struct file_copy {
  char *bytes;
  size_t size;
} file_copy;

// Returns false after saying on standard error what is wrong.
bool file_copy_read(file_copy *copy, const char *path);

// Whether the running program is a packed game.
bool executable_is_packed(void);

// Given the file of the running packed game. False if that has lost its zip.
bool executable_find_zip(const file_copy *self, qv_file *zip);

// Makes a player's bytes those of a packed game, once `zip_size` more are added to them. Returns
// false after saying what is wrong.
bool executable_announce_zip(file_copy *player, size_t zip_size);
