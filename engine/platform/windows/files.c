#include "platform/files.h"

#include "platform/windows/win32.h"

#include <fcntl.h>
#include <io.h>
#include <string.h>
#include <wchar.h>

typedef struct wide_path {
  wchar_t text[MAX_PATH_BYTES];
} wide_path;

static bool fail(void) {
  switch (GetLastError()) {
  case ERROR_FILE_NOT_FOUND:
  case ERROR_PATH_NOT_FOUND:
  case ERROR_INVALID_NAME:
  case ERROR_INVALID_DRIVE:
  case ERROR_BAD_PATHNAME: errno = ENOENT; break;
  case ERROR_DIRECTORY: errno = ENOTDIR; break;
  case ERROR_FILE_EXISTS:
  case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
  case ERROR_DISK_FULL:
  case ERROR_HANDLE_DISK_FULL: errno = ENOSPC; break;
  case ERROR_NOT_ENOUGH_MEMORY:
  case ERROR_OUTOFMEMORY: errno = ENOMEM; break;
  case ERROR_FILENAME_EXCED_RANGE: errno = ENAMETOOLONG; break;
  case ERROR_SHARING_VIOLATION:
  case ERROR_LOCK_VIOLATION: errno = EBUSY; break;
  case ERROR_ACCESS_DENIED:
  case ERROR_WRITE_PROTECT: errno = EACCES; break;
  default: errno = EIO; break;
  }
  return false;
}

// A path longer than MAX_PATH needs the \\?\ form, which is absolute and takes only backslashes.
static bool widen(const char *path, wide_path *wide) {
  enum { PREFIX = 8, LONGEST_SHORT = MAX_PATH - 12 };
  wchar_t given[MAX_PATH_BYTES], *full = wide->text + PREFIX;
  if (!to_wide(path, given, MAX_PATH_BYTES)) return false;
  DWORD length = GetFullPathNameW(given, MAX_PATH_BYTES - PREFIX, full, NULL);
  if (!length) return fail();
  if (length >= MAX_PATH_BYTES - PREFIX) return false;
  const wchar_t *prefix = L"";
  if (length >= LONGEST_SHORT && full[1] == ':') {
    prefix = L"\\\\?\\";
  } else if (length >= LONGEST_SHORT && full[2] != '?') {
    prefix = L"\\\\?\\UNC";
    full++;
  }
  wmemmove(wide->text + wcslen(prefix), full, wcslen(full) + 1);
  wmemcpy(wide->text, prefix, wcslen(prefix));
  return true;
}

static bool narrow(wchar_t *wide, char path[MAX_PATH_BYTES]) {
  if (wcsncmp(wide, L"\\\\?\\UNC\\", 8) == 0)
    *(wide += 6) = '\\';
  else if (wcsncmp(wide, L"\\\\?\\", 4) == 0)
    wide += 4;
  for (wchar_t *at = wide; (at = wcschr(at, '\\'));) *at = '/';
  return from_wide(wide, path, MAX_PATH_BYTES);
}

// Editors and virus scanners hold a file for a moment after it is written.
static bool wait_for_turn(int *tries, DWORD cause) {
  if (GetLastError() != cause || ++*tries > 20) return false;
  Sleep(10);
  return true;
}

// It shares everything, so that no editor's save fails because the game is reading.
static HANDLE open_handle(const char *path, DWORD access, DWORD creation, DWORD flags) {
  wide_path wide;
  if (!widen(path, &wide)) return NULL;
  HANDLE handle;
  int tries = 0;
  do {
    handle = CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                         NULL, creation, flags, NULL);
  } while (handle == INVALID_HANDLE_VALUE && wait_for_turn(&tries, ERROR_SHARING_VIOLATION));
  return handle != INVALID_HANDLE_VALUE || fail() ? handle : NULL;
}

static file_kind describe(HANDLE handle, file_info *info) {
  BY_HANDLE_FILE_INFORMATION found;
  FILE_BASIC_INFO times;
  if (GetFileType(handle) != FILE_TYPE_DISK || !GetFileInformationByHandle(handle, &found) ||
      !GetFileInformationByHandleEx(handle, FileBasicInfo, &times, sizeof times))
    return FILE_OTHER;
  LONGLONG written = times.LastWriteTime.QuadPart, changed = times.ChangeTime.QuadPart;
  if (info)
    *info = (file_info){
        join_halves(found.nFileSizeHigh, found.nFileSizeLow), found.dwVolumeSerialNumber,
        join_halves(found.nFileIndexHigh, found.nFileIndexLow), nanoseconds_since_1970(written),
        nanoseconds_since_1970(changed ? changed : written)}; // FAT has no such time
  return found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_PLAIN;
}

static HANDLE open_to_look(const char *path, DWORD flags) {
  return open_handle(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS | flags);
}

file_kind file_look(const char *path, file_info *info) {
  HANDLE handle = open_to_look(path, 0);
  if (!handle) return FILE_NONE;
  file_kind kind = describe(handle, info);
  CloseHandle(handle);
  return kind;
}

// A file that OneDrive keeps is a reparse point too, but stands for no other name.
file_kind file_look_at_link(const char *path) {
  HANDLE handle = open_to_look(path, FILE_FLAG_OPEN_REPARSE_POINT);
  if (!handle) return FILE_NONE;
  FILE_ATTRIBUTE_TAG_INFO tag;
  bool is_link = GetFileInformationByHandleEx(handle, FileAttributeTagInfo, &tag, sizeof tag) &&
                 tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
                 IsReparseTagNameSurrogate(tag.ReparseTag);
  file_kind kind = is_link ? FILE_LINK : describe(handle, NULL);
  CloseHandle(handle);
  return kind;
}

// An open folder could not be renamed, so only its path is kept.
bool folder_open(folder_handle *folder, const char *path) {
  *folder = (folder_handle){.path = path};
  return file_look(path, NULL) == FILE_FOLDER;
}

void folder_close(const folder_handle *folder) { (void)folder; }

file_kind file_look_in(const folder_handle *folder, const char *name, file_info *info) {
  char path[MAX_PATH_BYTES];
  snprintf(path, sizeof path, "%s/%s", folder->path, name);
  return file_look(path, info);
}

const char *path_leaf(const char *path) {
  for (const char *end; (end = strpbrk(path, "/\\:"));) path = end + 1;
  return path;
}

bool path_resolve(const char *path, char real[MAX_PATH_BYTES]) {
  HANDLE handle = open_to_look(path, 0);
  if (!handle) return false;
  wide_path wide;
  DWORD length = GetFinalPathNameByHandleW(handle, wide.text, MAX_PATH_BYTES, 0);
  CloseHandle(handle);
  // RAM disks and the shared folders of virtual machines have no final path.
  bool found = (length && length < MAX_PATH_BYTES) || widen(path, &wide);
  return found && narrow(wide.text, real);
}

bool file_is_writable(const char *path) {
  HANDLE handle = open_handle(path, GENERIC_WRITE, OPEN_EXISTING, 0);
  if (!handle && errno == ENOENT)
    handle = open_handle(path, GENERIC_WRITE, CREATE_NEW, FILE_FLAG_DELETE_ON_CLOSE);
  return handle && CloseHandle(handle);
}

static FILE *stream_over(HANDLE handle, const char *mode) {
  if (!handle) return NULL;
  int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY);
  FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, mode);
  if (descriptor < 0)
    CloseHandle(handle);
  else if (!file)
    _close(descriptor);
  return file;
}

FILE *file_open(const char *path, const char *mode) {
  if (*mode == 'r') return stream_over(open_handle(path, GENERIC_READ, OPEN_EXISTING, 0), "rb");
  DWORD creation = strchr(mode, 'x') ? CREATE_NEW : CREATE_ALWAYS;
  return stream_over(open_handle(path, GENERIC_WRITE, creation, 0), "wb");
}

FILE *file_open_plain(const char *path, uint64_t *size) {
  HANDLE handle = open_handle(path, GENERIC_READ, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!handle) return NULL;
  file_info info = {0};
  file_kind kind = describe(handle, &info);
  *size = info.size;
  if (kind == FILE_PLAIN) return stream_over(handle, "rb");
  CloseHandle(handle);
  errno = kind == FILE_FOLDER ? EISDIR : ENODEV;
  return NULL;
}

// A device such as NUL has no size to set.
bool file_set_size(FILE *file, uint64_t size) {
  if (fflush(file) != 0) return false;
  HANDLE handle = (HANDLE)_get_osfhandle(_fileno(file));
  FILE_END_OF_FILE_INFO end = {.EndOfFile.QuadPart = (LONGLONG)size};
  return GetFileType(handle) != FILE_TYPE_DISK ||
         SetFileInformationByHandle(handle, FileEndOfFileInfo, &end, sizeof end) || fail();
}

bool file_remove(const char *path) {
  wide_path wide;
  return widen(path, &wide) && (DeleteFileW(wide.text) || fail());
}

static bool write_draft(const char *draft, const file_part *parts, int count) {
  FILE *file = file_open(draft, "wb");
  if (!file) return false;
  bool ok = true;
  for (int i = 0; ok && i < count; i++)
    ok = !parts[i].size || fwrite(parts[i].bytes, parts[i].size, 1, file) == 1;
  ok = ok && fflush(file) == 0 && _commit(_fileno(file)) == 0;
  return fclose(file) == 0 && ok;
}

static bool move_over(const char *from, const char *to) {
  wide_path source, target;
  if (!widen(from, &source) || !widen(to, &target)) return false;
  for (int tries = 0;;) {
    if (MoveFileExW(source.text, target.text, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH))
      return true;
    if (!wait_for_turn(&tries, ERROR_ACCESS_DENIED) &&
        !wait_for_turn(&tries, ERROR_SHARING_VIOLATION))
      return fail();
  }
}

bool file_replace(const char *path, const char *draft, const file_part *parts, int count,
                  bool executable) {
  (void)executable;
  // Two processes take turns with the draft.
  HANDLE turn = CreateMutexW(NULL, FALSE, L"Quiver replaces a file");
  if (turn) WaitForSingleObject(turn, INFINITE);
  bool ok = write_draft(draft, parts, count) && move_over(draft, path);
  int cause = errno;
  if (!ok) file_remove(draft);
  if (turn) {
    ReleaseMutex(turn);
    CloseHandle(turn);
  }
  errno = cause;
  return ok;
}

static bool make_folder(const char *path, size_t length) {
  char start[MAX_PATH_BYTES];
  wide_path wide;
  snprintf(start, sizeof start, "%.*s", (int)length, path);
  return file_look(start, NULL) != FILE_NONE ||
         (widen(start, &wide) && (CreateDirectoryW(wide.text, NULL) || fail() || errno == EEXIST));
}

// The start of a path, such as \\server, may be no folder at all, so only the last one counts.
// What is under the user's application data is private already.
bool folders_make_for(const char *path, bool private) {
  (void)private;
  bool made = true;
  for (const char *slash = path; (slash = strpbrk(slash + 1, "/\\"));)
    made = make_folder(path, (size_t)(slash - path));
  return made;
}

bool folder_list(const char *path, bool (*visit)(void *user, const char *name), void *user) {
  char text[MAX_PATH_BYTES];
  wide_path pattern;
  WIN32_FIND_DATAW entry;
  snprintf(text, sizeof text, "%s/*", path);
  if (!widen(text, &pattern)) return false;
  HANDLE listing = FindFirstFileW(pattern.text, &entry);
  if (listing == INVALID_HANDLE_VALUE) return fail();
  do {
    if (from_wide(entry.cFileName, text, MAX_LEAF_BYTES) && !visit(user, text)) break;
  } while (FindNextFileW(listing, &entry));
  FindClose(listing);
  return true;
}

bool user_data_folder(char path[MAX_PATH_BYTES]) {
  wide_path wide;
  DWORD length = GetEnvironmentVariableW(L"APPDATA", wide.text, MAX_PATH_BYTES);
  return length && length < MAX_PATH_BYTES && narrow(wide.text, path);
}
