// The copy is kept page by page. A page is *clean* while it is known to equal its copy: it was
// compared, the system's watch on it was armed, and no write has been reported since. Only the
// other pages are compared. Where the system has no watch, no page is ever clean.
//
// A write to an armed page costs a fault, which is dearer than comparing it. So a page is armed
// only once it has stayed the same for a while, and that wait doubles each time that the page is
// written again at once. The pages of moving objects are thus never armed.
//
// Gaps and what lies past the extent are left out: their copies are neither made nor updated.
#include "base/mirror.h"

#include "platform/system.h"

#include <stdlib.h>
#include <string.h>

enum {
  PAGE_WORDS = ARENA_PAGE / sizeof(uint64_t),
  PAGE_CHUNKS = PAGE_WORDS / CHUNK_WORDS,
  LEAST_WATCHED = 2 << 20, // bytes; less is quick to compare, and stays one huge page
  LONGEST_WAIT = 64,       // updates
  SMALL_SCRATCH = 256 << 10,
};

typedef struct page {
  uint64_t *copy;     // NULL until a state uses the page
  uint64_t last_used; // the last version that did
  bool clean, in_gap;
  uint8_t wait, waited; // in comparisons that found no change
} page;

typedef enum watching { WATCH_UNTRIED, WATCH_OPEN, WATCH_REFUSED } watching;

struct mirror {
  heap *system;
  arena *source;
  int users;
  buffer pages, scratch;
  size_t page_count;
  size_t last_size; // of a delta, in bytes
  uint64_t version, oldest_version;
  watching watching;
  page_watch watch;
};

static page *page_at(const mirror *m, size_t index) { return (page *)m->pages.data + index; }
static size_t pages_for(size_t bytes) { return (bytes + ARENA_PAGE - 1) / ARENA_PAGE; }

mirror *mirror_create(heap *system, arena *source) {
  mirror *m = heap_alloc(system, sizeof *m);
  if (m) *m = (mirror){.system = system, .source = source, .users = 1};
  return m;
}

mirror *mirror_borrow(arena *source) {
  mirror *m = *arena_follower(source);
  if (m) m->users++;
  return m;
}

void mirror_release(mirror *m) {
  if (!m || --m->users) return;
  if (*arena_follower(m->source) == m) *arena_follower(m->source) = NULL;
  if (m->watching == WATCH_OPEN) page_watch_close(&m->watch);
  for (size_t i = 0; i < m->page_count; i++) free(page_at(m, i)->copy);
  buffer_free(&m->pages);
  buffer_free(&m->scratch);
  free(m);
}

uint64_t mirror_version(const mirror *m) { return m->version; }
void mirror_forget_before(mirror *m, uint64_t version) { m->oldest_version = version; }

static void mark_unclean(mirror *m, size_t first, size_t end) {
  for (size_t i = first; i < end && i < m->page_count; i++) page_at(m, i)->clean = false;
}

static void note_written(void *user, size_t start, size_t end) {
  mirror *m = user;
  for (size_t i = start / ARENA_PAGE; i < pages_for(end) && i < m->page_count; i++) {
    page *p = page_at(m, i);
    if (p->clean && p->wait < LONGEST_WAIT) p->wait = p->wait ? 2 * p->wait : 1;
    p->clean = false;
  }
}

static void give_up_watching(mirror *m) {
  page_watch_close(&m->watch);
  m->watching = WATCH_REFUSED;
  mark_unclean(m, 0, m->page_count);
}

// Afterwards, the flags of the first `count` pages hold.
static void ask_for_writes(mirror *m, size_t count) {
  mirror **follower = arena_follower(m->source);
  if (!*follower) *follower = m;
  if (*follower == m && m->watching == WATCH_UNTRIED && count * ARENA_PAGE > LEAST_WATCHED) {
    bool opened = page_watch_open(&m->watch, m->source, arena_capacity(m->source));
    m->watching = opened ? WATCH_OPEN : WATCH_REFUSED;
  }
  if (m->watching == WATCH_OPEN && !page_watch_scan(&m->watch, count * ARENA_PAGE, note_written, m))
    give_up_watching(m);
}

// Whether a page differs from its copy. One that has been clean since the last time waits no more.
static bool has_changed(const mirror *m, page *p, const uint64_t *now) {
  if (p->clean) {
    p->wait = 0;
    return false;
  }
  bool changed = memcmp(now, p->copy, ARENA_PAGE) != 0;
  p->waited = changed || m->watching != WATCH_OPEN ? 0 : p->waited + 1;
  return changed;
}

static bool is_due(const page *p) { return p->waited > p->wait; }

// Arms the pages that have waited long enough, neighbours in one call.
static void arm_quiet_pages(mirror *m, size_t count) {
  for (size_t i = 0; i < count && m->watching == WATCH_OPEN; i++) {
    size_t first = i;
    for (page *p; i < count && is_due(p = page_at(m, i)); i++) {
      p->clean = true;
      p->waited = 0;
    }
    if (i > first && !page_watch_arm(&m->watch, first * ARENA_PAGE, i * ARENA_PAGE))
      give_up_watching(m);
  }
}

static bool add_pages(mirror *m, size_t count) {
  if (!buffer_reserve(m->system, &m->pages, count * sizeof(page))) return false;
  while (m->page_count < count) *page_at(m, m->page_count++) = (page){0};
  return true;
}

// Marks the pages that the present state uses, and frees the copies that no wanted state does.
static void mark_used_pages(mirror *m, size_t count) {
  m->version++;
  for (arena_gap gap = {0}; arena_next_gap(m->source, &gap);)
    for (size_t at = gap.start; at < gap.end; at += ARENA_PAGE)
      page_at(m, at / ARENA_PAGE)->in_gap = true;
  for (size_t i = 0; i < m->page_count; i++) {
    page *p = page_at(m, i);
    if (i < count && !p->in_gap) p->last_used = m->version;
    p->in_gap = false;
    if (p->copy && p->last_used < m->oldest_version) {
      free(p->copy);
      *p = (page){0};
    }
  }
}

// Adds how a page has changed to `found`, whose words are the scratch space.
static bool record(mirror *m, size_t index, const uint64_t *now, delta *found) {
  size_t most = found->count + (size_t)PAGE_CHUNKS * MOST_RECORD_WORDS;
  if (!buffer_reserve(m->system, &m->scratch, most * sizeof(uint64_t))) return false;
  found->words = m->scratch.data;
  uint64_t *end = found->words + found->count;
  const uint64_t *copy = page_at(m, index)->copy;
  for (size_t i = 0; i < PAGE_CHUNKS; i++, now += CHUNK_WORDS, copy += CHUNK_WORDS)
    end = delta_write(end, (uint32_t)(index * PAGE_CHUNKS + i), now, copy);
  found->count = (size_t)(end - found->words);
  return true;
}

static bool update_page(mirror *m, size_t index, const uint64_t *now, delta *found) {
  page *p = page_at(m, index);
  if (p->last_used != m->version) return true;
  if (!p->copy) { // no earlier state that is wanted uses it, so there is no way back to record
    p->copy = heap_resize(m->system, NULL, ARENA_PAGE);
    if (!p->copy) return false;
  } else if (!has_changed(m, p, now)) {
    return true;
  } else if (found && !record(m, index, now, found)) {
    return false;
  }
  memcpy(p->copy, now, ARENA_PAGE);
  return true;
}

static bool is_far_larger(size_t size, size_t other) { return size > SMALL_SCRATCH + 4 * other; }

// A sudden large delta, such as a reload's, takes the scratch space with it rather than a copy.
static bool keep_changes(mirror *m, delta found, delta *changes) {
  size_t size = found.count * sizeof(uint64_t);
  bool sudden = is_far_larger(size, m->last_size);
  *changes = (delta){heap_resize(m->system, sudden ? found.words : NULL, size), found.count};
  if (!changes->words) return false;
  if (sudden)
    m->scratch = (buffer){0};
  else if (size)
    memcpy(changes->words, found.words, size);
  if (is_far_larger(m->scratch.capacity, size)) buffer_free(&m->scratch);
  m->last_size = size;
  return true;
}

bool mirror_update(mirror *m, delta *changes) {
  size_t count = pages_for(arena_extent(m->source));
  if (!add_pages(m, count)) return false;
  ask_for_writes(m, count);
  mark_used_pages(m, count);
  const uint64_t *state = arena_begin_access(m->source);
  delta found = {0};
  bool ok = true;
  for (size_t i = 0; ok && i < count; i++)
    ok = update_page(m, i, state + i * PAGE_WORDS, changes ? &found : NULL);
  arena_end_access(m->source);
  arm_quiet_pages(m, count);
  if (ok && (!changes || keep_changes(m, found, changes))) return true;
  mirror_apply(m, found);
  return false;
}

void mirror_apply(mirror *m, delta changes) {
  for (size_t at = 0; at < changes.count;) {
    size_t chunk = delta_chunk(changes.words + at);
    page *p = page_at(m, chunk / PAGE_CHUNKS);
    p->clean = false;
    uint64_t *words = p->copy + chunk % PAGE_CHUNKS * CHUNK_WORDS;
    at = (size_t)(delta_apply(changes.words + at, words) - changes.words);
  }
}

void mirror_restore(mirror *m) {
  size_t count = pages_for(arena_extent((const arena *)page_at(m, 0)->copy));
  ask_for_writes(m, count);
  uint64_t *state = arena_begin_access(m->source);
  for (size_t i = 0; i < count; i++, state += PAGE_WORDS) {
    page *p = page_at(m, i);
    if (p->copy && has_changed(m, p, state)) memcpy(state, p->copy, ARENA_PAGE);
  }
  arena_end_access(m->source);
  arm_quiet_pages(m, count);
}

void mirror_trim(arena *source) {
  arena_trim(source);
  mirror *m = *arena_follower(source);
  if (!m) return;
  // The system need not count a discarded page as written.
  for (arena_gap gap = {0}; arena_next_gap(source, &gap);)
    mark_unclean(m, gap.start / ARENA_PAGE, gap.end / ARENA_PAGE);
  mark_unclean(m, pages_for(arena_extent(source)), m->page_count);
}
