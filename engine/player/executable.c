#include "player/executable.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdio.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct zip_place {
  char tag[24];
  uint64_t offset, size;
} zip_place;

// Packing finds this in its copy of the player and fills it in. Unlike a mark at the file's end, it
// survives truncation and `strip`, so a game that lost its zip says so instead of playing dodge.
static volatile zip_place place = {.tag = "where the packed game is"};

bool executable_is_packed(void) { return place.size != 0; }

bool executable_open(executable *self) {
  int file = open("/proc/self/exe", O_RDONLY | O_CLOEXEC);
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the kernel hands the path over as a number
  if (file < 0) file = open((const char *)getauxval(AT_EXECFN), O_RDONLY | O_CLOEXEC);
  struct stat info;
  void *bytes = MAP_FAILED;
  if (file >= 0 && fstat(file, &info) == 0)
    bytes = mmap(NULL, (size_t)info.st_size, PROT_READ | PROT_WRITE, MAP_PRIVATE, file, 0);
  if (bytes == MAP_FAILED)
    fprintf(stderr, "quiver: cannot read this program's own file: %s\n", strerror(errno));
  else
    *self = (executable){bytes, (size_t)info.st_size};
  if (file >= 0) close(file);
  return bytes != MAP_FAILED;
}

void executable_close(executable *self) {
  if (self->bytes) munmap(self->bytes, self->size);
  *self = (executable){0};
}

bool executable_find_zip(const executable *self, qv_file *zip) {
  if (place.offset > self->size || place.size > self->size - place.offset) {
    fputs("quiver: the game in this file is damaged: it was cut short or stripped\n", stderr);
    return false;
  }
  *zip = (qv_file){.data = self->bytes + place.offset, .size = place.size};
  return true;
}

bool executable_announce_zip(executable *self, size_t zip_size) {
  zip_place filled = place;
  void *found = memmem(self->bytes, self->size, &filled, sizeof filled);
  if (!found) {
    fputs("quiver: this player's file was altered, so it can only pack a .zip\n", stderr);
    return false;
  }
  filled.offset = self->size;
  filled.size = zip_size;
  memcpy(found, &filled, sizeof filled);
  return true;
}

// The file is the running program, so the loader has accepted these headers already.
static const ElfW(Phdr) * segments_of(const executable *self, int *count) {
  const ElfW(Ehdr) *header = (const void *)self->bytes;
  *count = header->e_phnum;
  return (const void *)(self->bytes + header->e_phoff);
}

static const void *at_address(const executable *self, uint64_t address) {
  int count;
  for (const ElfW(Phdr) *part = segments_of(self, &count); count-- > 0; part++)
    if (part->p_type == PT_LOAD && address - part->p_vaddr < part->p_filesz)
      return self->bytes + part->p_offset + (address - part->p_vaddr);
  return NULL;
}

static const ElfW(Dyn) * dynamic_entries(const executable *self) {
  int count;
  for (const ElfW(Phdr) *part = segments_of(self, &count); count-- > 0; part++)
    if (part->p_type == PT_DYNAMIC) return (const void *)(self->bytes + part->p_offset);
  return NULL;
}

static uint64_t dynamic_value(const ElfW(Dyn) * entry, int64_t tag) {
  while (entry->d_tag != DT_NULL && entry->d_tag != tag) entry++;
  return entry->d_un.d_val;
}

// Symbol versions, such as "GLIBC_2.34", lie among the names.
static const char *newest_glibc(const char *names, size_t size) {
  const char *newest = "";
  for (const char *name = names; name < names + size; name += strlen(name) + 1)
    if (strncmp(name, "GLIBC_2", strlen("GLIBC_2")) == 0 && strverscmp(name, newest) > 0)
      newest = name;
  return *newest ? newest + strlen("GLIBC_") : NULL;
}

void executable_print_needs(const executable *self) {
  const ElfW(Dyn) *entries = dynamic_entries(self);
  const char *names = entries ? at_address(self, dynamic_value(entries, DT_STRTAB)) : NULL;
  if (!names) return;
  const char *glibc = newest_glibc(names, dynamic_value(entries, DT_STRSZ));
  for (const ElfW(Dyn) *entry = entries; entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag != DT_NEEDED) continue;
    const char *name = names + entry->d_un.d_val;
    if (glibc && strncmp(name, "libc.so", strlen("libc.so")) == 0)
      printf("  %s (glibc %s or later)\n", name, glibc);
    else
      printf("  %s\n", name);
  }
}
