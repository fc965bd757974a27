#include "import/node.h"

#include <fmt/core.h>

#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "files/sandbox.h"
#include "files/spelling.h"

namespace peril {
namespace {

// This is larger than any tile number, and fits easily in 64 bits.
constexpr double kMaxInteger = 1e10;

[[noreturn]] void fail_expecting(const char* key, std::string_view wanted, const Node& found) {
  throw InputError(
      fmt::format("\"{}\" should be {}, but is {}", key, wanted,
                  found.is_string() ? in_quotes(found.get<std::string>()) : found.type_name()));
}

}  // namespace

Path linked_file(const Path& folder, std::string source) {
  return as_on_disk(
      PathSandbox::checked(folder / path_from_text(std::move(source))).lexically_normal());
}

const Node& child(const Node& node, const char* key) {
  static const Node missing;
  const auto found = node.find(key);
  return found == node.end() ? missing : *found;
}

std::string text(const Node& node, const char* key) {
  const Node& value = child(node, key);
  if (value.is_null()) return {};
  if (!value.is_string()) fail_expecting(key, "text", value);
  return value.get<std::string>();
}

double number(const Node& node, const char* key, double fallback) {
  const Node& value = child(node, key);
  if (!node.contains(key)) return fallback;
  if (value.is_number()) return value.get<double>();
  const auto parsed = value.is_string() ? parse_number(value.get<std::string>()) : std::nullopt;
  if (!parsed) fail_expecting(key, "a number", value);
  return *parsed;
}

std::int64_t integer(const Node& node, const char* key, std::int64_t fallback) {
  const double value = number(node, key, static_cast<double>(fallback));
  if (value != std::floor(value) || std::abs(value) > kMaxInteger) {
    throw InputError(fmt::format("\"{}\" should be a whole number of at most ten digits, but is {}",
                                 key, value));
  }
  return static_cast<std::int64_t>(value);
}

std::int64_t nullable_id(const Node& node, const char* key, std::int64_t fallback) {
  return child(node, key).is_null() ? fallback : integer(node, key);
}

bool flag(const Node& node, const char* key) {
  const Node& value = child(node, key);
  return value.is_boolean() ? value.get<bool>() : !value.is_null() && number(node, key) != 0;
}

const Node& list(const Node& node, const char* key) {
  const Node& value = child(node, key);
  if (!value.is_array() && !value.is_null()) fail_expecting(key, "a list", value);
  return value;
}

}  // namespace peril
