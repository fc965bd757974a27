#include "files/csv/stream.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "files/encoding.h"

namespace peril {
namespace {

constexpr std::size_t kHeadBytes = std::size_t{1} << 19U;
// A block and its rows fit in a core's own cache.
constexpr std::size_t kBlockBytes = std::size_t{1} << 17U;
constexpr std::size_t kMaxRowBytes = std::size_t{4} << 20U;

// The name is not made a Path, since an archive may hold names in any encoding.
bool is_table_file(std::string_view entry) {
  const std::string name = lowered(entry.substr(entry.find_last_of('/') + 1));
  return !name.starts_with('.') && (name.ends_with(".csv") || name.ends_with(".tsv"));
}

// One of these two takes the system's own kind of path.
[[maybe_unused]] int open_archive(archive* reader, const char* path) {
  return archive_read_open_filename(reader, path, kBlockBytes);
}
[[maybe_unused]] int open_archive(archive* reader, const wchar_t* path) {
  return archive_read_open_filename_w(reader, path, kBlockBytes);
}

}  // namespace

void CsvStream::Closer::operator()(archive* reader) const { archive_read_free(reader); }

CsvStream::CsvStream(const Path& path)
    : path_(path), name_(path.string()), reader_(archive_read_new()) {
  archive* reader = reader_.get();
  for (const auto support : {archive_read_support_filter_gzip, archive_read_support_filter_zstd,
                             archive_read_support_filter_xz, archive_read_support_filter_bzip2,
                             archive_read_support_format_zip, archive_read_support_format_tar,
                             archive_read_support_format_raw, archive_read_support_format_empty})
    support(reader);
  std::error_code unreadable;
  if (std::filesystem::is_directory(path, unreadable))
    throw InputError(name_ + ": this is a folder, not a file");
  if (open_archive(reader, path.c_str()) != ARCHIVE_OK) {
    // libarchive does not say why a file cannot be opened.
    if (!std::filesystem::is_fifo(path, unreadable)) open_to_read(path);
    fail();
  }
  record_input(path);
}

void CsvStream::fail() const {
  const char* cause = archive_error_string(reader_.get());
  throw InputError(fmt::format("{}: cannot be read: {}", name_, cause ? cause : "it is damaged"));
}

bool CsvStream::next_table() {
  archive_entry* entry = nullptr;
  for (int status = 0; (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
    if (status < ARCHIVE_WARN) fail();
    if (archive_format(reader_.get()) != ARCHIVE_FORMAT_RAW) {
      const char* inner = archive_entry_pathname(entry);
      if (inner && !is_table_file(inner)) continue;
      name_ = fmt::format("{} in {}", inner ? inner : "a file", path_.string());
    }
    ++tables_;
    buffer_.clear();
    is_at_end_ = false;
    utf16_.clear();
    read_more();
    if (is_utf16(buffer_)) decode_from(0);
    while (!is_at_end_ && buffer_.size() < kHeadBytes) read_more();
    if (buffer_.starts_with(kByteOrderMark)) skip(kByteOrderMark.size());
    return true;
  }
  if (tables_ > 0) return false;
  throw InputError(
      name_ + (archive_format(reader_.get()) == ARCHIVE_FORMAT_EMPTY
                   ? ": it is empty"
                   : ": it holds no .csv or .tsv file. If it is a spreadsheet, save it as CSV"));
}

void CsvStream::read_more() {
  const std::size_t start = buffer_.size();
  std::size_t size = start;
  buffer_.resize(size + kBlockBytes);
  while (!is_at_end_ && size < buffer_.size()) {
    const la_ssize_t read = archive_read_data(reader_.get(), &buffer_[size], buffer_.size() - size);
    if (read < 0) fail();
    is_at_end_ = read == 0;
    size += read;
  }
  buffer_.resize(size);
  if (!utf16_.empty()) decode_from(start);
}

void CsvStream::decode_from(std::size_t start) {
  utf16_.append(buffer_, start);
  buffer_.resize(start);
  buffer_ += with_error_prefix(name_, [&] { return consume_utf16(utf16_, is_at_end_); });
}

bool CsvStream::next_block(char separator, std::string& block) {
  std::size_t complete = 0;
  do {
    read_more();
    // The last row may lack its line end, but not its closing quote.
    if (is_at_end_ && !buffer_.empty() && !buffer_.ends_with('\n')) buffer_ += '\n';
    complete = complete_rows_size(buffer_, separator);
  } while (complete == 0 && !is_at_end_ && buffer_.size() < kMaxRowBytes);
  if (complete == 0 && !buffer_.empty()) {
    throw InputError(
        fmt::format("{}: the row that starts {} never ends; a closing quote may be missing", name_,
                    in_quotes(buffer_.substr(0, buffer_.find_first_of("\r\n")))));
  }
  block.swap(buffer_);
  buffer_.assign(block, complete);
  block.resize(complete);
  return complete > 0;
}

double TableRow::number(int column) const {
  const std::optional<double> value = parse_number(text(column));
  if (!value) throw InputError(in_quotes(text(column)) + " is no number");
  return *value;
}

std::int64_t TableRow::parse_integer(std::string_view text, std::int64_t max) {
  std::int64_t value = -1;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), end, value).ptr != end || value < 0 || value > max)
    throw InputError(fmt::format("{} is no whole number from 0 to {}", in_quotes(text), max));
  return value;
}

void read_table(const Path& path, const std::vector<std::string>& columns,
                const std::function<void(const TableRow&)>& visit) {
  CsvStream stream(path);
  stream.next_table();
  std::vector<int> indices;
  std::int64_t first_line = 1;
  for (std::string block; stream.next_block(',', block);) {
    CsvRows rows(block, ',');
    try {
      while (rows.next()) {
        if (rows.is_blank_from(0)) continue;
        if (!indices.empty()) {
          visit({rows, indices});
          continue;
        }
        for (const std::string& column : columns) {
          indices.push_back(
              static_cast<int>(std::ranges::find(rows.fields(), column) - rows.fields().begin()));
          if (indices.back() == std::ssize(rows.fields()))
            throw InputError("there is no column " + in_quotes(column));
        }
      }
    } catch (const InputError& error) {
      throw InputError(
          fmt::format("{}, line {}: {}", path.string(), first_line + rows.line(), error.what()));
    }
    first_line += rows.lines_read();
  }
}

}  // namespace peril
