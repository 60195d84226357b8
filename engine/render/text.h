// Lays out UTF-8 text in lines.
#pragma once

#include "render/painter.h"

text_extent text_measure(assets *source, const label *text);
void paint_text(painter *p, const style *look, const label *text);
