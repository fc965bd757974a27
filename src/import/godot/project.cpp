#include "import/godot/project.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "core/error.h"
#include "core/limits.h"
#include "core/text.h"
#include "files/sandbox.h"
#include "files/spelling.h"

namespace peril::godot {
namespace {

namespace fs = std::filesystem;

constexpr const char* kSettingsFile = "project.godot";
constexpr std::string_view kProjectScheme = "res://";
constexpr std::string_view kUidScheme = "uid://";
constexpr std::size_t kHeadingBytes = 512;     // A file states its own uid within these.
constexpr std::size_t kClassNameBytes = 4096;  // A script states its class within these.
constexpr std::size_t kMaxListedFiles = 1'000'000;

std::optional<Path> folder_with_settings(const Path& folder, const Path& top) {
  for (Path at = folder; PathSandbox::allows(at); at = (at / "..").lexically_normal()) {
    if (is_file(at / kSettingsFile)) return at;
    const Path absolute = FileCache::key_of(at / "");
    if (!absolute.has_relative_path() || (!top.empty() && absolute == FileCache::key_of(top / "")))
      break;
  }
  return std::nullopt;
}

// Returns the uid that a scene, a resource, or the .import or .uid file beside another, declares.
std::string declared_uid(const Path& file) {
  const Path extension = file.extension();
  const bool has_heading = extension == ".tscn" || extension == ".tres";
  if (!has_heading && extension != ".import" && extension != ".uid") return {};
  std::string head = head_of(file, kHeadingBytes);
  if (has_heading) head = head.substr(0, head.find(']'));
  const std::size_t start = head.find(kUidScheme);
  if (start == std::string::npos) return {};
  return head.substr(start, head.find_first_of("\" \r\n", start) - start);
}

}  // namespace

bool is_file(const Path& path) {
  std::error_code unreadable;
  return fs::is_regular_file(path, unreadable);
}

std::string head_of(const Path& file, std::size_t bytes) {
  std::string head(bytes, '\0');
  std::ifstream stream(file, std::ios::binary);
  head.resize(stream.read(head.data(), std::ssize(head)).gcount());
  return head;
}

const PropertyMap& Resource::properties() const {
  static const PropertyMap none;
  return section ? section->properties : none;
}

Project::Project(const Path& inside, FileCache& files, const Path& top) : files_(&files) {
  std::error_code unreadable;
  const Path folder = fs::is_directory(inside, unreadable) ? inside : inside.parent_path();
  const std::optional<Path> found = folder_with_settings(folder, top);
  root_ = found.value_or(folder);
  if (found) settings_ = &document(root_ / kSettingsFile);
}

const PropertyMap& Project::settings(std::string_view section) const {
  static const PropertyMap none;
  if (!settings_) return none;
  const auto found = std::ranges::find(settings_->sections, section, &Section::tag);
  return found == settings_->sections.end() ? none : found->properties;
}

const Variant& Project::setting(std::string_view name) const {
  const std::size_t slash = name.find('/');
  return settings(name.substr(0, slash))[name.substr(slash + 1)];
}

const std::vector<Path>& Project::listing() {
  if (listing_) return *listing_;
  listing_.emplace();
  if (!has_settings()) return *listing_;  // Any folder at all could be the root.
  Budget files(kMaxListedFiles, "the project is past the limit of {} files");
  std::error_code error;
  const Path start = root_ / ".";
  for (fs::recursive_directory_iterator
           entry(start, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    files.spend(1);
    const Path path = entry->path().lexically_normal();
    if (is_file(path)) {
      listing_->push_back(path);
    } else if (path.filename().string().starts_with('.') || is_file(path / ".gdignore") ||
               is_file(path / kSettingsFile)) {
      entry.disable_recursion_pending();
    }
  }
  std::ranges::sort(*listing_);
  return *listing_;
}

Path Project::file_with_uid(const std::string& uid) {
  if (!uids_) {
    uids_.emplace();
    for (const Path& file : listing()) uids_->try_emplace(declared_uid(file), file);
  }
  const auto found = uids_->find(uid);
  if (found == uids_->end()) return {};
  Path file = found->second;
  if (file.extension() != ".import" && file.extension() != ".uid") return file;
  files_->read(file);
  return file.replace_extension();
}

Path Project::resolve(const std::string& reference, const Path& from) {
  if (reference.starts_with(kUidScheme)) return file_with_uid(reference);
  const Path file = reference.starts_with(kProjectScheme)
                        ? root_ / Path(reference.substr(kProjectScheme.size())).relative_path()
                        : from.parent_path() / reference;
  return as_on_disk(PathSandbox::checked(file).lexically_normal());
}

// As in Godot, a uid that is known wins over the path, which is stale after a file was moved.
Path Project::file_of(const Variant& reference) {
  if (!reference.is("ExtResource")) return {};
  const Document& owner = *reference.document;
  const auto found = owner.external_resources.find(reference.as_text());
  if (found == owner.external_resources.end()) {
    throw InputError(fmt::format("{}: no ext_resource has the id {}", owner.path.string(),
                                 in_quotes(reference.as_text())));
  }
  const auto [entry, is_new] = external_files_.try_emplace(found->second);
  if (!is_new) return entry->second;
  const PropertyMap& attributes = found->second->attributes;
  Path file = resolve(attributes["path"].as_text(), owner.path);
  const std::string uid = attributes["uid"].as_text();
  const std::string own = is_file(file) ? declared_uid(file) : "none";
  if (!uid.empty() && !own.empty() && own != uid) {
    if (Path moved = file_with_uid(uid); !moved.empty()) file = std::move(moved);
  }
  return entry->second = file.empty() ? Path(attributes["path"].as_text()) : file;
}

std::string Project::res_path(const Path& file) const {
  return std::string(kProjectScheme) +
         FileCache::key_of(file).lexically_relative(FileCache::key_of(root_)).generic_string();
}

const Document& Project::document(const Path& file) {
  std::unique_ptr<const Document>& known = documents_[FileCache::key_of(file)];
  if (known) return *known;
  const std::string& text = files_->read(file);
  if (text.starts_with("RSRC") || text.starts_with("RSCC")) {
    throw InputError(fmt::format(
        "{}: this is in Godot's binary format, and peril reads only the text one. Open it in "
        "Godot, and save it as {}",
        file.string(), file.extension() == ".res" ? ".tres" : ".tscn"));
  }
  known = parse_document(text, file);
  return *known;
}

Resource Project::resource(const Variant& reference) {
  if (reference.is("SubResource")) {
    const auto found = reference.document->sub_resources.find(reference.as_text());
    if (found == reference.document->sub_resources.end()) {
      throw InputError(fmt::format("{}: no sub_resource has the id {}",
                                   reference.document->path.string(),
                                   in_quotes(reference.as_text())));
    }
    return {found->second->attributes["type"].as_text(),
            found->second,
            {},
            reference.document->format()};
  }
  Resource resource{.file = file_of(reference)};
  if (resource.file.extension() != ".tres" || !is_file(resource.file)) return resource;
  const Document& own = document(resource.file);
  resource.format = own.format();
  for (const Section& section : own.sections) {
    if (section.tag == "gd_resource") resource.type = section.attributes["type"].as_text();
    if (section.tag == "resource") resource.section = &section;
  }
  return resource;
}

Resource Project::required(const Variant& reference) {
  Resource found = resource(reference);
  if (found.section || found.file.empty()) return found;
  document(found.file);
  throw InputError(found.file.string() + ": this is no text resource of Godot's");
}

Path Project::file_of_class(const std::string& name) {
  if (!classes_) {
    classes_.emplace();
    for (const Path& file : listing()) {
      if (file.extension() == ".gd" || file.extension() == ".cs")
        classes_->try_emplace(parse_script(head_of(file, kClassNameBytes), file).class_name, file);
    }
  }
  const auto found = classes_->find(name);
  return name.empty() || found == classes_->end() ? Path() : found->second;
}

std::vector<const Script*> Project::with_bases(Script script) {
  const Script& own = scripts_.emplace_back(std::move(script));
  std::vector<const Script*> chain{&own};
  // The engine's own classes end the chain, and looking for them would read the whole project.
  if (own.base.empty() || own.base.ends_with("2D") || own.base == "Node") return chain;
  if (script_depth_ == limits::kNesting) return chain;
  ++script_depth_;
  const bool is_path = own.base.find('.') != std::string::npos || own.base.starts_with(kUidScheme);
  const auto& bases = scripts_in(is_path ? resolve(own.base, own.path) : file_of_class(own.base));
  --script_depth_;
  chain.insert(chain.end(), bases.begin(), bases.end());
  return chain;
}

// The entry is made before the script is read, so a script that extends itself finds it empty.
const std::vector<const Script*>& Project::scripts_in(const Path& file) {
  const auto [entry, is_new] = script_files_.try_emplace(file);
  if (is_new && (file.extension() == ".gd" || file.extension() == ".cs") && is_file(file))
    entry->second = with_bases(parse_script(files_->read(file), file));
  return entry->second;
}

const std::vector<const Script*>& Project::scripts(const Variant& reference) {
  if (!reference.is("SubResource")) return scripts_in(file_of(reference));
  const Resource built_in = resource(reference);
  const auto [entry, is_new] = built_in_scripts_.try_emplace(built_in.section);
  if (is_new)
    entry->second =
        with_bases(parse_script(built_in["script/source"].text, reference.document->path));
  return entry->second;
}

const std::vector<const Script*>& Project::scripts_named(const std::string& name) {
  const std::string autoload = settings("autoload")[name].as_text();
  if (autoload.empty()) return scripts_in(file_of_class(name));
  const Path file =
      resolve(autoload.substr(autoload.starts_with('*') ? 1 : 0), root_ / kSettingsFile);
  if (file.extension() != ".tscn" || !is_file(file)) return scripts_in(file);
  const std::deque<Section>& sections = document(file).sections;
  const auto root = std::ranges::find(sections, "node", &Section::tag);
  return root == sections.end() ? scripts_in({}) : scripts(root->properties["script"]);
}

}  // namespace peril::godot
