#include "io/tiled/node.h"

#include <fmt/core.h>

#include <cmath>

#include "core/error.h"
#include "core/text.h"
#include "io/json/parse.h"
#include "io/tiled/xml.h"

namespace peril::tiled {
namespace {

// Above every gid, and far inside 64 bits.
constexpr double kLargestInteger = 1e10;

[[noreturn]] void fail_expecting(const char* key, std::string_view wanted, const Node& found) {
  throw InputError(
      fmt::format("\"{}\" should be {}, but is {}", key, wanted,
                  found.is_string() ? in_quotes(found.get<std::string>()) : found.type_name()));
}

Property property_from(const Node& value, const std::string& type) {
  using Kind = Property::Kind;
  Property property;
  if (value.is_array()) {
    property.kind = Kind::list;
    for (const Node& item : value) {
      property.items.push_back(item.is_object()
                                   ? property_from(child(item, "value"), text(item, "type"))
                                   : property_from(item, ""));
    }
  } else if (value.is_primitive() && !value.is_null()) {
    property.text = value.is_string() ? value.get<std::string>() : value.dump();
    if (type == "object") {
      property.kind = Kind::object;
    } else if (type == "bool" || value.is_boolean()) {
      property.kind = Kind::flag;
    } else if (type == "int" || type == "float" || value.is_number()) {
      property.kind = Kind::number;
    }
  }
  return property;
}

void add_named(const Node& properties, const std::string& prefix, Properties& into) {
  // Since Tiled 1.2 they are a list; before that, and within a class, they are an object.
  if (!properties.is_structured()) return;
  for (const auto& [key, entry] : properties.items()) {
    const bool listed = properties.is_array();
    const std::string name = prefix + (listed ? text(entry, "name") : key);
    const Node& value = listed ? child(entry, "value") : entry;
    if (value.is_object() || (listed && text(entry, "type") == "class")) {
      add_named(value, name + ".", into);
    } else {
      into[name] = property_from(value, listed ? text(entry, "type") : "");
    }
  }
}

}  // namespace

Node read_node(const Path& path, FileLog& files) {
  const std::string& bytes = files.read(path);
  const std::string extension = lowered(path.extension().string());
  const bool is_json =
      extension == ".json" || extension == ".tmj" || extension == ".tsj" || extension == ".tj";
  return is_json ? parse_bulk_json(bytes, path.string()) : parse_xml(bytes, path.string());
}

Path linked_file(const Path& folder, std::string source) {
  std::ranges::replace(source, '\\', '/');  // Tiled writes none, but exporters on Windows do.
  return (folder / source).lexically_normal();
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
  if (value.is_null()) return fallback;
  if (value.is_number()) return value.get<double>();
  const auto parsed = value.is_string() ? number_in(value.get<std::string>()) : std::nullopt;
  if (!parsed) fail_expecting(key, "a number", value);
  return *parsed;
}

std::int64_t integer(const Node& node, const char* key, std::int64_t fallback) {
  const double value = number(node, key, static_cast<double>(fallback));
  if (value != std::floor(value) || std::abs(value) > kLargestInteger) {
    throw InputError(fmt::format("\"{}\" should be a whole number of at most ten digits, but is {}",
                                 key, value));
  }
  return static_cast<std::int64_t>(value);
}

bool flag(const Node& node, const char* key) {
  const Node& value = child(node, key);
  return value.is_boolean() ? value.get<bool>() : number(node, key) != 0;
}

const Node& list(const Node& node, const char* key) {
  const Node& value = child(node, key);
  if (!value.is_array() && !value.is_null()) fail_expecting(key, "a list", value);
  return value;
}

std::string class_of(const Node& node) {
  const std::string type = text(node, "type");
  return type.empty() ? text(node, "class") : type;
}

void add_properties(const Node& properties, Properties& into) { add_named(properties, "", into); }

}  // namespace peril::tiled
