#include "platform/files.h"

#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <chrono>
#include <thread>

#include "platform/windows/api.h"

namespace peril::platform {
namespace {

// A file that another program holds is tried again this often, and for this long.
constexpr std::chrono::milliseconds kRetryPeriod{20};
constexpr std::chrono::milliseconds kRetryTimeout{500};

bool is_sharing_error(DWORD code) {
  return code == ERROR_SHARING_VIOLATION || code == ERROR_LOCK_VIOLATION ||
         code == ERROR_USER_MAPPED_FILE;
}

// Where an error has a standard name, it takes the words that it has on other systems.
std::error_code error_from(DWORD code) {
  if (code == ERROR_SUCCESS) return {};
  const std::error_code error(static_cast<int>(code), std::system_category());
  const std::error_condition standard = error.default_error_condition();
  if (is_sharing_error(code) || standard.category() != std::generic_category()) return error;
  return {standard.value(), std::generic_category()};
}

// Returns the last error of `attempt`. Windows also denies access to a file that is being deleted,
// to one that a rename would replace while it is open, and to a folder that has an open file.
template <class Attempt>
DWORD with_retries(Attempt attempt) {
  for (std::chrono::milliseconds waited{0};; waited += kRetryPeriod) {
    const DWORD code = attempt() ? ERROR_SUCCESS : GetLastError();
    const bool may_pass = is_sharing_error(code) || code == ERROR_ACCESS_DENIED;
    if (!may_pass || waited >= kRetryTimeout) return code;
    std::this_thread::sleep_for(kRetryPeriod);
  }
}

constexpr DWORD kShareAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

struct Opening {
  DWORD access = 0;
  DWORD disposition = OPEN_EXISTING;
  DWORD sharing = kShareAll;
};

OwnedHandle open_handle(const Path& path, const Opening& opening, std::error_code& error) {
  HANDLE handle = INVALID_HANDLE_VALUE;
  error = error_from(with_retries([&] {
    // The last flag allows a folder.
    handle = CreateFileW(path.c_str(), opening.access, opening.sharing, nullptr,
                         opening.disposition, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return handle != INVALID_HANDLE_VALUE;
  }));
  return OwnedHandle(error ? nullptr : handle);
}

std::uint64_t joined_words(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

bool is_folder(const Path& path) {
  std::error_code missing;
  return std::filesystem::is_directory(path, missing);
}

}  // namespace

File open_file(const Path& path, Access access, std::error_code& error) {
  struct Mode {
    Opening opening;
    int flags;
    const char* letters;
  };
  const Mode writing = access == Access::append
                           ? Mode{{GENERIC_WRITE, OPEN_ALWAYS}, _O_WRONLY | _O_APPEND, "ab"}
                           : Mode{{GENERIC_WRITE, CREATE_ALWAYS}, _O_WRONLY, "wb"};
  const Mode mode = access == Access::read ? Mode{{GENERIC_READ}, _O_RDONLY, "rb"} : writing;
  OwnedHandle handle = open_handle(path, mode.opening, error);
  if (error) return nullptr;
  const int descriptor = _open_osfhandle(reinterpret_cast<intptr_t>(handle.release()), mode.flags);
  File file(_fdopen(descriptor, mode.letters));
  if (!file) error = {errno, std::generic_category()};
  return file;
}

std::error_code rename(const Path& from, const Path& to) {
  const DWORD flags = MOVEFILE_WRITE_THROUGH | (is_folder(from) ? 0 : MOVEFILE_REPLACE_EXISTING);
  const DWORD code = with_retries([&] { return MoveFileExW(from.c_str(), to.c_str(), flags); });
  return error_from(code == ERROR_ACCESS_DENIED && is_in_use(to) ? ERROR_SHARING_VIOLATION : code);
}

// MinGW's remove_all() follows junctions, and may loop for ever on an entry that it cannot remove.
std::error_code remove_tree(const Path& path) {
  const DWORD attributes = GetFileAttributesW(path.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) {
    const std::error_code error = error_from(GetLastError());
    return error == std::errc::no_such_file_or_directory ? std::error_code() : error;
  }
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
    return error_from(with_retries([&] { return DeleteFileW(path.c_str()); }));
  if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) {
    for (const std::wstring& name : find_names(path / "*")) {
      if (const std::error_code error = remove_tree(path / name)) return error;
    }
  }
  return error_from(with_retries([&] { return RemoveDirectoryW(path.c_str()); }));
}

// A folder needs nothing, since NTFS journals its entries and rename() writes through.
std::error_code sync(const Path& path) {
  if (is_folder(path)) return {};
  std::error_code error;
  const OwnedHandle file = open_handle(path, {GENERIC_WRITE}, error);
  return error || FlushFileBuffers(file.get()) ? error : error_from(GetLastError());
}

std::error_code check_writable(const Path& path) {
  std::error_code error;
  open_handle(path, {GENERIC_WRITE}, error);
  return error;
}

// Any open handle keeps a rename from replacing its file, so this asks to share with none.
bool is_in_use(const Path& path) {
  if (is_folder(path)) return false;
  std::error_code error;
  open_handle(path, {.access = GENERIC_READ, .sharing = 0}, error);
  return means_in_use(error);
}

bool means_in_use(std::error_code error) {
  return error.category() == std::system_category() && is_sharing_error(error.value());
}

// The standard library gives only whole seconds.
FileStamp stamp_of(const Path& path) {
  WIN32_FILE_ATTRIBUTE_DATA file{};
  if (!GetFileAttributesExW(path.c_str(), GetFileExInfoStandard, &file)) return {};
  const FILETIME time = file.ftLastWriteTime;
  return {static_cast<std::int64_t>(joined_words(time.dwHighDateTime, time.dwLowDateTime)),
          joined_words(file.nFileSizeHigh, file.nFileSizeLow)};
}

struct FolderMutex::Handle {
  OwnedHandle event;
};

// Windows cannot lock a folder. The lock is a kernel object that is named after the folder, and is
// held by whoever creates it. Unlike a lock file, it leaves nothing behind.
FolderMutex::FolderMutex(const Path& folder, Wait wait, std::error_code& error) {
  const OwnedHandle opened = open_handle(folder, {FILE_READ_ATTRIBUTES}, error);
  BY_HANDLE_FILE_INFORMATION identity{};
  if (!error && !GetFileInformationByHandle(opened.get(), &identity))
    error = error_from(GetLastError());
  if (error) return;
  const std::wstring name =
      L"Global\\peril-" + std::to_wstring(identity.dwVolumeSerialNumber) + L"-" +
      std::to_wstring(joined_words(identity.nFileIndexHigh, identity.nFileIndexLow));
  while (true) {
    SetLastError(ERROR_SUCCESS);
    OwnedHandle event(CreateEventW(nullptr, TRUE, FALSE, name.c_str()));
    const DWORD code = GetLastError();
    // Access is denied if the holder is another user.
    is_held_by_another_ = code == ERROR_ALREADY_EXISTS || code == ERROR_ACCESS_DENIED;
    if (!is_held_by_another_) handle_ = std::make_unique<Handle>(Handle{std::move(event)});
    if (!is_held_by_another_ || wait == Wait::no) return;
    event.reset();
    std::this_thread::sleep_for(kRetryPeriod);
  }
}

FolderMutex::~FolderMutex() = default;

}  // namespace peril::platform
