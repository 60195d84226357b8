#include "front/quad_buffers.h"

// Mapping can make a threaded driver wait, which costs more than copying fewer quads than this.
enum { FEWEST_PLACED = 4096, MOST_PLACED = 1 << 25 };

void quad_buffers_init(quad_buffers *buffers, const opengl *gl) {
  *buffers = (quad_buffers){.gl = gl};
  gl->GenBuffers(1, &buffers->copied);
  gl->GenBuffers(1, &buffers->placed);
}

static GLsizeiptr size_of(uint32_t quads) { return (GLsizeiptr)(quads * sizeof(qv_quad)); }

// A driver may lose what was written, as when the screen's mode changes.
static void unmap(quad_buffers *buffers) {
  if (!buffers->mapped) return;
  buffers->mapped = false;
  buffers->gl->BindBuffer(GL_ARRAY_BUFFER, buffers->placed);
  buffers->lost = !buffers->gl->UnmapBuffer(GL_ARRAY_BUFFER);
}

qv_quad *quad_buffers_place(void *user, uint32_t count) {
  quad_buffers *buffers = user;
  const opengl *gl = buffers->gl;
  unmap(buffers); // of a frame that was built but never shown
  buffers->given = NULL;
  if (count < FEWEST_PLACED || count > MOST_PLACED) return NULL;
  gl->BindBuffer(GL_ARRAY_BUFFER, buffers->placed);
  if (count > buffers->capacity || count < buffers->capacity / 4) {
    buffers->capacity = count + count / 2;
    gl->BufferData(GL_ARRAY_BUFFER, size_of(buffers->capacity), NULL, GL_STREAM_DRAW);
  }
  // Discarding the old contents spares a wait for the last frame's draws.
  qv_quad *room = gl->MapBufferRange(GL_ARRAY_BUFFER, 0, size_of(count),
                                     GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_BUFFER_BIT);
  if (!room) {
    buffers->capacity = 0;
    gl->GetError(); // so that no later call takes the blame
    return NULL;
  }
  buffers->mapped = true;
  buffers->given = room;
  return room;
}

bool quad_buffers_upload(quad_buffers *buffers, const qv_draw_list *list) {
  unmap(buffers);
  if (list->placed_count && list->placed_quads != buffers->given) return false;
  if (!list->quad_count) return true;
  // Fresh storage each frame, so that the upload does not wait for the last frame's draws.
  buffers->gl->BindBuffer(GL_ARRAY_BUFFER, buffers->copied);
  buffers->gl->BufferData(GL_ARRAY_BUFFER, size_of(list->quad_count), list->quads, GL_STREAM_DRAW);
  return true;
}

bool quad_buffers_bind(const quad_buffers *buffers, const qv_batch *batch) {
  if (batch->placed && buffers->lost) return false;
  buffers->gl->BindBuffer(GL_ARRAY_BUFFER, batch->placed ? buffers->placed : buffers->copied);
  return true;
}
