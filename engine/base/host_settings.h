// A host may have set its thread's locale, rounding mode or flush-to-zero, and each would change
// what a game computes. The engine puts them aside while it works.
#pragma once

#include <fenv.h>
#include <locale.h>

typedef struct host_settings {
  locale_t locale, standard_locale;
  fenv_t floats;
} host_settings;

// Switches the calling thread to the C locale and default arithmetic, until the matching restore.
void host_settings_suspend(host_settings *saved);
void host_settings_restore(const host_settings *saved);
