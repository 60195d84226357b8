// `quiver new`.
#include "platform/process.h"
#include "player/bundled.h"
#include "player/commands.h"

#include <quiver/engine.h>

#include <ctype.h>

// The starter game, a test that fits any bundled game, and the settings and definitions for
// editors.
extern const qv_file starter_files[], copy_files[], editor_files[], stub_files[];

enum { LONGEST_NAME = 48, MAX_FILES = 2 * MAX_BUNDLED_FILES };

static size_t add_files(qv_file files[MAX_FILES], size_t count, const qv_file *more) {
  while (more->name && count < MAX_FILES) files[count++] = *more++;
  return count;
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
  // Each main.lua has `title = "...", id = "..."`. A copy must not share that game's saves.
  const char *title = strcmp(source->name, "main.lua") == 0 ? strstr(text, "title = \"") : NULL;
  const char *id = title ? strstr(title, "id = \"") : NULL;
  if (id) {
    fwrite(text, 1, (size_t)(title - text), file);
    write_names(file, folder);
    id += strlen("id = \"");
    text = id + strcspn(id, "\"") + 1;
  }
  fwrite(text, 1, (size_t)(end - text), file);
  bool ok = !ferror(file);
  if (fclose(file) == 0 && ok) return true;
  cannot_write(path);
  file_remove(path);
  return false;
}

// Half a game would stand in the way of the next try.
static int take_back(const char *folder, const qv_file *files, size_t written) {
  char path[MAX_PATH_BYTES];
  while (written-- > 0)
    if (join(path, folder, files[written].name)) file_remove(path);
  return STATUS_FAILED;
}

// Quoted as this system's shell needs it. On Windows a last backslash would escape the quote.
static void print_command(const char *command, const char *folder) {
  int length = (int)strlen(folder);
  if (!strpbrk(folder, " \t()&;$*?"))
    printf("  quiver %s %s\n", command, folder);
  else if (strcmp(PROCESS_SYSTEM, "windows") == 0)
    printf("  quiver %s \"%.*s\"\n", command, folder[length - 1] == '\\' ? length - 1 : length,
           folder);
  else
    printf("  quiver %s '%s'\n", command, folder);
}

int new_game(const options *given) {
  const char *folder = given->game;
  qv_file files[MAX_FILES];
  size_t count = given->from ? add_files(files, bundled_game(given->from, files), copy_files)
                             : add_files(files, 0, starter_files);
  count = add_files(files, add_files(files, count, editor_files), stub_files);
  char path[MAX_PATH_BYTES];
  for (size_t i = 0; i < count; i++)
    if (!join(path, folder, files[i].name) || !is_free(path)) return STATUS_FAILED;
  for (size_t i = 0; i < count; i++)
    if (!join(path, folder, files[i].name) || !write_new(path, &files[i], folder))
      return take_back(folder, files, i);
  printf("Made a game in %s. Play it, and edit its main.lua while it runs:\n", folder);
  print_command("run", folder);
  puts("Run its test:");
  print_command("test", folder);
  return STATUS_OK;
}
