#include <algorithm>
#include <locale>

#include "platform/windows/api.h"

namespace peril::platform {

// The std::filesystem::path of GCC 12 gives its narrow strings in UTF-8, but reads them in the C
// locale, which msvcrt cannot set to UTF-8. It reads them with std::codecvt<wchar_t, char>::do_in.
// The build has the linker put this function in that one's place, which mends every path at once.
std::codecvt_base::result read_path_as_utf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                            const char* from, const char* from_end,
                                            const char*& from_next, wchar_t* to,
                                            const wchar_t* to_end,
                                            wchar_t*& to_next) __asm__("__wrap_" PERIL_CODECVT_IN);

std::codecvt_base::result read_path_as_utf8(const void* /*facet*/, std::mbstate_t& /*state*/,
                                            const char* from, const char* from_end,
                                            const char*& from_next, wchar_t* to,
                                            const wchar_t* to_end, wchar_t*& to_next) {
  const std::wstring wide = to_wide({from, from_end});
  if (std::ssize(wide) > to_end - to) return std::codecvt_base::error;
  from_next = from_end;
  to_next = std::ranges::copy(wide, to).out;
  return std::codecvt_base::ok;
}

}  // namespace peril::platform
