#include "player/replay_files.h"

#include "platform/files.h"
#include "player/commands.h"

#include <quiver/stats.h>

#include <inttypes.h>
#include <stdlib.h>

// The file is opened late, so that a mistyped game does not cost an older recording.
static bool write_recording(void *user, uint64_t offset, const void *bytes, size_t size,
                            uint64_t total) {
  replay_files *files = user;
  if (!files->recording) files->recording = file_open(files->record_path, "wb");
  FILE *file = files->recording;
  return (file && fseek(file, (long)offset, SEEK_SET) == 0 &&
          fwrite(bytes, 1, size, file) == size && file_set_size(file, total)) ||
         cannot_write(files->record_path);
}

// Stops a little past the largest replay, which is enough for it to be refused.
static char *read_whole(FILE *file, size_t *size) {
  char *bytes = NULL;
  *size = 0;
  for (size_t capacity = 1 << 16;; capacity *= 2) {
    if (capacity > QV_REPLAY_MAX_BYTES) capacity = (size_t)QV_REPLAY_MAX_BYTES + 1;
    char *grown = realloc(bytes, capacity);
    if (!grown) break;
    bytes = grown;
    *size += fread(bytes + *size, 1, capacity - *size, file);
    if (ferror(file)) break;
    if (*size < capacity || *size > QV_REPLAY_MAX_BYTES) return bytes;
  }
  free(bytes);
  return NULL;
}

static qv_replay *read_replay(const char *path) {
  char message[256];
  size_t size;
  FILE *file = file_open(path, "rb");
  char *bytes = file ? read_whole(file, &size) : NULL;
  if (!bytes) snprintf(message, sizeof message, "%s", strerror(errno));
  if (file) fclose(file);
  qv_replay *replay = bytes ? qv_replay_open(bytes, size, message, sizeof message) : NULL;
  free(bytes);
  if (!replay) fprintf(stderr, "quiver: cannot replay %s: %s\n", path, message);
  return replay;
}

bool replay_files_open(replay_files *files, const options *given, qv_desc *desc) {
  if (given->record) {
    files->record_path = given->record;
    desc->record = write_recording;
    desc->record_user = files;
  }
  if (!given->replay) return true;
  desc->replay = files->replay = read_replay(given->replay);
  if (!files->replay) return false;
  const qv_replay_info *info = qv_get_replay_info(files->replay);
  if (info->cut_off)
    fprintf(stderr, "quiver: %s was cut off while recording; it plays up to tick %" PRIu64 "\n",
            given->replay, info->ticks);
  return true;
}

bool replay_files_played(const replay_files *files, const options *given, qv_engine *engine) {
  if (given->watch && !given->headless) return false; // the user takes over
  return files->replay && qv_get_stats(engine)->ticks >= qv_get_replay_info(files->replay)->ticks;
}

void replay_files_close(replay_files *files) {
  if (files->recording) fclose(files->recording);
  qv_replay_free(files->replay);
}
