// Packing and loading zips through the public API.
#include "game_folder.h"

#include "runtime/engine.h"

static void a_package_loads_from_bytes_that_are_then_freed(void **state) {
  game_folder *f = *state;
  write_text(f, "main.lua", "function game.on_update() game.quit(require('code')) end");
  write_text(f, "code.lua", "return 7");
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  assert_int_equal(qv_pack(engine, f->root, NULL, &package), QV_OK);
  assert_int_equal(package->file_count, 2);
  assert_string_equal(package->files[0].name, "code.lua");

  assert_int_equal(qv_load_zip(engine, NULL, 1), QV_ERROR_USAGE);
  for (size_t size = 0; size < package->size - strlen("Quiver game, format 1"); size++)
    assert_int_equal(qv_load_zip(engine, package->zip, size), QV_ERROR_FILE);
  assert_int_equal(qv_load_zip(engine, package->zip, package->size), QV_OK);
  assert_int_equal(qv_load_zip(engine, package->zip, package->size), QV_ERROR_USAGE);
  qv_package_free(package);
  assert_int_equal(qv_tick(engine), QV_QUIT);
  assert_int_equal(qv_game(engine)->exit_code, 7);
  qv_destroy(engine);
}

static void packing_survives_each_refused_allocation(void **state) {
  const game_folder *f = *state;
  qv_engine *engine = qv_create(NULL);
  qv_package *package;
  qv_status status;
  int refusals = 0;
  do {
    engine->services.system.fail_at = engine->services.system.allocations + ++refusals;
    status = qv_pack(engine, f->root, NULL, &package);
  } while (status == QV_ERROR_MEMORY && !package);
  assert_int_equal(status, QV_OK);
  assert_true(refusals > 4);
  qv_package_free(package);
  qv_destroy(engine);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      FOLDER_TEST(a_package_loads_from_bytes_that_are_then_freed),
      FOLDER_TEST(packing_survives_each_refused_allocation),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
