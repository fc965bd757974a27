#include "sim/threads.h"

#include <tbb/info.h>

#include <future>
#include <vector>

namespace peril {

int threads_for(int asked) { return asked > 0 ? asked : tbb::info::default_concurrency(); }

void on_each_thread(int threads, const std::function<void(int)>& work) {
  std::vector<std::future<void>> others;
  others.reserve(threads);
  // With no policy named, work for which the system has no thread left is done at the end.
  for (int thread = 1; thread < threads; ++thread)
    others.push_back(std::async(std::cref(work), thread));
  work(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace peril
