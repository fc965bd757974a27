#include <fmt/core.h>

#include <istream>
#include <nlohmann/json.hpp>
#include <set>

#include "core/assert.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/sandbox.h"
#include "files/spelling.h"

namespace peril {
namespace {

using Json = nlohmann::json;

class LineCountingBuffer : public std::streambuf {
 public:
  explicit LineCountingBuffer(std::string_view text) : text_(text) {
    setg(text_.data(), text_.data(), text_.data() + text_.size());
  }

  int line() {
    // The parser reads one character past a number, and that may be a line break.
    for (; text_.data() + counted_ + 1 < gptr(); ++counted_)
      line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

 private:
  std::string text_;
  std::size_t counted_ = 0;
  int line_ = 1;
};

// Checks the syntax and the limits, and keeps nothing.
class JsonValidator : public nlohmann::json_sax<Json> {
 public:
  JsonValidator(std::string_view text, std::string name) : buffer_(text), name_(std::move(name)) {}

  void parse() {
    std::istream stream(&buffer_);
    Json::sax_parse(stream, static_cast<nlohmann::json_sax<Json>*>(this),
                    Json::input_format_t::json, /*strict=*/true, /*ignore_comments=*/true);
  }

  bool null() override { return true; }
  bool boolean(bool /*flag*/) override { return true; }
  bool number_integer(std::int64_t /*number*/) override { return count_number(); }
  bool number_unsigned(std::uint64_t /*number*/) override { return count_number(); }
  bool number_float(double /*number*/, const std::string& /*text*/) override {
    return count_number();
  }
  bool string(std::string& /*text*/) override { return true; }
  bool binary(binary_t& /*bytes*/) override { return true; }
  bool key(std::string& /*name*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return descend(); }
  bool start_array(std::size_t /*size*/) override { return descend(); }
  bool end_object() override { return ascend(); }
  bool end_array() override { return ascend(); }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    std::string cause = error.what();
    const std::size_t dash = cause.find(" - ");
    cause.erase(0, dash == std::string::npos ? cause.find("] ") + 2 : dash + 3);
    if (const std::size_t echo = cause.find("; last read"); echo != std::string::npos)
      cause.erase(echo);
    if (cause.starts_with("unexpected '}'; expected string") ||
        cause.starts_with("unexpected ']'; expected '['")) {
      cause += " (is there a comma too many before it?)";
    } else if (cause.starts_with("invalid literal") || cause.find("UTF-8") != std::string::npos) {
      cause += " (text needs plain double quotes, in a file saved as UTF-8)";
    }
    fail("not valid JSON: " + cause);
  }

 protected:
  int line() { return buffer_.line(); }

  [[noreturn]] void fail(const std::string& cause) {
    throw InputError(fmt::format("{}, line {}: {}", name_, line(), cause));
  }

  bool descend() {
    numbers_ = 0;
    if (++depth_ > limits::kNesting)
      fail(fmt::format("past the limit of {} levels of nesting", limits::kNesting));
    return true;
  }

  bool ascend() {
    numbers_ = 0;
    --depth_;
    return true;
  }

 private:
  // Only a tile layer is so long a list. It is limited here, since a file may state its size last.
  bool count_number() {
    if (++numbers_ > limits::kCellsPerSide * limits::kCellsPerSide) {
      fail(fmt::format("this list of numbers is past the limit of {0} by {0} cells",
                       limits::kCellsPerSide));
    }
    return true;
  }

  LineCountingBuffer buffer_;
  std::string name_;
  int depth_ = 0;
  int numbers_ = 0;  // The count since the last bracket.
};

class ValueBuilder final : public JsonValidator {
 public:
  ValueBuilder(std::string_view text, Source source)
      : JsonValidator(text, source.name),
        source_(std::make_shared<const Source>(std::move(source))) {}

  Value take() { return std::move(root_); }

  bool null() override { return add({}); }
  bool boolean(bool flag) override { return add(flag); }
  bool number_integer(std::int64_t number) override { return add(number); }
  bool number_unsigned(std::uint64_t number) override {
    return std::in_range<std::int64_t>(number) ? add(number) : add(static_cast<double>(number));
  }
  bool number_float(double number, const std::string& /*text*/) override { return add(number); }
  bool string(std::string& text) override { return add(text); }
  bool start_object(std::size_t /*size*/) override { return descend() && add(Value::object()); }
  bool start_array(std::size_t /*size*/) override { return descend() && add(Value::list()); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    open_.pop_back();
    return ascend();
  }

  bool key(std::string& name) override {
    if (!open_.back().keys.insert(name).second)
      fail(fmt::format("the key {} is given twice", in_quotes(name)));
    key_ = name;
    return true;
  }

 private:
  struct OpenContainer {
    Value* value;
    std::set<std::string> keys;
  };

  bool add(Value value) {
    if (++values_ > limits::kDocumentValues) {
      fail(
          fmt::format("past the limit of {} values in one file", grouped(limits::kDocumentValues)));
    }
    SourceLocation location{source_, nullptr, "", line()};
    Value* added = &root_;
    if (!open_.empty()) {
      Value& parent = *open_.back().value;
      location.parent = parent.location();
      location.step = parent.is_list() ? fmt::format("[{}]", parent.items().size()) : key_;
      added = parent.is_list() ? &parent.items().emplace_back()
                               : &parent.members().emplace_back(Member{key_}).value;
    }
    *added = std::move(value);
    added->place(std::make_shared<const SourceLocation>(std::move(location)));
    if (added->is_list() || added->is_object()) open_.push_back({added});
    return true;
  }

  std::shared_ptr<const Source> source_;
  Value root_;
  std::vector<OpenContainer> open_;
  std::string key_;
  std::size_t values_ = 0;
};

}  // namespace

Value parse_json(std::string_view text, Source source) {
  ValueBuilder builder(text, std::move(source));
  builder.parse();
  return builder.take();
}

Value read_json(const Path& path) {
  return parse_json(read_file(path), {path.string(), path.parent_path().string()});
}

Json parse_bulk_json(std::string_view text, const std::string& name) {
  JsonValidator(text, name).parse();
  return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

Path resolve_path(const Value& value) {
  const Path written = path_from_text(value.text());
  PERIL_ASSERT(value.location() != nullptr);
  const Path path = as_on_disk(value.with_error_location(
      [&] { return PathSandbox::checked(Path(value.location()->source->folder) / written); }));
  const Path normal = path.lexically_normal();
  // After a symbolic link, ".." leads somewhere other than the normalised path says.
  std::error_code error;
  const Path real = std::filesystem::canonical(path, error);
  return error || std::filesystem::equivalent(real, normal, error) ? normal
                                                                   : PathSandbox::checked(real);
}

}  // namespace peril
