#include "platform/paths.h"

#include <algorithm>
#include <cstdlib>

#include "platform/windows/api.h"

// This needs the declarations of windows.h.
#include <shlwapi.h>

namespace peril::platform {
namespace {

// The names in the folder that match, in order. As in a shell, a wildcard skips a leading dot.
std::vector<std::string> names_matching(const Path& folder, const Path& pattern) {
  if (pattern.empty() || pattern == "." || pattern == "..") return {pattern.string()};
  std::vector<std::string> names;
  const bool is_literal = pattern.native().find_first_of(L"*?") == std::wstring::npos;
  for (const std::wstring& name : find_names(folder / pattern)) {
    // The search also matches short names, by which *.csv would find "a.csv-old".
    const bool is_hidden = name.starts_with(L'.') && !pattern.native().starts_with(L'.');
    if (is_literal ||
        (!is_hidden && PathMatchSpecExW(name.c_str(), pattern.c_str(), PMSF_NORMAL) == S_OK))
      names.push_back(to_narrow(name));
  }
  std::ranges::sort(names);
  return names;
}

bool is_device_name(const std::string& name) {
  const std::string stem = folded_name(name.substr(0, name.find('.')));
  const bool is_port = stem.size() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")) &&
                       stem.back() >= '1' && stem.back() <= '9';
  return is_port || stem == "con" || stem == "prn" || stem == "aux" || stem == "nul";
}

// MinGW's std::filesystem would take such a path for a folder on the current drive.
bool is_network_path(const Path& path) {
  return path.native().size() > 1 && path.native().find_first_not_of(L"\\/") > 1;
}

std::string fault_in_drive(const Path& path) {
  if (is_network_path(path) ||
      (!path.has_root_name() && is_network_path(std::filesystem::current_path())))
    return "a network folder needs a drive letter; map it to one, and use that";
  if (!path.has_root_name()) return {};
  const std::string drive = path.root_name().string();
  if (!path.has_root_directory()) return "write a backslash after the drive, as in " + drive + '\\';
  if (GetDriveTypeW(path.root_path().make_preferred().c_str()) == DRIVE_NO_ROOT_DIR)
    return "there is no drive " + drive;
  return {};
}

std::string fault_in_name(const std::string& name) {
  if (name.find_first_of("<>:|") != std::string::npos)
    return "Windows allows none of < > : | in a name";
  if (name.find_first_of("*?") != std::string::npos)
    return "no file matches, and Windows allows no * or ? in a name";
  if (name.ends_with(' ') || (name.ends_with('.') && name != "." && name != ".."))
    return "Windows allows no space or dot at the end of a name";
  if (is_device_name(name)) return "Windows keeps the name " + name + " for a device";
  return {};
}

}  // namespace

Path real_path(const Path& path) {
  const Path absolute = std::filesystem::absolute("." / path).lexically_normal();
  std::wstring drive = absolute.root_path();
  CharUpperW(drive.data());
  Path real = drive;
  for (const Path& name : absolute.relative_path()) {
    const std::vector<std::string> found = names_matching(real, name);
    real /= found.size() == 1 ? Path(found.front()) : name;
  }
  return real;
}

std::string folded_name(const std::string& name) {
  std::wstring wide = to_wide(name);
  CharLowerW(wide.data());
  return to_narrow(wide);
}

Path home_folder() {
  const wchar_t* home = _wgetenv(L"USERPROFILE");
  return home ? home : L"";
}

std::string fault_in_path(const std::string& path) {
  if (std::string fault = fault_in_drive(path); !fault.empty()) return fault;
  if (path.find('"') != std::string::npos)
    return "a path cannot hold a quote. If it ended in a backslash, leave that out";
  std::error_code unknown;
  if (path.starts_with('\'') && !std::filesystem::exists(*Path(path).begin(), unknown))
    return "the quote came as part of the name. In cmd.exe, write double quotes";
  // msvcrt, on which std::filesystem rests, cannot be relied on for a longer path.
  if (std::filesystem::absolute(path, unknown).native().size() >= MAX_PATH)
    return "Windows allows a whole path only 259 characters; use a folder with a shorter one";
  for (const Path& name : Path(path).relative_path()) {
    if (std::string fault = fault_in_name(name.string()); !fault.empty()) return fault;
  }
  return {};
}

// A name without wildcards also takes the disk's case, since a scenario is named after its file.
std::vector<std::string> expand_wildcards(const std::string& argument) {
  const Path pattern = argument;
  std::vector<std::string> paths{pattern.root_path().string()};
  for (const Path& part : pattern.relative_path()) {
    std::vector<std::string> longer;
    for (const std::string& folder : paths) {
      for (const std::string& name : names_matching(folder, part))
        longer.push_back((Path(folder) / name).string());
    }
    paths = std::move(longer);
  }
  std::error_code missing;
  std::erase_if(paths, [&](const Path& path) { return !std::filesystem::exists(path, missing); });
  return paths.empty() ? std::vector{argument} : paths;
}

}  // namespace peril::platform
