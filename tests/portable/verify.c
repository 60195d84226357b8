// replay_verify GAME REPLAY: plays the replay at each vector width of this CPU, drawn and not.
#include <quiver/quiver.h>

#include <inttypes.h>
#include <stdio.h>

static qv_replay *read_replay(const char *path) {
  static char bytes[1 << 20];
  char message[256] = "it cannot be opened";
  FILE *file = fopen(path, "rb");
  qv_replay *replay = NULL;
  if (file) {
    replay = qv_replay_open(bytes, fread(bytes, 1, sizeof bytes, file), message, sizeof message);
    fclose(file);
  }
  if (!replay) fprintf(stderr, "%s: %s\n", path, message);
  return replay;
}

static bool play(const char *game, const qv_replay *replay, int width, bool drawn) {
  qv_engine *engine = qv_create(&(qv_desc){.replay = replay, .vector_width = width});
  if (!engine) return false;
  qv_status status = QV_OK;
  if (qv_get_stats(engine)->vector_width == width) {
    uint64_t ticks = qv_get_replay_info(replay)->ticks;
    status = qv_load(engine, game);
    for (uint64_t tick = 0; tick < ticks && status == QV_OK; tick++) {
      status = qv_tick(engine);
      if (drawn && status == QV_OK) status = qv_draw(engine, NULL);
    }
    if (status == QV_QUIT) status = QV_OK;
    printf("width %d, %s: %" PRIu64 " ticks, hash %016" PRIx64 "\n", width,
           drawn ? "drawn" : "not drawn", qv_get_stats(engine)->ticks, qv_hash(engine));
    if (status != QV_OK) fprintf(stderr, "%s\n", qv_error(engine));
  } else if (drawn) {
    printf("width %d: not on this CPU\n", width);
  }
  qv_destroy(engine);
  return status == QV_OK;
}

int main(int argc, char **argv) {
  if (argc != 3) {
    fputs("usage: replay_verify GAME REPLAY\n", stderr);
    return 2;
  }
  qv_replay *replay = read_replay(argv[2]);
  bool same = replay != NULL;
  for (int width = 4; width <= 16 && same; width *= 2)
    same = play(argv[1], replay, width, false) && play(argv[1], replay, width, true);
  qv_replay_free(replay);
  return same ? 0 : 1;
}
