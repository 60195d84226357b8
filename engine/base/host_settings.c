#include "base/host_settings.h"

void host_settings_suspend(host_settings *saved) {
  saved->standard_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); // built in: no allocation
  saved->locale = uselocale(saved->standard_locale);
  fegetenv(&saved->floats);
  fesetenv(FE_DFL_ENV);
}

void host_settings_restore(const host_settings *saved) {
  fesetenv(&saved->floats);
  uselocale(saved->locale);
  if (saved->standard_locale) freelocale(saved->standard_locale);
}
