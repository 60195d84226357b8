#include "script/check.h"
#include "script/module.h"

#include <string.h>

static double *camera_field(lua_State *L) {
  static const char *const names[] = {"x", "y", "zoom", NULL};
  camera *view = &script_of(L)->world->camera;
  double *fields[] = {&view->x, &view->y, &view->zoom};
  for (int i = 0; names[i] && lua_type(L, 2) == LUA_TSTRING; i++)
    if (strcmp(lua_tostring(L, 2), names[i]) == 0) return fields[i];
  fail_unknown(L, 2, "camera", "field", names);
}

static int camera_index(lua_State *L) {
  lua_pushnumber(L, *camera_field(L));
  return 1;
}

static int camera_newindex(lua_State *L) {
  check_not_drawing(L, "moving the camera");
  double *to = camera_field(L);
  bool is_zoom = to == &script_of(L)->world->camera.zoom;
  double value = check_number(L, 3, is_zoom ? "camera.zoom" : "the camera's position");
  if (is_zoom && (value < 1e-6 || value > 1e6))
    fail_expected(L, 3, "camera.zoom", "from 0.000001 to 1000000");
  *to = value;
  return 0;
}

static int restart(lua_State *L) {
  world_reset_camera(script_of(L)->world);
  return 0;
}

static const luaL_Reg methods[] = {
    {"__index", camera_index}, {"__newindex", camera_newindex}, {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart}, {NULL, NULL}};

const module camera_module = {"camera", .metamethods = methods, .events = events};
