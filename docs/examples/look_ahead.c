// Plays dodge with no window by trying each move in a snapshot first: look_ahead scripts/dodge
#include <quiver/quiver.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { STEP = 8, HORIZON = 32, LONGEST = 40 * QV_TICK_RATE }; // in ticks

static const float MOVES[][2] = {{0, 0},  {1, 0},   {1, 1},  {0, 1}, {-1, 1},
                                 {-1, 0}, {-1, -1}, {0, -1}, {1, -1}};

static void check(qv_engine *engine, bool ok) {
  if (ok) return;
  fprintf(stderr, "%s\n", qv_error(engine));
  exit(1);
}

// Holds one move, and returns how many of the ticks the player lived through.
static int hold(qv_engine *engine, qv_object player, size_t move, int ticks) {
  qv_set_stick(engine, QV_STICK_LEFT, MOVES[move][0], MOVES[move][1]);
  for (int lived = 0; lived < ticks; lived++) {
    check(engine, qv_tick(engine) == QV_OK);
    if (!qv_object_alive(engine, player)) return lived;
  }
  return ticks;
}

static double read_number(qv_engine *engine, qv_object object, const char *field) {
  qv_value value;
  check(engine, qv_object_read(engine, object, field, &value) == QV_OK);
  return qv_to_number(value);
}

// The move that lives longest, and of those the one that ends nearest the middle.
static size_t choose(qv_engine *engine, qv_object player) {
  qv_snapshot *now = qv_snapshot_save(engine);
  check(engine, now != NULL);
  size_t best = 0;
  double best_worth = -INFINITY;
  for (size_t move = 0; move < sizeof MOVES / sizeof *MOVES; move++) {
    int lived = hold(engine, player, move, HORIZON);
    double worth = 1000.0 * lived;
    if (lived == HORIZON)
      worth -=
          hypot(read_number(engine, player, "x") - 640, read_number(engine, player, "y") - 360);
    if (worth > best_worth) best = move, best_worth = worth;
    check(engine, qv_snapshot_restore(engine, now) == QV_OK);
  }
  qv_snapshot_free(now);
  return best;
}

static double seconds_survived(const char *game, bool looks_ahead) {
  const char *args[] = {"--start", "15"}; // harder, and it leaves the player's best time alone
  qv_engine *engine = qv_create(&(qv_desc){.seed = 7, .args = args, .arg_count = 2});
  check(engine, qv_load(engine, game) == QV_OK);
  qv_set_button(engine, qv_button_named("space"), true); // leaves the title
  check(engine, qv_tick(engine) == QV_OK);

  qv_object player = 0;
  size_t count;
  check(engine, qv_object_list(engine, "player", &player, 1, &count) == QV_OK);
  int ticks = 0;
  while (ticks < LONGEST && qv_object_alive(engine, player))
    ticks += hold(engine, player, looks_ahead ? choose(engine, player) : 0, STEP);
  qv_destroy(engine);
  return (double)ticks / QV_TICK_RATE;
}

int main(int argc, char **argv) {
  const char *game = argc > 1 ? argv[1] : "scripts/dodge";
  double still = seconds_survived(game, false), ahead = seconds_survived(game, true);
  printf("standing still: %.1f s\nlooking ahead:  %.1f s\n", still, ahead);
  return ahead > 5 * still ? 0 : 1;
}
