// The host's side of input.
#include "runtime/engine.h"

#include <math.h>

int qv_button_named(const char *name) { return name ? button_named(name) : QV_BUTTON_NONE; }

void qv_set_button(qv_engine *engine, int button, bool down) {
  if (!engine) return;
  if (button > QV_BUTTON_NONE && button < QV_BUTTON_COUNT)
    input_report_button(&engine->services.input, button, down);
}

void qv_set_stick(qv_engine *engine, qv_stick stick, float x, float y) {
  if (!engine) return;
  host_settings host;
  host_settings_suspend(&host);
  if ((stick == QV_STICK_LEFT || stick == QV_STICK_RIGHT) && isfinite(x) && isfinite(y))
    input_report_stick(&engine->services.input, stick, x, y);
  host_settings_restore(&host);
}

void qv_set_mouse(qv_engine *engine, float x, float y) {
  if (!engine || !isfinite(x) || !isfinite(y)) return;
  engine->services.input.now.mouse_x = x;
  engine->services.input.now.mouse_y = y;
}
