#include "platform/windows/api.h"

namespace peril::platform {

std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  return wide;
}

std::string to_narrow(std::wstring_view text) {
  constexpr std::size_t kMostBytesPerUnit = 3;
  std::string narrow(kMostBytesPerUnit * text.size(), '\0');
  narrow.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    narrow.data(), static_cast<int>(narrow.size()), nullptr,
                                    nullptr));
  return narrow;
}

}  // namespace peril::platform
