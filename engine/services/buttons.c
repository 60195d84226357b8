#include "services/buttons.h"

#include <stdio.h>
#include <string.h>

// Keys are named for what a US keyboard has at their position. A label is the name with a capital,
// unless it follows a bar.
// clang-format off
static const char *const names[QV_PAD1_A] = {
    [4] = "a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m",
    "n", "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "enter", "escape", "backspace", "tab", "space", "-", "=", "[", "]", "\\",
    [51] = ";", "'", "`", ",", ".", "/", "capslock|Caps Lock",
    "f1", "f2", "f3", "f4", "f5", "f6", "f7", "f8", "f9", "f10", "f11", "f12",
    "printscreen|Print Screen", "scrolllock|Scroll Lock", "pause", "insert", "home",
    "pageup|Page Up", "delete", "end", "pagedown|Page Down", "right", "left", "down", "up",
    "numlock|Num Lock", "kp/|Num /", "kp*|Num *", "kp-|Num -", "kp+|Num +", "kpenter|Num Enter",
    "kp1|Num 1", "kp2|Num 2", "kp3|Num 3", "kp4|Num 4", "kp5|Num 5", "kp6|Num 6", "kp7|Num 7",
    "kp8|Num 8", "kp9|Num 9", "kp0|Num 0", "kp.|Num .", "iso|<",
    [224] = "lctrl|Ctrl", "lshift|Shift", "lalt|Alt", "lgui|Meta",
    "rctrl|Right Ctrl", "rshift|Right Shift", "ralt|Right Alt", "rgui|Right Meta",
    [QV_MOUSE_LEFT] = "mouse:left|Left click", "mouse:middle|Middle click",
    "mouse:right|Right click", "mouse:back|Mouse back", "mouse:forward|Mouse forward",
    "mouse:wheelup|Wheel up", "mouse:wheeldown|Wheel down",
    [QV_PAD_A] = "pad:a|Pad A", "pad:b|Pad B", "pad:x|Pad X", "pad:y|Pad Y", "pad:back|Pad Back",
    "pad:guide|Pad Guide", "pad:start|Pad Start", "pad:leftstick|Pad LS", "pad:rightstick|Pad RS",
    "pad:leftshoulder|Pad LB", "pad:rightshoulder|Pad RB",
    "pad:up|Pad up", "pad:down|Pad down", "pad:left|Pad left", "pad:right|Pad right",
    "pad:lefttrigger|Pad LT", "pad:righttrigger|Pad RT",
    "pad:leftstickup|Pad LS up", "pad:leftstickdown|Pad LS down",
    "pad:leftstickleft|Pad LS left", "pad:leftstickright|Pad LS right",
    "pad:rightstickup|Pad RS up", "pad:rightstickdown|Pad RS down",
    "pad:rightstickleft|Pad RS left", "pad:rightstickright|Pad RS right",
};
// clang-format on

enum { PAD_LENGTH = sizeof "pad" - 1 };

const char *button_name(int button, char text[BUTTON_TEXT_BYTES]) {
  const char *name = names[shared_button_of(button)];
  if (!name) return NULL;
  int length = (int)strcspn(name, "|"), pad = pad_number_of(button);
  if (pad)
    (void)snprintf(text, BUTTON_TEXT_BYTES, "pad%c%.*s", '0' + pad, length - PAD_LENGTH,
                   name + PAD_LENGTH);
  else
    (void)snprintf(text, BUTTON_TEXT_BYTES, "%.*s", length, name);
  return text;
}

const char *button_label(int button, char text[BUTTON_TEXT_BYTES]) {
  const char *name = names[shared_button_of(button)], *bar = name ? strchr(name, '|') : NULL;
  if (!name) return NULL;
  int pad = pad_number_of(button);
  if (pad && bar)
    (void)snprintf(text, BUTTON_TEXT_BYTES, "Pad %c%s", '0' + pad, bar + 1 + PAD_LENGTH);
  else
    (void)snprintf(text, BUTTON_TEXT_BYTES, "%s", bar ? bar + 1 : name);
  if (*text >= 'a' && *text <= 'z') *text -= 'a' - 'A';
  return text;
}

int button_named(const char *name) {
  if (strcmp(name, "return") == 0) name = "enter"; // as LÖVE and SDL call these
  if (strcmp(name, "nonusbackslash") == 0) name = "iso";
  int pad = 0, skipped = 0;
  if (strncmp(name, "pad", PAD_LENGTH) == 0 && name[PAD_LENGTH] > '0' &&
      name[PAD_LENGTH] <= '0' + QV_NAMED_PADS) {
    pad = name[PAD_LENGTH] - '0';
    skipped = PAD_LENGTH;
    name += PAD_LENGTH + 1;
  }
  size_t length = strlen(name);
  for (int button = pad ? QV_PAD_A : 0; button < QV_PAD1_A; button++) {
    const char *known = names[button] ? names[button] + skipped : NULL;
    if (known && *known == *name && strcspn(known, "|") == length &&
        memcmp(known, name, length) == 0)
      return pad_button(pad, button);
  }
  return QV_BUTTON_NONE;
}
