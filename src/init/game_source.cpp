#include "init/game_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <span>

#include "core/error.h"
#include "core/text.h"

namespace peril {
namespace {

constexpr int kMaxFoldersUp = 5;
constexpr std::size_t kMaxProjectEntries = 20'000;
// A larger file, or a longer line, is generated or is a library.
constexpr std::uintmax_t kMaxSourceFileBytes = 200'000;
constexpr std::size_t kMaxSourceLineBytes = 400;
constexpr std::size_t kMaxSourceBytes = 16'000'000;
constexpr std::size_t kMinStemLetters = 3;

using Terms = std::span<const std::string_view>;

// Each of these lists is in lower case.
constexpr auto kProjectMarkers = std::to_array<std::string_view>(
    {".git", "package.json", "cargo.toml", "build.gradle", "build.gradle.kts", "pom.xml",
     "main.lua", "main.py", "go.mod", "pubspec.yaml", "cmakelists.txt", "makefile", "project.xml",
     "requirements.txt", "pyproject.toml", "build.zig", "index.html", "src", "source"});
constexpr auto kForeignFolders = std::to_array<std::string_view>(
    {"node_modules",  "libs",    "libraries", "vendor", "third_party", "thirdparty", "external",
     "externals",     "extern",  "deps",      "target", "build",       "dist",       "venv",
     "site-packages", "plugins", "addons",    "docs",   "test",        "tests"});
constexpr auto kSourceExtensions = std::to_array<std::string_view>(
    {".c",  ".cc",  ".cpp",  ".h",  ".hpp", ".cs", ".dart",  ".go",    ".hx", ".java", ".js",
     ".kt", ".lua", ".odin", ".py", ".rb",  ".rs", ".scala", ".swift", ".ts", ".zig"});
constexpr auto kInputTerms = std::to_array<std::string_view>(
    {"keycode", "scancode", "keydown", "key_down", "keyboard.", "keyboard:", "keypress",
     "key_press", "k_left", ".keys.pressed", "input.keys", "iskey", "is_key", "cursorkeys",
     "gamepad", "vk_left"});
constexpr auto kShootingTerms =
    std::to_array<std::string_view>({"shoot", "weapon", "ammo", "bullet"});
constexpr auto kStrikingTerms =
    std::to_array<std::string_view>({"attack", "sword", "melee", "slash", "punch"});
constexpr auto kPlayerTerms = std::to_array<std::string_view>({"player", "hero"});
constexpr auto kFoeTerms = std::to_array<std::string_view>({"enem", "boss"});
constexpr auto kIntGridTerms = std::to_array<std::string_view>({"int_cell", "int_grid", "intgrid"});
constexpr auto kClassModifiers = std::to_array<std::string_view>({"extends", "final", "public"});
// These words say what a name is in the code, and not what it is in the game.
constexpr std::string_view kCodeWords = "entity bundle sprite actor object spawn spawner point";

bool is_listed(std::string_view item, Terms items) { return std::ranges::count(items, item) > 0; }

bool line_holds(std::string_view line, std::string_view term) {
  return line.find(term) != std::string_view::npos;
}

bool holds_any(std::string_view line, Terms terms) {
  return std::ranges::any_of(terms, [&](std::string_view term) { return line_holds(line, term); });
}

// Returns one spelling for "Bolters", "bolter_spawn" and "BolterEnemy".
std::string kind_key(std::string_view name) {
  std::string key;
  for (const std::string& word : words_of(name)) {
    if (!has_word(word, kCodeWords) && !has_word(word, "enemy")) key += word;
  }
  if (key.ends_with('s')) key.pop_back();
  return key;
}

// Returns the role that a base class or a folder gives to all that is under it.
Role inherited_role(std::string_view name) {
  const Role role = role_of(name);
  if (role == Role::item) return Role::pickup;
  const bool is_inherited =
      role == Role::enemy || role == Role::boss || role == Role::hazard || role == Role::pickup;
  return is_inherited ? role : Role::unknown;
}

std::vector<std::string_view> identifiers_in(std::string_view line) {
  std::vector<std::string_view> identifiers;
  for (std::size_t start = 0, end = 0; end <= line.size(); ++end) {
    if (end < line.size() &&
        (std::isalnum(static_cast<unsigned char>(line[end])) != 0 || line[end] == '_'))
      continue;
    if (end > start) identifiers.push_back(line.substr(start, end - start));
    start = end + 1;
  }
  return identifiers;
}

// The entries are sorted, so that the result does not depend on the file system's order.
std::vector<std::filesystem::directory_entry> entries_in(const Path& folder) {
  std::vector<std::filesystem::directory_entry> entries;
  std::error_code unreadable;  // What cannot be listed gives no evidence.
  for (const auto& entry : std::filesystem::directory_iterator(folder, unreadable)) {
    if (entries.size() == kMaxProjectEntries) return {};
    entries.push_back(entry);
  }
  std::ranges::sort(entries, {}, [](const auto& entry) { return entry.path(); });
  return entries;
}

class SourceScanner {
 public:
  explicit SourceScanner(const Path& level_file)
      : extension_(extension_of(level_file)),
        folder_(lowered(level_file.parent_path().filename().string())),
        stem_(lowered(level_file.stem().string())) {
    stem_.erase(stem_.find_last_not_of("0123456789_- ") + 1);
  }

  // `relative` is the folder's path within the project.
  void scan_folder(const Path& folder, const Path& relative) {
    for (const auto& entry : entries_in(folder)) {
      const std::string name = entry.path().filename().string();
      std::error_code unreadable;
      if (++entries_ > kMaxProjectEntries) return;
      if (name.starts_with('.') || entry.is_symlink(unreadable)) continue;
      note_name(relative / name, art_kinds_);
      if (entry.is_directory(unreadable)) {
        if (!is_listed(lowered(name), kForeignFolders)) scan_folder(entry.path(), relative / name);
      } else if (is_listed(extension_of(entry.path()), kSourceExtensions) &&
                 entry.file_size(unreadable) <= kMaxSourceFileBytes && bytes_ < kMaxSourceBytes) {
        scan_file(entry.path(), relative / name);
      }
    }
  }

  bool is_the_levels_game() const { return names_level_ && reads_input_; }

  // Code that sorts its enemies into a folder says more than the folders of the art do.
  GameSource finish() {
    for (const auto& [key, kind] : art_kinds_) {
      if (!sorts_enemies_ || !code_names_.contains(key)) source_.kinds.try_emplace(key, kind);
    }
    return std::move(source_);
  }

 private:
  using Kinds = std::map<std::string, GameSource::Kind>;

  static void note_kind(std::string_view name, Role role, const std::string& evidence,
                        Kinds& kinds) {
    const std::string key = kind_key(name);
    if (role != Role::unknown && !key.empty())
      kinds.try_emplace(key, GameSource::Kind{role, evidence});
  }

  static void note_name(const Path& file, Kinds& kinds) {
    const std::string stem = file.stem().string();
    const Role role = has_word(stem, "enemy")
                          ? Role::enemy
                          : inherited_role(file.parent_path().filename().string());
    note_kind(stem, role, "the game has " + in_quotes(file.generic_string()), kinds);
  }

  void note_code_file(const Path& file) {
    for (const Path& name : {file, file.parent_path()}) {
      note_name(name, source_.kinds);
      code_names_.insert(kind_key(name.stem().string()));
    }
    sorts_enemies_ = sorts_enemies_ || has_word(file.parent_path().generic_string(), "enemy");
  }

  // Reads a line that ties a name to an IntGrid value, as "int_cell::<Ladder>(2)" does. A line that
  // also names a layer is skipped, since each layer has values of its own.
  void note_int_grid_value(std::string_view line, const Path& file) {
    const std::vector<std::string_view> words = identifiers_in(line);
    if (words.size() < 3 || !parse_number(words.back()) || has_word(line, "layer")) return;
    const std::string_view name = words[words.size() - 2];
    if (const Role role = role_of(name); role != Role::unknown) {
      source_.int_grid_values.try_emplace(
          std::string(words.back()),
          GameSource::Kind{role, fmt::format("{} calls it {}", in_quotes(file.generic_string()),
                                             in_quotes(name))});
    }
  }

  // Reads "class Bolter extends Enemy", and the like in other languages.
  void note_class(std::string_view line, const Path& file) {
    const std::vector<std::string_view> words = identifiers_in(line);
    const auto keyword = std::ranges::find(words, "class");
    if (words.end() - keyword < 3) return;
    const auto base = std::find_if(keyword + 2, words.end(), [](std::string_view word) {
      return !is_listed(word, kClassModifiers);
    });
    if (base == words.end()) return;
    note_kind(
        keyword[1], inherited_role(*base),
        fmt::format("in {} it extends {}", in_quotes(file.generic_string()), in_quotes(*base)),
        source_.kinds);
  }

  // A game may build a level's path from its parts.
  bool names_level(const std::string& line) const {
    const auto holds = [&](const std::string& text) { return line_holds(line, text); };
    return holds(extension_) || holds(folder_ + '/') ||
           (stem_.size() >= kMinStemLetters && (holds('"' + stem_) || holds('\'' + stem_)));
  }

  void scan_file(const Path& path, const Path& relative) {
    std::string text;
    try {
      text = read_raw_file(path);
    } catch (const InputError&) {
      return;  // The level does not depend on the source, so an unreadable file is no fault.
    }
    bytes_ += text.size();
    note_code_file(relative);
    const bool is_the_players = has_word(relative.generic_string(), "player hero");
    for (LineReader lines(text); const auto original = lines.next();) {
      if (original->size() > kMaxSourceLineBytes) continue;
      const std::string line = lowered(*original);
      const auto count = [&](GameSource::Mentions& mentions, bool is_mentioned) {
        if (is_mentioned && mentions.lines++ == 0) mentions.file = relative.generic_string();
      };
      ++source_.lines;
      names_level_ = names_level_ || names_level(line);
      reads_input_ = reads_input_ || holds_any(line, kInputTerms);
      count(source_.jumping, line_holds(line, "jump"));
      count(source_.gravity, line_holds(line, "gravity"));
      count(source_.stomping, line_holds(line, "stomp"));
      if ((is_the_players || holds_any(line, kPlayerTerms)) && !holds_any(line, kFoeTerms)) {
        count(source_.shooting, holds_any(line, kShootingTerms));
        count(source_.striking, holds_any(line, kStrikingTerms));
      }
      if (line_holds(line, "class")) note_class(*original, relative);
      if (holds_any(line, kIntGridTerms)) note_int_grid_value(*original, relative);
    }
  }

  // These three describe the level's file.
  std::string extension_;
  std::string folder_;
  std::string stem_;

  std::size_t entries_ = 0;
  std::size_t bytes_ = 0;
  bool names_level_ = false;
  bool reads_input_ = false;
  bool sorts_enemies_ = false;
  std::set<std::string> code_names_;
  Kinds art_kinds_;
  GameSource source_;
};

bool is_project_root(const Path& folder) {
  return std::ranges::any_of(entries_in(folder), [](const auto& entry) {
    return is_listed(lowered(entry.path().filename().string()), kProjectMarkers);
  });
}

}  // namespace

GameSource::Kind GameSource::kind_of(std::string_view name) const {
  const auto found = kinds.find(kind_key(name));
  return found == kinds.end() ? Kind{} : found->second;
}

GameSource::Kind GameSource::kind_of_value(const std::string& value) const {
  const auto found = int_grid_values.find(value);
  return found == int_grid_values.end() ? Kind{} : found->second;
}

GameSource read_game_source(const Path& level_file) {
  const Path file = FileCache::key_of(level_file);
  Path folder = file.parent_path();
  for (int up = 0; up < kMaxFoldersUp && folder != folder.parent_path(); ++up) {
    if (is_project_root(folder)) {
      SourceScanner scanner(file);
      scanner.scan_folder(folder, {});
      if (scanner.is_the_levels_game()) return scanner.finish();
      if (std::error_code unreadable; std::filesystem::exists(folder / ".git", unreadable)) break;
    }
    folder = folder.parent_path();
  }
  return {};
}

}  // namespace peril
