#pragma once

#include <functional>

// Episodes are played on the standard library's threads, whose every hand-over ThreadSanitizer can
// follow. It cannot see into oneTBB.
namespace peril {

// One for each core, where 0 is asked for.
int threads_for(int asked);

// Calls work(0), work(1) and so on at once, and waits for all. It throws what any of them threw.
void on_each_thread(int threads, const std::function<void(int)>& work);

}  // namespace peril
