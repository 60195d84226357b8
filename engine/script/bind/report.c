// game.report.
#include "script/module.h"

const module report_module = {0};
