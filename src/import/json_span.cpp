#include "import/json_span.h"

#include <algorithm>

#include "core/text.h"
#include "files/json/json.h"

namespace peril {
namespace {

constexpr std::string_view kJsonSeparators = " \t\r\n,:";

std::size_t after(std::string_view text, std::size_t from, std::string_view mark) {
  const std::size_t found = text.find(mark, from);
  return found == std::string_view::npos ? text.size() : found + mark.size();
}

// Returns the end of the string, the comment or the one character that starts at `at`.
std::size_t token_end(std::string_view text, std::size_t at) {
  if (text[at] == '/') return after(text, at + 2, text.substr(at).starts_with("//") ? "\n" : "*/");
  if (text[at] != '"') return at + 1;
  for (++at; at < text.size() && text[at] != '"'; ++at) at += text[at] == '\\' ? 1 : 0;
  return std::min(at + 1, text.size());
}

std::size_t next_value(std::string_view text, std::size_t at) {
  while (at < text.size() &&
         (text[at] == '/' || kJsonSeparators.find(text[at]) != std::string_view::npos))
    at = token_end(text, at);
  return at;
}

std::string_view value_at(std::string_view text, std::size_t start) {
  if (std::string_view("[{\"").find(text[start]) == std::string_view::npos)
    return text.substr(start, text.find_first_of(" \t\r\n,]}/", start) - start);
  std::size_t at = start;
  for (int depth = 0; at < text.size() && (at == start || depth > 0); at = token_end(text, at)) {
    depth += text[at] == '[' || text[at] == '{' ? 1 : 0;
    depth -= text[at] == ']' || text[at] == '}' ? 1 : 0;
  }
  return text.substr(start, at - start);
}

}  // namespace

JsonSpan JsonSpan::root_of(std::string_view document) {
  if (document.starts_with(kByteOrderMark)) document.remove_prefix(kByteOrderMark.size());
  const std::size_t start = next_value(document, 0);
  return start < document.size() ? JsonSpan(value_at(document, start)) : JsonSpan();
}

std::vector<JsonSpan> JsonSpan::children() const {
  std::vector<JsonSpan> spans;
  for (std::size_t at = next_value(bytes_, 1); at + 1 < bytes_.size();
       at = next_value(bytes_, at + spans.back().bytes_.size()))
    spans.push_back(JsonSpan(value_at(bytes_, at)));
  return spans;
}

JsonSpan JsonSpan::operator[](std::string_view key) const {
  if (!bytes_.starts_with('{')) return {};
  const std::vector<JsonSpan> spans = children();
  for (std::size_t i = 0; i + 1 < spans.size(); i += 2) {
    if (spans[i].bytes_.substr(1, spans[i].bytes_.size() - 2) == key) return spans[i + 1];
  }
  return {};
}

std::vector<JsonSpan> JsonSpan::items() const {
  return bytes_.starts_with('[') ? children() : std::vector<JsonSpan>();
}

double JsonSpan::number(double fallback) const { return parse_number(bytes_).value_or(fallback); }

std::string JsonSpan::text() const {
  return bytes_.starts_with('"') ? parse_json(bytes_, {}).text() : "";
}

void JsonSpan::set(Splices& splices, std::string_view key, const std::string& json) const {
  if (const JsonSpan old = (*this)[key]; old.exists()) return splices.replace(old.bytes_, json);
  const std::vector<JsonSpan> spans = children();
  const std::string member = one_line_json(key) + ":" + json;
  splices.insert_after(spans.empty() ? bytes_.substr(0, 1) : spans.back().bytes_,
                       spans.empty() ? member : ", " + member);
}

void JsonSpan::edit_list(Splices& splices, const std::function<bool(const JsonSpan&)>& is_dropped,
                         const std::vector<std::string>& added) const {
  const std::vector<JsonSpan> old = items();
  const auto gap_before = [&](std::size_t index) {
    return std::string(old[index - 1].bytes_.end(), old[index].bytes_.begin());
  };
  std::string text;
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (!is_dropped(old[i])) text.append(text.empty() ? "" : gap_before(i)).append(old[i].bytes_);
  }
  for (const std::string& item : added) {
    if (!text.empty()) text += old.size() > 1 ? gap_before(old.size() - 1) : ", ";
    text += item;
  }
  if (old.empty()) return splices.insert_after(bytes_.substr(0, 1), text);
  splices.replace({old.front().bytes_.begin(), old.back().bytes_.end()}, text);
}

void JsonSpan::append(Splices& splices, const std::string& item) const {
  edit_list(splices, [](const JsonSpan& /*item*/) { return false; }, {item});
}

}  // namespace peril
