// `quiver new`.
#include "base/text.h"
#include "platform/process.h"
#include "player/commands.h"

#include <quiver/engine.h>

#include <ctype.h>

// The starter game, and the definitions for editors.
extern const qv_file starter_files[], stub_files[];
extern const size_t starter_files_count, stub_files_count;

// The starter has this text where the title and the id go.
#define STARTER_NAMES "title = \"Starter\", id = \"starter\""

enum { LONGEST_NAME = 48 };

static size_t file_count(void) { return starter_files_count + stub_files_count; }

static const qv_file *file_at(size_t i) {
  return i < starter_files_count ? &starter_files[i] : &stub_files[i - starter_files_count];
}

static bool join(char path[MAX_PATH_BYTES], const char *folder, const char *name) {
  const char *slash = *path_leaf(folder) ? "/" : "";
  if (snprintf(path, MAX_PATH_BYTES, "%s%s%s", folder, slash, name) < MAX_PATH_BYTES) return true;
  errno = ENAMETOOLONG;
  return cannot_write(folder);
}

static bool is_free(const char *path) {
  if (file_look_at_link(path) == FILE_NONE) return errno == ENOENT || cannot_write(path);
  fprintf(stderr, "quiver: %s exists already, so nothing was written\n", path);
  return false;
}

// The folder's own name, less what would need quoting in Lua or trouble a save's path.
static void name_after(const char *folder, char title[LONGEST_NAME + 1]) {
  char whole[MAX_PATH_BYTES];
  size_t length = 0;
  for (const char *at = path_resolve(folder, whole) ? strrchr(whole, '/') + 1 : ""; *at; at++) {
    unsigned char byte = (unsigned char)*at;
    bool begins_character = (byte & 0xC0) != 0x80;
    if (length == LONGEST_NAME || (begins_character && length > LONGEST_NAME - 4)) break;
    if (byte >= 0x80 || isalnum(byte) || (length && strchr(" -_", byte))) title[length++] = *at;
  }
  while (length && title[length - 1] == ' ') length--;
  title[length] = '\0';
  if (!length) snprintf(title, LONGEST_NAME + 1, "game");
}

static void write_names(FILE *file, const char *folder) {
  char title[LONGEST_NAME + 1];
  name_after(folder, title);
  fprintf(file, "title = \"%s\", id = \"", title);
  for (const char *at = title; *at; at++)
    fputc(*at == ' ' ? '-' : tolower((unsigned char)*at), file);
  fputc('"', file);
}

static bool write_new(const char *path, const qv_file *source, const char *folder) {
  FILE *file = folders_make_for(path, false) ? file_open(path, "wbx") : NULL;
  if (!file) return cannot_write(path);
  const char *text = source->data, *end = text + source->size;
  const char *names = bytes_find(text, source->size, STARTER_NAMES, strlen(STARTER_NAMES));
  if (names) {
    fwrite(text, 1, (size_t)(names - text), file);
    write_names(file, folder);
    text = names + strlen(STARTER_NAMES);
  }
  fwrite(text, 1, (size_t)(end - text), file);
  bool ok = !ferror(file);
  if (fclose(file) == 0 && ok) return true;
  cannot_write(path);
  file_remove(path);
  return false;
}

// Half a game would stand in the way of the next try.
static int take_back(const char *folder, size_t written) {
  char path[MAX_PATH_BYTES];
  while (written-- > 0)
    if (join(path, folder, file_at(written)->name)) file_remove(path);
  return STATUS_FAILED;
}

// Quoted as this system's shell needs it. On Windows a last backslash would escape the quote.
static void print_command(const char *folder) {
  int length = (int)strlen(folder);
  if (!strpbrk(folder, " \t()&;$*?"))
    printf("  quiver run %s\n", folder);
  else if (strcmp(PROCESS_SYSTEM, "windows") == 0)
    printf("  quiver run \"%.*s\"\n", folder[length - 1] == '\\' ? length - 1 : length, folder);
  else
    printf("  quiver run '%s'\n", folder);
}

int new_game(const char *folder) {
  char path[MAX_PATH_BYTES];
  for (size_t i = 0; i < file_count(); i++)
    if (!join(path, folder, file_at(i)->name) || !is_free(path)) return STATUS_FAILED;
  for (size_t i = 0; i < file_count(); i++)
    if (!join(path, folder, file_at(i)->name) || !write_new(path, file_at(i), folder))
      return take_back(folder, i);
  printf("Made a game in %s. Play it, and edit its main.lua while it runs:\n", folder);
  print_command(folder);
  return STATUS_OK;
}
