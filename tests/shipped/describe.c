// describe PROGRAM: prints its title, and two colours of its icon, as Windows reads them.
#include <windows.h>

#include <stdio.h>

int main(int argc, char **argv) {
  static char version[8192], title[256];
  void *text;
  UINT length;
  if (argc != 2 || !GetFileVersionInfoA(argv[1], 0, sizeof version, version) ||
      !VerQueryValueW(version, L"\\StringFileInfo\\040904B0\\FileDescription", &text, &length))
    return 1;
  WideCharToMultiByte(CP_UTF8, 0, text, -1, title, sizeof title, NULL, NULL);

  HICON icon;
  ICONINFO parts;
  DWORD pixels[32][32];
  if (ExtractIconExA(argv[1], 0, &icon, NULL, 1) != 1 || !GetIconInfo(icon, &parts) ||
      GetBitmapBits(parts.hbmColor, sizeof pixels, pixels) != sizeof pixels)
    return 1;
  printf("%s\ntop %06lx, bottom %06lx\n", title, pixels[0][16] & 0xFFFFFF,
         pixels[31][16] & 0xFFFFFF);
  return 0;
}
