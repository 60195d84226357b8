// The `audio` module.
#include "script/check.h"
#include "script/module.h"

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

static int audio_play(lua_State *L) {
  static const char *const keys[] = {"volume", "pitch", "pan", NULL};
  check_not_drawing(L, "audio.play");
  qv_sound_command play = {.action = QV_SOUND_PLAY, .volume = 1, .pitch = 1};
  play.sound = check_sound(L, 1, "audio.play: file");
  if (!lua_isnoneornil(L, 2)) {
    check_keys(L, 2, "audio.play: options", keys);
    if (push_option(L, 2, "volume")) play.volume = (float)check_volume(L, -1, "audio.play: volume");
    if (push_option(L, 2, "pitch"))
      play.pitch = (float)clamp(check_size(L, -1, "audio.play: pitch"), 1.0 / 8, 8);
    if (push_option(L, 2, "pan"))
      play.pan = (float)clamp(check_number(L, -1, "audio.play: pan"), -1, 1);
  }
  sound_queue_add(&services_of(L)->sounds, play);
  return 0;
}

static int audio_music(lua_State *L) {
  static const char *const keys[] = {"volume", "loop", NULL};
  check_not_drawing(L, "audio.music");
  qv_sound_command music = {.action = QV_SOUND_MUSIC, .volume = 1, .pitch = 1, .loop = true};
  if (lua_isnoneornil(L, 1))
    music.action = QV_SOUND_STOP_MUSIC;
  else
    music.sound = check_sound(L, 1, "audio.music: file");
  if (!lua_isnoneornil(L, 2)) {
    check_keys(L, 2, "audio.music: options", keys);
    if (push_option(L, 2, "volume"))
      music.volume = (float)check_volume(L, -1, "audio.music: volume");
    if (push_option(L, 2, "loop")) music.loop = check_flag(L, -1, "audio.music: loop");
  }
  sound_queue_add(&services_of(L)->sounds, music);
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

static const luaL_Reg functions[] = {{"load", audio_load},
                                     {"play", audio_play},
                                     {"music", audio_music},
                                     {"volume", audio_volume},
                                     {NULL, NULL}};

const module audio_module = {"audio", .functions = functions};
