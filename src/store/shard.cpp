#include "store/shard.h"

#include <fmt/core.h>

#include <cmath>

#include "analysis/phrase.h"
#include "core/assert.h"
#include "core/hash.h"
#include "core/text.h"
#include "files/json/json.h"
#include "store/checksum.h"
#include "store/inputs.h"
#include "store/summary.h"

namespace peril {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kMaxShards = 100'000;

struct ShardManifest {
  Path folder;
  Value manifest;

  const Value& operator[](std::string_view key) const {
    const Value& value = manifest["shard"][key];
    if (value.is_null()) manifest.fail("it has no " + in_quotes(key));
    return value;
  }
  [[noreturn]] void fail(const std::string& cause) const {
    throw InputError(fmt::format("{}: {}", folder.string(), cause));
  }
};

ShardManifest read_shard(const Path& folder) {
  ShardManifest shard{folder, RunFolder::finished_manifest(folder, RunFolder::kShard)};
  if (shard["engine"].integer() != kEngine) {
    shard.fail(fmt::format("engine {} played this shard, and this is engine {}",
                           shard["engine"].integer(), kEngine));
  }
  // Shards are copied between machines, and a truncated copy must not pass.
  const Value& checksums = RunFolder::checksums_in(shard.manifest);
  if (checksums.is_null()) shard.manifest.fail(R"(it has no "checksums")");
  for (const auto& [name, sum] : checksums.members()) {
    if (checksum_of(folder / name) != sum.text())
      shard.fail(in_quotes(name) + " is missing, cut short or edited; play this shard again");
  }
  return shard;
}

void find_shards(const Path& folder, std::vector<Path>& shards) {
  if (RunFolder::contents_of(folder) == RunFolder::kShard || RunFolder::is_unfinished(folder)) {
    shards.push_back(folder);
    return;
  }
  if (!RunFolder::contents_of(folder).empty()) return;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (entry.is_directory() && !entry.is_symlink()) find_shards(entry.path(), shards);
  }
}

void check_same_batch(const ShardManifest& shard, const ShardManifest& first) {
  for (const auto& [key, what] : {std::pair{"of", "it is of a {0}, and {2} of a {1}"},
                                  {"seed", "its --seed is {0}, and that of {2} is {1}"},
                                  {"episodes", "its --episodes is {0}, and that of {2} is {1}"},
                                  {"count", "it is one of {0} shards, and {2} one of {1}"}}) {
    const auto text = [](const Value& value) {
      return value.is_text() ? value.text() : one_line_json(value);
    };
    if (text(shard[key]) != text(first[key]))
      shard.fail(fmt::format(fmt::runtime(what), text(shard[key]), text(first[key]),
                             first.folder.string()));
  }
  for (const auto& [name, hash] : first["inputs"].members()) {
    if (one_line_json(shard["inputs"][name]) != one_line_json(hash))
      shard.fail(
          fmt::format("it is from other inputs than {}: {} differs", first.folder.string(), name));
  }
}

ShardSet set_of(const std::vector<ShardManifest>& shards) {
  PERIL_ASSERT(!shards.empty());
  const ShardManifest& first = shards.front();
  const std::int64_t count = first["count"].integer();
  if (count < 1 || count > kMaxShards) first["count"].fail("it is out of range");
  ShardSet set{first.manifest["scenario"].text(), first["of"].text(), std::vector<Path>(count)};
  for (const ShardManifest& shard : shards) {
    check_same_batch(shard, first);
    const std::int64_t number = shard["number"].integer();
    if (number < 1 || number > count) shard["number"].fail("it is out of range");
    Path& slot = set.folders[number - 1];
    if (!slot.empty())
      shard.fail(
          fmt::format("shard {}/{} is repeated: {} is that too", number, count, slot.string()));
    slot = shard.folder;
  }
  std::vector<std::string> missing;
  for (std::int64_t number = 1; number <= count; ++number) {
    if (set.folders[number - 1].empty()) missing.push_back(fmt::format("{}/{}", number, count));
  }
  if (missing.empty()) return set;
  constexpr std::size_t kMaxShardsListed = 20;
  throw InputError(fmt::format(
      "of {}, shard{} {} {} missing", in_quotes(set.scenario), missing.size() > 1 ? "s" : "",
      phrase::list(missing, kMaxShardsListed), missing.size() > 1 ? "are" : "is"));
}

}  // namespace

Shard Shard::in(std::string_view text, const Batch& batch) {
  const std::vector<std::string_view> parts = split(text, '/');
  const double number = parse_number(parts.front()).value_or(0);
  const double count = parse_number(parts.back()).value_or(0);
  if (parts.size() != 2 || number < 1 || number > count || count > kMaxShards ||
      number != std::floor(number) || count != std::floor(count)) {
    throw InputError(
        fmt::format("--shard: expected I/N, from 1/N to N/N with N at most {}, but found {}",
                    grouped(kMaxShards), in_quotes(text)));
  }
  const Shard shard{std::llround(number), std::llround(count)};
  if (shard.count > batch.episodes)
    throw InputError(fmt::format("--shard: {} cannot be cut into {} shards",
                                 counted(batch.episodes, "episode"), shard.count));
  return shard;
}

Batch Shard::part_of(const Batch& batch) const {
  PERIL_ASSERT(number >= 1 && number <= count);
  const std::int64_t first = batch.episodes * (number - 1) / count;
  return {batch.seed, batch.episodes * number / count - first, batch.threads, first};
}

std::string Shard::text() const { return fmt::format("{}/{}", number, count); }

std::string Shard::suffix() const { return fmt::format("-shard-{}-of-{}", number, count); }

void add_fingerprints(const LoadedScenario& loaded, Fingerprints& all, bool as_stored) {
  const auto add = [&](const char* name, std::uint64_t hash) {
    all[name] = hash_combine(all[name], hash);
  };
  Value document = loaded.document;
  document.erase("$schema");
  document.erase("format");
  document.erase("guesses");
  document.erase("left_out");
  document.find("map")->erase("file");
  add("the scenario, with its charts and --set,", hash_of(one_line_json(document)));
  std::uint64_t level = 0;
  for (const auto& [path, bytes] : loaded.level_files.files())
    level += hash_of_lines(as_stored ? stored_level_bytes(bytes) : bytes);
  add("the level", level);
  add("the heat file", hash_of_lines(loaded.heat_file));
}

Value json_of(const Fingerprints& inputs) {
  Value hashes = Value::object();
  for (const auto& [name, hash] : inputs) hashes.set(name, digest_text(hash));
  return hashes;
}

Value shard_fields(std::string_view of, const Shard& shard, const Batch& batch,
                   const Fingerprints& inputs) {
  return Value::object({{"of", of},
                        {"number", shard.number},
                        {"count", shard.count},
                        {"engine", kEngine},
                        {"seed", batch.seed},
                        {"episodes", batch.episodes},
                        {"inputs", json_of(inputs)}});
}

std::vector<ShardSet> shard_sets(const std::vector<std::string>& arguments) {
  std::vector<ShardManifest> all;
  bool may_be_several = false;
  for (const std::string& argument : arguments) {
    std::vector<Path> folders;
    find_shards(argument, folders);
    std::ranges::sort(folders);
    if (folders.empty()) folders.emplace_back(argument);  // read_shard() reports the cause.
    may_be_several = may_be_several || folders.front() != argument;
    for (const Path& folder : folders) all.push_back(read_shard(folder));
  }
  std::map<std::string, std::vector<ShardManifest>> by_scenario;
  for (ShardManifest& shard : all)
    by_scenario[may_be_several ? shard.manifest["scenario"].text() : ""].push_back(
        std::move(shard));
  std::vector<ShardSet> sets;
  sets.reserve(by_scenario.size());
  for (const auto& entry : by_scenario) sets.push_back(set_of(entry.second));
  return sets;
}

}  // namespace peril
