// Unpacks a whole zip at once, so that damage shows at the start and not in the middle of a game.
#include "asset/archive.h"

#include "asset/file_name.h"
#include "asset/files.h"
#include "platform/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zip.h>

typedef struct zip_reader {
  heap *system;
  zip_t *zip;
  char title[512]; // what messages call the zip
  zip_int64_t entry_count;
  error *failure;
} zip_reader;

static asset_status refuse_entry(const zip_reader *r, const char *name, const char *problem) {
  return ASSET_FAIL(ASSET_INVALID, r->failure, "cannot open %s: '%s' %s", r->title, name, problem);
}

static asset_status explain(const zip_reader *r, const char *name, zip_error_t *cause) {
  int code = zip_error_code_zip(cause);
  if (code == ZIP_ER_MEMORY) return asset_no_memory(r->failure);
  if (code == ZIP_ER_COMPNOTSUPP && name)
    return refuse_entry(r, name, "is compressed in an unknown way; zip it again with deflate");
  if (code == ZIP_ER_OPEN || code == ZIP_ER_NOENT)
    return ASSET_FAIL(ASSET_INVALID, r->failure, "cannot open %s: %s", r->title,
                      zip_error_strerror(cause));
  if (name)
    return ASSET_FAIL(ASSET_INVALID, r->failure, "cannot open %s: '%s' is damaged (%s)", r->title,
                      name, zip_error_strerror(cause));
  return ASSET_FAIL(ASSET_INVALID, r->failure,
                    "cannot open %s: it is damaged, cut short or not a zip (%s)", r->title,
                    zip_error_strerror(cause));
}

static asset_status check_version(const zip_reader *r) {
  const char *comment = zip_get_archive_comment(r->zip, NULL, ZIP_FL_ENC_RAW);
  if (!comment || strncmp(comment, ARCHIVE_MARK, strlen(ARCHIVE_MARK)) != 0) return ASSET_OK;
  long version = strtol(comment + strlen(ARCHIVE_MARK), NULL, 10);
  if (version <= ARCHIVE_VERSION) return ASSET_OK;
  return ASSET_FAIL(ASSET_INVALID, r->failure,
                    "cannot open %s: it was packed by a newer Quiver, in format %ld; this one "
                    "reads up to format %d",
                    r->title, version, ARCHIVE_VERSION);
}

// A folder, or what macOS adds to a zip. Some Windows tools part names with backslashes.
static bool is_extra(const char *name) {
  while (*name) {
    size_t length = strcspn(name, "/\\");
    if (!name[length]) return strncmp(name, "._", 2) == 0 || strcmp(name, ".DS_Store") == 0;
    if (length == strlen("__MACOSX") && memcmp(name, "__MACOSX", length) == 0) return true;
    name += length + 1;
  }
  return true;
}

static bool is_link(const zip_reader *r, zip_uint64_t index) {
  enum { UNIX_LINK = 012 }; // the top four bits of a mode
  zip_uint8_t made_on;
  zip_uint32_t attributes;
  return zip_file_get_external_attributes(r->zip, index, 0, &made_on, &attributes) == 0 &&
         made_on == ZIP_OPSYS_UNIX && attributes >> 28 == UNIX_LINK;
}

// Adds up the room that the headers ask for. `unpack_entry` holds them to it.
static asset_status measure(const zip_reader *r, size_t *count, size_t *room) {
  if (r->entry_count > ARCHIVE_MAX_ENTRIES)
    return ASSET_FAIL(ASSET_INVALID, r->failure, "cannot open %s: it has over %d entries", r->title,
                      ARCHIVE_MAX_ENTRIES);
  uint64_t left = (uint64_t)ARCHIVE_MAX_MIB << 20;
  for (zip_int64_t i = 0; i < r->entry_count; i++) {
    zip_stat_t entry;
    if (zip_stat_index(r->zip, i, 0, &entry) != 0) return explain(r, NULL, zip_get_error(r->zip));
    if (is_extra(entry.name)) continue;
    if (entry.encryption_method != ZIP_EM_NONE)
      return refuse_entry(r, entry.name, "is encrypted; zip the game with no password");
    if (is_link(r, i))
      return refuse_entry(r, entry.name, "is a symbolic link; zip the file that it leads to");
    if (entry.size > left)
      return ASSET_FAIL(ASSET_INVALID, r->failure, "cannot open %s: it unpacks to over %d MiB",
                        r->title, ARCHIVE_MAX_MIB);
    left -= entry.size;
    *room += sizeof(qv_file) + strlen(entry.name) + 1 + entry.size;
    ++*count;
  }
  return ASSET_OK;
}

static asset_status unpack_entry(const zip_reader *r, const zip_stat_t *entry, char *to) {
  zip_file_t *file = zip_fopen_index(r->zip, entry->index, 0);
  if (!file) return explain(r, entry->name, zip_get_error(r->zip));
  // Reading past the end is what makes libzip compare the checksum.
  char surplus;
  zip_int64_t got = zip_fread(file, to, entry->size);
  zip_int64_t more = got < 0 ? got : zip_fread(file, &surplus, 1);
  asset_status status = ASSET_OK;
  if (more < 0)
    status = explain(r, entry->name, zip_file_get_error(file));
  else if (more > 0 || (zip_uint64_t)got != entry->size)
    status = refuse_entry(r, entry->name, "is damaged (its size is not the one stated)");
  zip_fclose(file);
  return status;
}

static const char *copy_name(char **end, const char *name) {
  char *copy = memcpy(*end, name, strlen(name) + 1);
  *end += strlen(name) + 1;
  for (char *mark = copy; (mark = strchr(mark, '\\'));) *mark = '/';
  while (copy[0] == '.' && copy[1] == '/') copy += 2;
  return copy;
}

// Last entry first, so that of two with one name the later is found, as unzipping would leave it.
static asset_status unpack_all(const zip_reader *r, const unpacked *game) {
  qv_file *file = game->files;
  char *end = (char *)(game->files + game->count);
  for (zip_int64_t i = r->entry_count - 1; i >= 0; i--) {
    zip_stat_t entry;
    if (zip_stat_index(r->zip, i, 0, &entry) != 0) return explain(r, NULL, zip_get_error(r->zip));
    if (is_extra(entry.name)) continue;
    file->name = copy_name(&end, entry.name);
    if (!name_stays_inside(file->name))
      return refuse_entry(r, entry.name, "is outside the game's folder");
    asset_status status = unpack_entry(r, &entry, end);
    if (status != ASSET_OK) return status;
    file->data = end;
    file->size = entry.size;
    end += entry.size;
    file++;
  }
  return ASSET_OK;
}

// The game is at the top, or else in the only folder there that has a main.lua.
static asset_status find_top(const zip_reader *r, unpacked *game) {
  const char *found = NULL, *rival = NULL;
  for (size_t i = 0; i < game->count; i++) {
    const char *name = game->files[i].name, *slash = strchr(name, '/');
    if (strcmp(name, MAIN_SCRIPT) == 0) return ASSET_OK;
    if (!slash || strcmp(slash + 1, MAIN_SCRIPT) != 0) continue;
    if (found && strcmp(found, name) != 0) rival = found;
    found = name;
  }
  if (rival)
    return ASSET_FAIL(ASSET_INVALID, r->failure,
                      "cannot open %s: it holds more than one game, '%s' and '%s'", r->title, found,
                      rival);
  if (!found)
    return ASSET_FAIL(ASSET_MISSING, r->failure,
                      "%s has no " MAIN_SCRIPT " at its top, nor in a folder there", r->title);
  size_t length = strlen(found) - strlen(MAIN_SCRIPT), kept = 0;
  for (size_t i = 0; i < game->count; i++) {
    qv_file file = game->files[i];
    if (strncmp(file.name, found, length) == 0)
      game->files[kept++] = (qv_file){file.name + length, file.data, file.size};
  }
  game->count = kept;
  return ASSET_OK;
}

static asset_status unpack(zip_reader *r, unpacked *game) {
  r->entry_count = zip_get_num_entries(r->zip, 0);
  size_t room = 0;
  asset_status status = check_version(r);
  if (status == ASSET_OK) status = measure(r, &game->count, &room);
  if (status != ASSET_OK) return status;
  game->files = heap_alloc(r->system, room);
  if (!game->files) return asset_no_memory(r->failure);
  status = unpack_all(r, game);
  return status == ASSET_OK ? find_top(r, game) : status;
}

// Takes over `source` and `cause`, which says why if `source` is NULL.
static asset_status read_source(zip_reader *r, zip_source_t *source, zip_error_t *cause,
                                unpacked *game) {
  unpacked result = {0};
  if (source) r->zip = zip_open_from_source(source, ZIP_RDONLY, cause);
  asset_status status = r->zip ? unpack(r, &result) : explain(r, NULL, cause);
  if (r->zip)
    zip_discard(r->zip);
  else
    zip_source_free(source);
  zip_error_fini(cause);
  if (status == ASSET_OK)
    *game = result;
  else
    free(result.files);
  return status;
}

asset_status archive_read_path(heap *system, const char *path, unpacked *game, error *failure) {
  zip_reader r = {.system = system, .failure = failure};
  snprintf(r.title, sizeof r.title, "the zip '%s'", path);
  zip_error_t cause;
  zip_error_init(&cause);
  return read_source(&r, zip_source_file_create(path, 0, -1, &cause), &cause, game);
}

asset_status archive_read_bytes(heap *system, const void *bytes, size_t size, unpacked *game,
                                error *failure) {
  zip_reader r = {.system = system, .title = "the game's zip", .failure = failure};
  zip_error_t cause;
  zip_error_init(&cause);
  return read_source(&r, zip_source_buffer_create(bytes, size, 0, &cause), &cause, game);
}

bool archive_has_signature(const char *path) {
  FILE *file = file_open(path, "rb");
  if (!file) return false;
  char start[4];
  bool found = fread(start, sizeof start, 1, file) == 1 && memcmp(start, "PK\3\4", 4) == 0;
  fclose(file);
  return found;
}
