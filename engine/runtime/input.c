// The host's side of input.
#include "runtime/engine.h"

#include <math.h>

int qv_button_named(const char *name) { return name ? button_named(name) : QV_BUTTON_NONE; }

static bool is_pad(int pad) { return pad >= 0 && pad < QV_MAX_PADS; }
static bool takes_text(const qv_engine *engine) { return engine && engine->services.game->typing; }

void qv_set_button(qv_engine *engine, int button, bool down) {
  if (engine && button > QV_BUTTON_NONE && button < QV_BUTTON_COUNT)
    input_report_button(&engine->services.input, button, down, takes_text(engine));
}

void qv_set_pad_button(qv_engine *engine, int pad, int button, bool down) {
  if (engine && is_pad(pad)) input_report_pad_button(&engine->services.input, pad, button, down);
}

void qv_set_pad_stick(qv_engine *engine, int pad, qv_stick stick, float x, float y) {
  if (!engine || !is_pad(pad)) return;
  host_settings host;
  host_settings_suspend(&host);
  if ((stick == QV_STICK_LEFT || stick == QV_STICK_RIGHT) && isfinite(x) && isfinite(y))
    input_report_stick(&engine->services.input, pad, stick, (tilt){x, y});
  host_settings_restore(&host);
}

void qv_set_stick(qv_engine *engine, qv_stick stick, float x, float y) {
  qv_set_pad_stick(engine, 0, stick, x, y);
}

void qv_set_mouse(qv_engine *engine, float x, float y) {
  if (!engine || !isfinite(x) || !isfinite(y)) return;
  engine->services.input.now.mouse_x = x;
  engine->services.input.now.mouse_y = y;
}

void qv_type_text(qv_engine *engine, const char *text) {
  if (!takes_text(engine) || !text) return;
  input_report_text(&engine->services.input, text);
  qv_set_composing(engine, "");
}

void qv_set_composing(qv_engine *engine, const char *text) {
  if (takes_text(engine) && text)
    input_copy_text(engine->services.input.now.texts[TEXT_COMPOSING], TICK_TEXT_BYTES, text);
}

void qv_set_key_label(qv_engine *engine, int key, const char *label) {
  if (engine && label && key > QV_BUTTON_NONE && key < QV_KEY_COUNT)
    input_copy_text(engine->services.input.labels[key], QV_MAX_LABEL_BYTES + 1, label);
}

void qv_set_fullscreen(qv_engine *engine, bool fullscreen) {
  if (engine) button_put(&engine->services.input.now.down, BUTTON_FULLSCREEN, fullscreen);
}
