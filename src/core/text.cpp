#include "core/text.h"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <numeric>

#include "core/assert.h"

namespace peril {
namespace {

constexpr std::size_t kMaxQuoteLength = 80;  // bytes
constexpr std::size_t kMaxNamesListed = 12;

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string without_trailing_zeros(std::string decimal) {
  if (decimal.find('.') == std::string::npos) return decimal;
  decimal.erase(decimal.find_last_not_of('0') + 1);
  if (decimal.back() == '.') decimal.pop_back();
  return decimal;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view kSpace = " \t\r\n";
  const std::size_t first = text.find_first_not_of(kSpace);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kSpace) - first + 1);
}

std::string lowered(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

void replace_all(std::string& text, std::string_view from, std::string_view to) {
  PERIL_ASSERT(!from.empty());
  for (std::size_t at = 0; (at = text.find(from, at)) != std::string::npos; at += to.size())
    text.replace(at, from.size(), to);
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
    end = text.find(separator);
    parts.push_back(text.substr(0, end));
  }
  return parts;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::vector<std::string_view> lines_of(std::string_view file) {
  std::vector<std::string_view> lines;
  for (LineReader reader(file); const auto line = reader.next();) lines.push_back(*line);
  return lines;
}

std::optional<double> parse_number(std::string_view text) {
  double number = 0;
  const char* end = text.data() + text.size();
  const auto [rest, error] = fast_float::from_chars(text.data(), end, number);
  if (error != std::errc{} || rest != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

std::string in_quotes(std::string_view text) {
  std::string quote = "\"";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    const bool continues_a_character = (byte & 0xC0U) == 0x80U;
    if (quote.size() > kMaxQuoteLength && !continues_a_character) return quote + "...\"";
    quote += byte < ' ' ? fmt::format("\\x{:02x}", byte) : std::string(1, letter);
  }
  return quote + '"';
}

std::string thousandths(std::int64_t count) {
  return without_trailing_zeros(fmt::format("{}{}.{:03}", count < 0 ? "-" : "",
                                            std::abs(count) / 1000, std::abs(count) % 1000));
}

std::string grouped(std::int64_t count) {
  if (std::abs(count) < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", grouped(count / 1000), std::abs(count % 1000));
}

std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  if (count == 1) return fmt::format("1 {}", one);
  if (many.empty()) return fmt::format("{} {}s", grouped(count), one);
  return fmt::format("{} {}", grouped(count), many);
}

std::string significant(double value, int digits) {
  PERIL_ASSERT(digits > 0);
  const std::string scientific = fmt::format("{:.{}e}", value, digits - 1);
  const int exponent = std::stoi(scientific.substr(scientific.find('e') + 1));
  return without_trailing_zeros(fmt::format("{:.{}f}", value, std::max(0, digits - 1 - exponent)));
}

std::string suggestion(std::string_view name, const std::vector<std::string>& known) {
  if (known.empty()) return "; there are none";
  const std::string wanted = lowered(name.substr(0, kMaxQuoteLength));
  std::vector<std::pair<std::size_t, std::string>> ranked;
  ranked.reserve(known.size());
  for (const std::string& other : known)
    ranked.emplace_back(edit_distance(wanted, lowered(other.substr(0, kMaxQuoteLength))), other);
  std::ranges::sort(ranked);
  const auto& [distance, nearest] = ranked.front();
  if (distance <= std::max<std::size_t>(2, (wanted.size() + 1) / 3) && distance < wanted.size())
    return fmt::format("; did you mean {}?", in_quotes(nearest));
  std::vector<std::string> listed;
  for (const auto& entry : ranked) {
    if (listed.size() < kMaxNamesListed) listed.push_back(in_quotes(entry.second));
  }
  return fmt::format("; known, nearest first: {}{}", joined(listed, ", "),
                     known.size() > listed.size() ? ", ..." : "");
}

std::string unknown(std::string_view what, std::string_view name,
                    const std::vector<std::string>& known) {
  return fmt::format("unknown {} {}{}", what, in_quotes(name), suggestion(name, known));
}

LineReader::LineReader(std::string_view file)
    : rest_(file), line_end_(file.find('\n') == std::string_view::npos ? '\r' : '\n') {
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
  rest_ = rest_.substr(0, rest_.find_last_not_of("\r\n") + 1);
}

std::optional<std::string_view> LineReader::next() {
  if (rest_.empty()) return std::nullopt;
  std::string_view line = rest_.substr(0, rest_.find(line_end_));
  rest_.remove_prefix(std::min(rest_.size(), line.size() + 1));
  if (line.ends_with('\r')) line.remove_suffix(1);
  ++number_;
  return line;
}

std::size_t LineReader::lines_left() const {
  return rest_.empty() ? 0 : std::ranges::count(rest_, line_end_) + 1;
}

std::string shell_quoted(std::string_view text, platform::Shell shell) {
  const bool is_posix = shell == platform::Shell::posix;
  const std::string_view plain_signs = is_posix ? "-_./=,:+" : R"(-_./=\:+)";
  const auto is_plain = [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 ||
           plain_signs.find(letter) != std::string_view::npos;
  };
  // PowerShell may split a word that starts with a dash at a dot or a colon.
  if (!text.empty() && std::ranges::all_of(text, is_plain) && (is_posix || text.front() != '-'))
    return std::string(text);
  std::string word(text);
  if (is_posix) {
    replace_all(word, "'", R"('\'')");
  } else {
    for (const std::string quote : {"'", "\u2018", "\u2019", "\u201A", "\u201B"})
      replace_all(word, quote, quote + quote);
  }
  return "'" + word + "'";
}

}  // namespace peril
