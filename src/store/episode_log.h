#pragma once

#include <functional>

#include "files/files.h"
#include "sim/scenario.h"

namespace peril {

// Writes episodes.csv as the results arrive.
class EpisodeLog {
 public:
  // The header is not written in append mode.
  EpisodeLog(const Path& path, const Scenario& scenario, OutputFile::Mode mode);
  void add(const Result& result);
  void flush() { file_.flush(); }
  void close() { file_.close(); }

 private:
  OutputFile file_;
  std::vector<std::string> personas_;
  std::string row_;
};

// `measures` is the run's Moments::known.
void read_episode_log(const Path& path, const Scenario& scenario, std::size_t measures,
                      const std::function<void(const Result&)>& visit);

}  // namespace peril
