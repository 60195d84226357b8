// The `audio` module.
#include "asset/sounds.h"
#include "script/check.h"
#include "script/module.h"
#include "script/objects/fields.h"

typedef struct audio_state {
  int64_t last_id, last_declared_id;
} audio_state;

extern const module audio_module;

static uint32_t check_sound(lua_State *L, int index, const char *what) {
  return check_asset(L, index, what, assets_load_sound);
}

// These values are often computed, so one that overshoots is held at its limit.
static double clamp(double value, double low, double high) { return fmin(fmax(value, low), high); }

static double check_volume(lua_State *L, int index, const char *what) {
  return clamp(check_number(L, index, what), 0, 1);
}

static int audio_load(lua_State *L) {
  for (int i = 1; i == 1 || i <= lua_gettop(L); i++) check_sound(L, i, "audio.load: file");
  return 0;
}

static float check_fade(lua_State *L, int index, const char *what) {
  return (float)fmin(check_size(L, index, what), LONGEST_FADE);
}

// The plays at the files' top levels count downwards, and afresh in each reload. So they get the
// same ids again, and a loop among them goes on unbroken unless it was edited or removed.
static int64_t next_id(lua_State *L) {
  audio_state *state = module_state(L, &audio_module);
  return script_of(L)->now.declaring ? --state->last_declared_id : ++state->last_id;
}

static int audio_play(lua_State *L) {
  static const char *const keys[] = {"volume", "pitch", "pan", "loop", "owner", NULL};
  check_not_drawing(L, "audio.play");
  services *all = services_of(L);
  sound_request play = {.command = {.action = QV_SOUND_PLAY, .volume = 1, .pitch = 1}};
  qv_sound_command *command = &play.command;
  command->sound = check_sound(L, 1, "audio.play: file");
  if (!lua_isnoneornil(L, 2)) {
    check_keys(L, 2, "audio.play: options", keys);
    if (push_option(L, 2, "volume"))
      command->volume = (float)check_volume(L, -1, "audio.play: volume");
    if (push_option(L, 2, "pitch"))
      command->pitch = (float)clamp(check_size(L, -1, "audio.play: pitch"), 1.0 / 8, 8);
    if (push_option(L, 2, "pan"))
      command->pan = (float)clamp(check_number(L, -1, "audio.play: pan"), -1, 1);
    if (push_option(L, 2, "loop")) play.repeats = check_flag(L, -1, "audio.play: loop");
    if (push_option(L, 2, "owner"))
      play.owner = object_handle(check_object(L, lua_gettop(L), "audio.play: owner"));
  }
  play.pauses = play.owner && !all->game->paused;
  play.id = next_id(L);
  if (play.repeats && !sound_loops_add(&all->game->loops, all->world, &play)) fail_memory(L);
  sound_queue_add(&all->sounds, &play);
  lua_pushinteger(L, play.id);
  return 1;
}

static int audio_stop(lua_State *L) {
  lua_settop(L, 2);
  check_not_drawing(L, "audio.stop");
  if (!lua_isinteger(L, 1)) fail_expected(L, 1, "audio.stop: the id", "what audio.play returned");
  sound_stop stop = {lua_tointeger(L, 1),
                     lua_isnil(L, 2) ? 0 : check_fade(L, 2, "audio.stop: fade")};
  sound_loops_remove(&script_of(L)->game->loops, stop.id, stop.id);
  sound_queue_stop(&services_of(L)->sounds, stop);
  return 0;
}

static double check_loop_start(lua_State *L, int index, uint32_t sound) {
  const sound_info *info = &sounds_data(assets_sounds(services_of(L)->assets), sound)->info;
  index = lua_absindex(L, index);
  double start = check_size(L, index, "audio.music: loop_start");
  double length = (double)info->frames / info->rate;
  if (start >= length)
    fail_expected(L, index, "audio.music: loop_start",
                  lua_pushfstring(L, "less than the file's %f seconds", length));
  return start;
}

static int audio_music(lua_State *L) {
  static const char *const keys[] = {"volume", "loop", "fade", "loop_start", NULL};
  check_not_drawing(L, "audio.music");
  sound_request music = {
      .command = {.action = QV_SOUND_MUSIC, .volume = 1, .pitch = 1, .loop = true}};
  qv_sound_command *command = &music.command;
  if (lua_isnoneornil(L, 1))
    command->action = QV_SOUND_STOP_MUSIC;
  else
    command->sound = check_sound(L, 1, "audio.music: file");
  if (!lua_isnoneornil(L, 2)) {
    check_keys(L, 2, "audio.music: options", keys);
    if (push_option(L, 2, "volume"))
      command->volume = (float)check_volume(L, -1, "audio.music: volume");
    if (push_option(L, 2, "loop")) command->loop = check_flag(L, -1, "audio.music: loop");
    if (push_option(L, 2, "fade")) music.fade = check_fade(L, -1, "audio.music: fade");
    music.has_loop_start = command->sound && push_option(L, 2, "loop_start");
    if (music.has_loop_start) music.loop_start = check_loop_start(L, -1, command->sound);
  }
  music.repeats = command->loop;
  sound_queue_add(&services_of(L)->sounds, &music);
  return 0;
}

static int audio_volume(lua_State *L) {
  static const char *const kinds[] = {"sounds", "music", NULL};
  int kind =
      lua_isnoneornil(L, 2) ? VOLUME_MASTER : check_choice(L, 2, "audio.volume: kind", kinds);
  double *volume = &script_of(L)->game->volumes[kind];
  if (!lua_isnoneornil(L, 1)) {
    check_not_drawing(L, "audio.volume");
    *volume = check_volume(L, 1, "audio.volume: volume");
  }
  lua_pushnumber(L, *volume);
  return 1;
}

// The top levels do not run again, so their loops stay.
static int restart(lua_State *L) {
  sound_loops_remove(&script_of(L)->game->loops, 1, INT64_MAX);
  return 0;
}

static int mark(lua_State *L) {
  mark_put(L, "sound", ((const audio_state *)module_state(L, &audio_module))->last_id);
  return 0;
}

static int end_since(lua_State *L) {
  lua_Integer last_id = mark_get(L, "sound");
  if (last_id < INT64_MAX) sound_loops_remove(&script_of(L)->game->loops, last_id + 1, INT64_MAX);
  return 0;
}

static int before_reload(lua_State *L) {
  sound_loops_remove(&script_of(L)->game->loops, INT64_MIN, -1);
  ((audio_state *)module_state(L, &audio_module))->last_declared_id = 0;
  return 0;
}

static const luaL_Reg functions[] = {{"load", audio_load},     {"play", audio_play},
                                     {"stop", audio_stop},     {"music", audio_music},
                                     {"volume", audio_volume}, {NULL, NULL}};
static const luaL_Reg events[] = {{"restart", restart},
                                  {"mark", mark},
                                  {"end_since", end_since},
                                  {"before_reload", before_reload},
                                  {NULL, NULL}};

const module audio_module = {"audio", .functions = functions, .events = events,
                             .state_size = sizeof(audio_state)};
