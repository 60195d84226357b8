#include "sim/field.h"

#include "hosting.h"

// The state hash, and so every replay, depends on these.
static void released_fields_keep_their_ids(void **state) {
  (void)state;
  char names[512] = "";
  for (unsigned id = 1; id <= LAST_RESERVED_ID; id++)
    for (field f = 0; f < FIELD_COUNT; f++)
      if (field_infos[f].id == id)
        snprintf(names + strlen(names), sizeof names - strlen(names), "%s ", field_infos[f].name);
  assert_string_equal(names, "x y vx vy angle speed lifetime rotation scale sprite frame flip_x "
                             "color alpha z visible collides radius length width height accel "
                             "drag min_speed max_speed turn gravity spin target owner parent age "
                             "type data world_x world_y world_angle ");
}

static void each_named_field_has_an_id_of_its_own(void **state) {
  (void)state;
  for (field f = 0; f < FIELD_COUNT; f++) {
    assert_int_equal(field_infos[f].id != 0, field_infos[f].name != NULL);
    for (field other = 0; other < f && field_infos[f].id; other++)
      assert_int_not_equal(field_infos[f].id, field_infos[other].id);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(released_fields_keep_their_ids),
      cmocka_unit_test(each_named_field_has_an_id_of_its_own),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
