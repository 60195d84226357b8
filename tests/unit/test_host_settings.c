// A host's locale and floating-point modes change nothing in a game, and the host keeps them.
#include <quiver/quiver.h>

#include <fenv.h>
#include <float.h>
#include <locale.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

static const char GAME[] =
    "pool.define('dot', { speed = 33.3, turn = 0.7, fields = { tiny = 0 } })"
    "function game.on_draw() draw.rect(0, 0, 1, 1) end "
    "function game.on_update()"
    "  print('the host has its settings back during this call')"
    "  local o = pool.get('dot', game.time / 3, 0.1)"
    "  o.tiny, o.rotation = 1e-300 / 1e10 * game.tick, 1e-40"
    "  assert(o.tiny * 1e300 > 0 and tostring(1.5) == '1.5' and 1.0 .. '' == '1.0')"
    "  assert(('%.1f'):format(2.51) == '2.5' and not tonumber('1,5') and 'B' < 'a')"
    "  assert(('\\xe4'):upper() == '\\xe4' and not ('\\xe4'):find('%a'))"
    "end";

// What a host would notice of its own settings.
typedef struct symptoms {
  char text[64];
} symptoms;

static symptoms observe(void) {
  volatile float least = FLT_MIN;
  symptoms seen;
  snprintf(seen.text, sizeof seen.text, "%.1f %d %d", 1.5, fegetround(), least / 4 == 0);
  return seen;
}

static void check_settings(void *user, qv_log_kind kind, const char *text, size_t length) {
  (void)kind, (void)text, (void)length;
  symptoms now = observe();
  assert_string_equal(now.text, ((symptoms *)user)->text);
}

static qv_quad *check_settings_to_place(void *user, uint32_t count) {
  (void)count;
  check_settings(user, QV_LOG_PRINT, "", 0);
  return NULL;
}

static uint64_t play(void) {
  symptoms before = observe();
  qv_engine *engine = qv_create(&(qv_desc){.log = check_settings, .user = &before});
  qv_status status = qv_load_memory(engine, &(qv_file){"main.lua", GAME, sizeof GAME - 1}, 1);
  for (int i = 0; i < 30 && status == QV_OK; i++) status = qv_tick(engine);
  qv_draw_desc frame = {.place_quads = check_settings_to_place, .user = &before};
  if (status == QV_OK) status = qv_draw(engine, &frame);
  if (status != QV_OK) fail_msg("%s", qv_error(engine));
  uint64_t hash = qv_hash(engine);
  qv_destroy(engine);
  check_settings(&before, QV_LOG_PRINT, "", 0);
  return hash;
}

static void rounding_changes_nothing(void **state) {
  (void)state;
  static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
  uint64_t expected = play();
  for (size_t i = 0; i < sizeof modes / sizeof *modes; i++) {
    assert_int_equal(fesetround(modes[i]), 0);
    assert_int_equal(play(), expected);
  }
}

static void flushing_to_zero_changes_nothing(void **state) {
  (void)state;
  uint64_t expected = play();
#if defined(__x86_64__)
  __builtin_ia32_ldmxcsr(__builtin_ia32_stmxcsr() | 0x8040);
#elif defined(__aarch64__)
  __asm__ volatile("msr fpcr, %0" : : "r"(1UL << 24));
#else
  skip();
#endif
  assert_int_equal(play(), expected);
  fesetenv(FE_DFL_ENV);
}

static void a_german_locale_changes_nothing(void **state) {
  (void)state;
  uint64_t expected = play();
  char folder[] = "/tmp/quiver-XXXXXX", command[128];
  assert_non_null(mkdtemp(folder));
  setenv("LOCPATH", folder, 1);
  snprintf(command, sizeof command, "localedef -i de_DE -f ISO-8859-1 %s/de_DE", folder);
  bool made = system(command) == 0 && setlocale(LC_ALL, "de_DE"); // NOLINT(cert-env33-c)
  snprintf(command, sizeof command, "rm -r %s", folder);
  assert_int_equal(system(command), 0); // NOLINT(cert-env33-c)
  if (!made) skip();
  assert_string_equal(localeconv()->decimal_point, ",");
  assert_int_equal(play(), expected);
  setlocale(LC_ALL, "C");
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(rounding_changes_nothing),
                                     cmocka_unit_test(flushing_to_zero_changes_nothing),
                                     cmocka_unit_test(a_german_locale_changes_nothing)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
