// What the console and the inspector need from the engine.
#include "script/module.h"

const module inspect_module = {0};
