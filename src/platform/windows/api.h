#pragma once

// Only the sources of this folder include this header.
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace peril::platform {

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

// These convert between UTF-8 and UTF-16, and replace what is invalid with U+FFFD.
std::wstring to_wide(std::string_view text);
std::string to_narrow(std::wstring_view text);

// The names that a search for the pattern finds, without "." and "..".
std::vector<std::wstring> find_names(const std::wstring& pattern);

}  // namespace peril::platform
