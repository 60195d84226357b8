// The Windows player's resources (windows/quiver.rc) have room for any title and icon, so packing
// overwrites them where they lie and moves nothing.
#include "player/pack/targets.h"

#include "base/text.h"
#include "platform/process.h"

#include <stdlib.h>

#define PLAYER "windows/quiver.exe"

enum { TITLE_UNITS = 64, LARGEST_ICON = 256 };
static const int ICON_SIDES[] = {16, 32, 48, LARGEST_ICON};

static uint8_t *put_16(uint8_t *to, uint32_t value) {
  to[0] = (uint8_t)value;
  to[1] = (uint8_t)(value >> 8);
  return to + 2;
}

// Where `size` bytes begin with `start`, or NULL.
static uint8_t *find(const file_copy *player, const void *start, size_t length, size_t size) {
  if (player->size < size) return NULL;
  return (uint8_t *)bytes_find(player->bytes, player->size - size + length, start, length);
}

static bool drop_console(const file_copy *player) {
  enum { CHECKSUM_AT = 88, SUBSYSTEM_AT = 92, WINDOWS_GUI = 2 };
  uint8_t *header = find(player, "PE\0\0", 4, SUBSYSTEM_AT + 2);
  if (!header) return false;
  memset(header + CHECKSUM_AT, 0, 4);
  put_16(header + SUBSYSTEM_AT, WINDOWS_GUI);
  return true;
}

// The value follows its key, at the next multiple of four bytes.
static bool set_text(const file_copy *player, const char *key, const char *text) {
  uint8_t wide[64] = {0};
  for (size_t i = 0; key[i]; i++) wide[2 * i] = (uint8_t)key[i];
  size_t length = 2 * strlen(key) + 2, room = 2 * (size_t)TITLE_UNITS;
  uint8_t *at = find(player, wide, length, length + 2 + room);
  if (!at) return false;
  at += length;
  at += (at - (uint8_t *)player->bytes) % 4;
  memset(at, 0, room);
  const uint8_t *full = at + room - 4;
  for (const char *end = text + strlen(text); text < end && at < full;) {
    uint32_t code = next_codepoint(&text, end);
    if (code > 0xFFFF) at = put_16(at, 0xD7C0 + (code >> 10));
    at = put_16(at, code > 0xFFFF ? 0xDC00 | (code & 0x3FF) : code);
  }
  return true;
}

// Each size is a bitmap's header, and then BGRA from the bottom row up.
static bool set_icon(const file_copy *player, qv_engine *engine, int side) {
  enum { HEADER = 40 };
  static uint8_t rgba[LARGEST_ICON * LARGEST_ICON * 4];
  if (!qv_game_icon(engine, side, rgba)) return true; // it keeps Quiver's
  uint8_t header[16] = {HEADER, [12] = 1, [14] = 32};
  put_16(header + 4, side);
  put_16(header + 8, 2 * side);
  uint8_t *to = find(player, header, sizeof header, HEADER + (size_t)side * side * 4);
  if (!to) return false;
  to += HEADER;
  for (int i = 0; i < side * side; i++, to += 4) {
    const uint8_t *from = rgba + 4 * (size_t)((side - 1 - i / side) * side + i % side);
    memcpy(to, (uint8_t[]){from[2], from[1], from[0], from[3]}, 4);
  }
  return true;
}

static bool personalise(const file_copy *player, qv_engine *engine) {
  const char *title = qv_game(engine)->title;
  bool ok = drop_console(player) && set_text(player, "FileDescription", title) &&
            set_text(player, "ProductName", title);
  for (size_t i = 0; ok && i < sizeof ICON_SIDES / sizeof *ICON_SIDES; i++)
    ok = set_icon(player, engine, ICON_SIDES[i]);
  if (!ok) fputs("quiver: the Windows runner was altered, and has no room for a game\n", stderr);
  return ok;
}

bool ship_for_windows(const shipment *job) {
  bool is_self = strcmp(PROCESS_SYSTEM, "windows") == 0;
  file_copy player;
  bool ok = (is_self ? file_copy_read(&player, process_file()) : read_player(PLAYER, &player)) &&
            check_version(&player, "windows") && personalise(&player, job->engine) &&
            write_executable(job, &player);
  free(player.bytes);
  if (ok) puts("It needs an OpenGL driver, and 64-bit Windows 10 or later.");
  return ok;
}
