#include "store/search_journal.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "core/hash.h"
#include "core/text.h"
#include "files/json/json.h"
#include "files/json/settings.h"
#include "store/heat_file.h"
#include "store/shard.h"
#include "store/summary.h"

namespace peril {
namespace {

constexpr const char* kJournalFile = "journal.txt";
constexpr std::size_t kNumbersOfAResult = 5 + kMeasures;

// A line is a batch's number, some more numbers, and a hash of those. A batch that drew a map is
// one line, so that it is kept whole or not at all.
std::string signed_line(const std::string& numbers) {
  return fmt::format("{} {}\n", numbers, hash_of(numbers));
}

std::string numbers_of(std::span<const Result> results) {
  std::string text;
  for (const Result& result : results) {
    text += fmt::format(" {} {} {} {} {}", result.episode, result.persona, result.steps_done,
                        result.first_death, result.ticks_imagined);
    for (const std::int64_t value : result.measures.values) text += fmt::format(" {}", value);
  }
  return text;
}

Result result_in(std::span<const std::string_view> words) {
  const auto number = [&](std::size_t index) { return std::stoll(std::string(words[index])); };
  Result result{number(0),
                {},
                static_cast<int>(number(1)),
                static_cast<int>(number(2)),
                static_cast<Tick>(number(3)),
                number(4)};
  for (std::size_t i = 0; i < kMeasures; ++i)
    result.measures.values[i] = number(kNumbersOfAResult - kMeasures + i);
  return result;
}

std::string heat_name(int batch) { return fmt::format("heat-{}.json", batch); }

}  // namespace

SearchJournal::SearchJournal(RunFolder& folder, const LoadedScenario& loaded, const Value& flags)
    : folder_(&folder), plan_(flags) {
  Fingerprints inputs;
  add_fingerprints(loaded, inputs);
  for (const auto& [name, hash] : inputs) plan_.set(name, digest_text(hash));
  plan_.set("the engine", kEngine);
  if (!folder.has_checkpoint()) return;
  check_same_search();
  read_lines();
}

Path SearchJournal::file(const std::string& name) const {
  return folder_->checkpoint().parent_path() / name;
}

void SearchJournal::check_same_search() const {
  const Value earlier =
      parse_json(read_raw_file(folder_->checkpoint()), {folder_->checkpoint().string()});
  check_format(earlier);
  std::vector<std::string> differences;
  for (const auto& [name, value] : plan_.members()) {
    if (one_line_json(value) != one_line_json(earlier["search"][name]))
      differences.push_back(name + " differs");
  }
  if (differences.empty()) return;
  throw InputError(
      fmt::format("{}: its unfinished search cannot go on: {}. Leave out --resume to start afresh",
                  folder_->path().string(), joined(differences, "; ")));
}

// Reading stops at a line that a kill cut short, and the file is cut back to there.
void SearchJournal::read_lines() {
  const Path path = file(kJournalFile);
  const std::string text = std::filesystem::exists(path) ? read_raw_file(path) : "";
  std::size_t whole = 0;
  for (const std::string_view line : lines_of(text)) {
    const std::string numbers(line.substr(0, line.rfind(' ')));
    if (!std::string_view(text).substr(whole).starts_with(signed_line(numbers))) break;
    whole += line.size() + 1;
    const std::vector<std::string_view> words = split(numbers, ' ');
    const int batch = std::stoi(std::string(words.front()));
    std::span rest = std::span(words).subspan(1);
    if (rest.size() % kNumbersOfAResult == 1) {
      digests_[batch] = parse_digest(std::string(rest.back()));
      results_[batch].clear();
    }
    for (; rest.size() >= kNumbersOfAResult; rest = rest.subspan(kNumbersOfAResult), ++kept_)
      results_[batch].push_back(result_in(rest));
  }
  if (whole < text.size()) std::filesystem::resize_file(path, whole);
}

void SearchJournal::append(const std::string& lines) {
  const auto hold = defer_interrupts();
  // The log is closed between batches, since Windows cannot move a folder that has an open file.
  OutputFile log(file(kJournalFile), OutputFile::Mode::append);
  if (!folder_->has_checkpoint()) {
    replace_file(folder_->checkpoint(),
                 pretty_json(Value::object({{"format", kFormat}, {"search", plan_}})));
  }
  log.write(lines);
  log.close();
}

Results SearchJournal::results_of(int batch) { return std::exchange(results_[batch], {}); }

std::optional<Mapping> SearchJournal::mapping_of(int batch) {
  if (!digests_.contains(batch)) return std::nullopt;
  const Path path = file(heat_name(batch));
  try {
    Heat heat = parse_heat(read_raw_file(path), path.string());
    return Mapping{results_of(batch), std::move(heat), digests_.at(batch)};
  } catch (const InputError&) {
    return std::nullopt;  // The batch is played again.
  }
}

void SearchJournal::add(int batch, std::span<const Result> results) {
  append(signed_line(std::to_string(batch) + numbers_of(results)));
  kept_ += std::ssize(results);
}

void SearchJournal::add(int batch, const Mapping& mapping) {
  write_heat(mapping.heat, file(heat_name(batch)));
  append(signed_line(
      fmt::format("{}{} {}", batch, numbers_of(mapping.results), digest_text(mapping.digest))));
  kept_ += std::ssize(mapping.results);
}

}  // namespace peril
