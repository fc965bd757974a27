// hold_file FILE [alone] keeps a file open as a spreadsheet does, until standard input ends. Others
// may still read the file, unless `alone` is given.
#include <windows.h>

#include <cstdio>

int wmain(int argc, wchar_t** argv) {
  const DWORD sharing = argc > 2 ? 0 : FILE_SHARE_READ;
  if (CreateFileW(argv[1], GENERIC_READ | GENERIC_WRITE, sharing, nullptr, OPEN_EXISTING, 0,
                  nullptr) == INVALID_HANDLE_VALUE)
    return 1;
  std::puts("held");
  std::fflush(stdout);
  std::getchar();
  return 0;
}
