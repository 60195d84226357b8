// Starling's XML, which Kenney's packs use, and TexturePacker's own.
#include "asset/sheet_reader.h"

#include <expat.h>
#include <math.h>
#include <stdlib.h>

typedef struct element {
  sheet_reader *reader;
  const char **attributes; // names and values by turns
} element;

static const char *string(element e, const char *name) {
  for (const char **pair = e.attributes; *pair; pair += 2)
    if (strcmp(pair[0], name) == 0) return pair[1];
  return "";
}

// Some tools write a fraction, which is dropped.
static int optional(element e, const char *name) {
  char *end;
  double found = (double)strtoll(string(e, name), &end, 10);
  if ((!*end || *end == '.') && fabs(found) <= LARGEST_NUMBER) return (int)found;
  sheet_refuse(e.reader, "%s=\"%s\" is not a number of a usable size", name, string(e, name));
  return 0;
}

static int number(element e, const char *name) {
  if (!*string(e, name)) sheet_refuse(e.reader, "the attribute %s is missing", name);
  return optional(e, name);
}

// What the two formats call the same things.
typedef struct dialect {
  const char *element, *name, *width, *height, *left, *top, *full_width, *full_height;
  const char *rotated, *yes;
  int offset_sign;
} dialect;

static const dialect DIALECTS[] = {
    {"SubTexture", "name", "width", "height", "frameX", "frameY", "frameWidth", "frameHeight",
     "rotated", "true", -1},
    {"sprite", "n", "w", "h", "oX", "oY", "oW", "oH", "r", "y", 1},
};

static void read_cell(element e, const dialect *d) {
  sheet_cell cell = {.rotated = strcmp(string(e, d->rotated), d->yes) == 0};
  cell.x = number(e, "x");
  cell.y = number(e, "y");
  cell.width = number(e, cell.rotated ? d->height : d->width);
  cell.height = number(e, cell.rotated ? d->width : d->height);
  cell.left = optional(e, d->left) * d->offset_sign;
  cell.top = optional(e, d->top) * d->offset_sign;
  cell.full_width = optional(e, d->full_width);
  cell.full_height = optional(e, d->full_height);
  sheet_add_cell(e.reader, string(e, d->name), cell);
}

static void start_element(void *parser, const char *name, const char **attributes) {
  sheet_reader *r = XML_GetUserData((XML_Parser)parser);
  element e = {r, attributes};
  r->line = (uint32_t)XML_GetCurrentLineNumber(parser);
  if (strcmp(name, "TextureAtlas") == 0) sheet_set_image(r, string(e, "imagePath"));
  for (const dialect *d = DIALECTS; d < DIALECTS + COUNT_OF(DIALECTS); d++)
    if (strcmp(name, d->element) == 0) read_cell(e, d);
  if (r->status != ASSET_OK) XML_StopParser(parser, false);
}

bool sheet_read_xml(sheet_reader *r) {
  XML_Parser parser = XML_ParserCreate(NULL);
  if (!parser) return sheet_no_memory(r);
  XML_SetUserData(parser, r);
  XML_UseParserAsHandlerArg(parser);
  XML_SetStartElementHandler(parser, start_element);
  if (XML_Parse(parser, r->file->data, (int)r->file->size, true) != XML_STATUS_OK) {
    enum XML_Error code = XML_GetErrorCode(parser);
    r->line = (uint32_t)XML_GetCurrentLineNumber(parser);
    if (code == XML_ERROR_NO_MEMORY) sheet_no_memory(r);
    sheet_refuse(r, "this is not valid XML: %s", XML_ErrorString(code));
  }
  XML_ParserFree(parser);
  return r->status == ASSET_OK;
}
