#pragma once

#include <cstddef>
#include <functional>

namespace peril {

// Three stages that a stream of items passes through. Each is given the number of the item's slot.
struct PipelineStages {
  // One call at a time. It returns false, and fills nothing, at the end of the stream.
  std::function<bool(std::size_t)> read;
  // Many calls at once.
  std::function<void(std::size_t)> process;
  // One call at a time, in the order of reading. The slot is then used again.
  std::function<void(std::size_t)> consume;
};

// At most `slots` items are under way, which bounds memory. If stages throw, the exception of the
// earliest item is rethrown, once all before it are consumed. So it is the same on any number of
// threads.
void run_pipeline(const PipelineStages& stages, std::size_t slots, int threads);

}  // namespace peril
