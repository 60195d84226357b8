// Any bytes are refused with a file and line, or become UTF-8 that fits and has no carriage return.
#include "fuzz.h"

#include "asset/formats.h"

// Behind a first line of its own, decoded text has nothing left to strip.
static void check_stable(const char *text, size_t length) {
  static const char line[] = "--\n";
  size_t size = sizeof line - 1 + length, again_length;
  char *source = exact_copy(line, sizeof line - 1, length);
  char *again = exact_copy("", 0, script_text_room(size));
  memcpy(source + sizeof line - 1, text, length);
  error failure;
  REQUIRE(script_text_decode(&(qv_file){"a.lua", source, size}, again, &again_length, &failure));
  REQUIRE(again_length == size && memcmp(again, source, size) == 0);
  free(again);
  free(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = exact_copy("", 0, script_text_room(size));
  size_t length;
  error failure = {""};
  if (script_text_decode(&(qv_file){"a.lua", data, size}, text, &length, &failure)) {
    REQUIRE(length <= script_text_room(size) && !memchr(text, '\r', length));
    check_stable(text, length);
  } else {
    REQUIRE(strncmp(failure.text, "a.lua:", 6) == 0 && strtol(failure.text + 6, NULL, 10) > 0);
  }
  free(text);
  return 0;
}
