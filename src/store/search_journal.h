#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "learn/evaluator.h"
#include "scenario/scenario_file.h"
#include "store/folder.h"

namespace peril {

// Keeps a search's episodes in the folder's checkpoint as they are played, so that it can go on
// after an interrupt or a kill.
class SearchJournal final : public Journal {
 public:
  // `flags` holds all else that steers the search, by name. Throws InputError if the folder has the
  // checkpoint of another search.
  SearchJournal(RunFolder& folder, const LoadedScenario& loaded, const Value& flags);

  Results results_of(int batch) override;
  std::optional<Mapping> mapping_of(int batch) override;
  void add(int batch, std::span<const Result> results) override;
  void add(int batch, const Mapping& mapping) override;

  // Another thread may call this.
  std::int64_t episodes_kept() const { return kept_; }

 private:
  Path file(const std::string& name) const;
  void check_same_search() const;
  void read_lines();
  void append(const std::string& lines);

  RunFolder* folder_;
  Value plan_;
  std::map<int, Results> results_;
  std::map<int, std::uint64_t> digests_;  // Only a batch whose heat is saved has one.
  std::atomic<std::int64_t> kept_ = 0;
};

}  // namespace peril
