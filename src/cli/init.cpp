#include <fmt/core.h>

#include <cctype>

#include "cli/console.h"
#include "cli/level_flags.h"
#include "core/text.h"
#include "files/json/json.h"
#include "import/formats.h"
#include "init/godot/godot_init.h"
#include "init/init.h"
#include "platform/paths.h"
#include "store/save.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr const char* kGameFile = "game.json";

Path default_output(const Path& level_file, std::string level) {
  std::ranges::replace_if(
      level, [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; }, '_');
  return level_file.stem().string() + (level.empty() ? "" : "-" + level) + ".peril.json";
}

// Returns the level's path relative to the scenario. A level that is a symbolic link is not
// resolved, since its tilesets lie beside the link.
Path path_from(const Path& scenario, const Path& level_file, Warnings& warnings) {
  const auto folder_of = [](const Path& file) {
    return platform::real_path(fs::absolute(file).parent_path());
  };
  Path path =
      (folder_of(level_file) / level_file.filename()).lexically_proximate(folder_of(scenario));
  if (path.is_absolute())
    warnings.emplace_back(
        "the level is on another drive, so the scenario holds its whole path, and works only on "
        "this computer. To share it, give -o a place on the level's drive");
  return path;
}

Value json_of(const Draft& draft, const Path& output, const Warnings& warnings) {
  Value guesses = Value::list();
  for (const Guess& guess : draft.guesses) {
    guesses.items().push_back(
        Value::object({{"key", guess.key},
                       {"choice", guess.choice},
                       {"evidence", guess.evidence},
                       {"alternatives", Value::list_of(guess.alternatives)}}));
  }
  return Value::object({{"file", output.string()},
                        {"scenario", draft.marked_document()},
                        {"guesses", guesses},
                        {"warnings", Value::list_of(warnings)}});
}

class InitCommand final : public Command {
 public:
  Help help() const override {
    return {"init",
            "Write a commented scenario that runs, from what a level holds",
            {"peril init crypt.tmx", "peril init world.ldtk --level Caves -o caves.peril.json",
             "peril init tower.tmj --view side --force", "peril init my-godot-game/ -o balance/"}};
  }

  void declare(Flags& flags) override {
    declare_level(flags, file_, level_, ", or the folder of a Godot project");
    flags.add("-o,--out", output_, "SCENARIO",
              "The file to write (default: the level's name, with .peril.json, in this folder). "
              "For a project, the folder to write in");
    flags.add_choice("--view", view_, {"top", "side"}, "In place of the guess");
    flags.add("--force", force_, "Replace the file if it exists");
    flags.add("--json", json_, "Print the scenario and the guesses as JSON");
  }

  ExitCode run() override {
    const bool names_settings = Path(file_).filename() == "project.godot";
    std::error_code unreadable;  // Reading it as a file then names the cause.
    if (names_settings || fs::is_directory(file_, unreadable))
      return init_project(names_settings ? (Path(file_).parent_path() / ".").lexically_normal()
                                         : Path(file_));
    const Path output = output_.empty() ? default_output(file_, level_) : Path(output_);
    const Destination destination{output, {}, "-o", force_};
    note_level_as_input(file_, level_);
    check_destination(destination);
    Warnings warnings;
    Draft draft = guess_scenario({file_, level_, view_}, warnings);
    draft.set("map.file", path_from(output, file_, warnings).generic_string());
    save_file(destination, commented_json(draft));

    for (const std::string& warning : load_scenario(output).warnings) {
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
    if (json_) {
      console::print(one_line_json(json_of(draft, output, warnings)) + '\n');
    } else if (!console::is_quiet()) {
      console::print(guess_list(draft));
    }
    console::flush();
    console::warn(warnings);
    console::note(
        fmt::format("\nWrote {0}. To see the guesses, and then to play:\n  peril map {1} --png "
                    "map.png\n  peril "
                    "run {1}",
                    output.string(), shell_quoted(output.string())));
    return kDone;
  }

 private:
  // No file is written unless all can be.
  ExitCode init_project(const Path& project) const {
    if (!level_.empty())
      throw InputError("--level: for one level of a Godot project, give its .tscn file");
    Warnings warnings;
    auto [game, levels] = godot::guess_project(project, view_, warnings);
    std::vector<std::pair<Path, const Draft*>> files{{Path(output_) / kGameFile, &game}};
    for (auto& [scene, name, draft] : levels) {
      files.emplace_back(Path(output_) / (name + ".peril.json"), &draft);
      draft.set("extends", Value::list({kGameFile}));
      draft.set("map.file", path_from(files.back().first, scene, warnings).generic_string());
    }
    for (const auto& [path, draft] : files) check_destination({path, {}, "-o", force_});
    for (const auto& [path, draft] : files)
      save_file({path, {}, "-o", force_}, commented_json(*draft));
    Value written = Value::list();
    for (const auto& [path, draft] : files) {
      if (draft != &game)
        std::ranges::copy(load_scenario(path).warnings, std::back_inserter(warnings));
      written.items().push_back(json_of(*draft, path, {}));
      written.items().back().erase("warnings");
      if (!json_ && !console::is_quiet())
        console::print(fmt::format("{}\n{}\n", path.string(), guess_list(*draft)));
    }
    std::set<std::string> seen;
    std::erase_if(warnings,
                  [&](const std::string& warning) { return !seen.insert(warning).second; });
    if (json_)
      console::print(one_line_json(Value::object(
                         {{"files", written}, {"warnings", Value::list_of(warnings)}})) +
                     '\n');
    console::flush();
    console::warn(warnings);
    console::note(
        fmt::format("\nWrote {0} and {1}. To see the guesses, and then to play:\n  peril map {2} "
                    "--png map.png\n  peril run {2}",
                    files.front().first.string(), counted(std::ssize(levels), "scenario"),
                    shell_quoted(files[1].first.string())));
    return kDone;
  }

  std::string file_;
  std::string level_;
  std::string output_;
  std::string view_;
  bool force_ = false;
  bool json_ = false;
};

}  // namespace

std::unique_ptr<Command> init_command() { return std::make_unique<InitCommand>(); }

}  // namespace peril
