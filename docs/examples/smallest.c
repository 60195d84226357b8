// Plays ten seconds of a game with no window: smallest scripts/dodge
#include <quiver/quiver.h>

#include <inttypes.h>
#include <stdio.h>

int main(int argc, char **argv) {
  qv_engine *engine = qv_create(&(qv_desc){.seed = 7});
  qv_status status = qv_load(engine, argc > 1 ? argv[1] : "scripts/dodge");
  for (int i = 0; i < 10 * QV_TICK_RATE && status == QV_OK; i++) status = qv_tick(engine);

  bool failed = status != QV_OK && status != QV_QUIT;
  if (failed)
    fprintf(stderr, "%s\n", qv_error(engine));
  else
    printf("hash %016" PRIx64 "\n", qv_hash(engine));
  qv_destroy(engine);
  return failed;
}
