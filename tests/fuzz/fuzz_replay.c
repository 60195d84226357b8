// Any bytes are a replay or a reason, and what opens can be played.
#include "fuzz.h"

#include "runtime/engine.h"
#include "runtime/replay/tape.h"

// Making an engine costs as much as opening many replays, so only some are played.
enum { PLAY_ONE_IN = 64, MOST_TICKS = 20 };

static const char game[] = "game.config { id = 'fuzz' }\n"
                           "local saved = save.read('slot')\n"
                           "pool.define('ship', {})\n"
                           "function game.on_update()\n"
                           "  pool.get('ship', input.move())\n"
                           "  pool.get('ship', input.mouse())\n"
                           "  print(input.down('p'), game.args[1], save.read('slot'))\n"
                           "  if input.released('space') then save.write('slot', saved or {}) end\n"
                           "end\n";

static void ignore(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)user, (void)kind, (void)text, (void)length;
}

// Mends the length and the checksums, which would stop nearly every mutation. Returns the last.
static uint32_t mend(uint8_t *bytes, size_t size) {
  if (size < REPLAY_HEADER_BYTES) return 0;
  if (little_endian_get(bytes + REPLAY_LENGTH_AT, 4))
    little_endian_put(bytes + REPLAY_LENGTH_AT, 4, size);
  uint32_t crc = 0;
  for (size_t at = REPLAY_HEADER_BYTES; size - at >= CHUNK_HEADER_BYTES;) {
    size_t length = little_endian_get(bytes + at, 4), room = size - at - CHUNK_HEADER_BYTES;
    if (length > room) length = room;
    crc = crc32_z(crc, bytes + at + CHUNK_HEADER_BYTES, length);
    little_endian_put(bytes + at, 4, length);
    little_endian_put(bytes + at + 4, 4, crc);
    at += CHUNK_HEADER_BYTES + length;
  }
  return crc;
}

static void play(const qv_replay *replay, bool checked) {
  qv_engine *engine = qv_create(&(qv_desc){.replay = replay, .log = ignore});
  REQUIRE(engine);
  if (!checked) tape_diverge(engine->tape, "mutation");
  qv_status status = qv_load_memory(engine, &(qv_file){"main.lua", game, sizeof game - 1}, 1);
  for (int i = 0; i < MOST_TICKS && status == QV_OK; i++) status = qv_tick(engine);
  if (status == QV_OK) status = qv_finish(engine);
  REQUIRE(status == QV_OK || qv_error(engine)[0]);
  qv_destroy(engine);
}

static qv_replay *try_open(const uint8_t *bytes, size_t size) {
  char message[200] = "";
  qv_replay *replay = qv_replay_open(bytes, size, message, sizeof message);
  REQUIRE(replay || message[0]);
  if (!replay) return NULL;
  const qv_replay_info *info = qv_get_replay_info(replay);
  size_t text = strlen(info->engine_version) + (info->failure ? strlen(info->failure) : 0);
  for (int i = 0; i < info->arg_count; i++) text += strlen(info->args[i]);
  REQUIRE(text < size && info->ticks < size);
  return replay;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  qv_replay_free(try_open(data, size));
  uint8_t *mended = exact_copy(data, size, 0);
  uint32_t crc = mend(mended, size);
  qv_replay *replay = try_open(mended, size);
  free(mended);
  if (replay && crc % PLAY_ONE_IN == 0) play(replay, crc >> 30 == 0);
  qv_replay_free(replay);
  return 0;
}
