#include "logs/pipeline.h"

#include <condition_variable>
#include <exception>
#include <future>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

namespace peril {
namespace {

template <class Work>
std::exception_ptr failure_of(Work work) {
  try {
    work();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

// Each thread reads an item and processes it. Whichever finds the oldest item ready consumes it.
class Pipeline {
 public:
  Pipeline(const PipelineStages& stages, std::size_t slots) : stages_(&stages), slots_(slots) {}

  void work() {
    while (const std::optional<std::size_t> slot = read()) {
      std::exception_ptr& failure = slots_[*slot].failure;
      if (!failure) failure = failure_of([&] { stages_->process(*slot); });
      hand_in(*slot);
    }
  }

  void rethrow_any_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Slot {
    bool is_ready = false;
    std::exception_ptr failure;
  };

  // An item that cannot be read is the last, and carries its failure.
  std::optional<std::size_t> read() {
    const std::lock_guard reading(read_mutex_);
    if (is_at_end_ || !wait_for_room()) return std::nullopt;
    const std::size_t slot = read_ % slots_.size();
    slots_[slot].failure = failure_of([&] { is_at_end_ = !stages_->read(slot); });
    if (is_at_end_) return std::nullopt;
    is_at_end_ = slots_[slot].failure != nullptr;
    ++read_;
    return slot;
  }

  bool wait_for_room() {
    std::unique_lock lock(mutex_);
    has_room_.wait(lock, [&] { return failure_ || read_ - consumed_ < slots_.size(); });
    return !failure_;
  }

  void hand_in(std::size_t processed) {
    std::unique_lock lock(mutex_);
    slots_[processed].is_ready = true;
    if (std::exchange(is_consuming_, true)) return;
    while (!failure_ && slots_[consumed_ % slots_.size()].is_ready) {
      const std::size_t slot = consumed_ % slots_.size();
      lock.unlock();
      std::exception_ptr failure = slots_[slot].failure;
      if (!failure) failure = failure_of([&] { stages_->consume(slot); });
      lock.lock();
      failure_ = failure;
      slots_[slot].is_ready = false;
      ++consumed_;
      has_room_.notify_all();
    }
    is_consuming_ = false;
  }

  const PipelineStages* stages_;
  std::vector<Slot> slots_;

  std::mutex read_mutex_;
  std::size_t read_ = 0;  // items
  bool is_at_end_ = false;

  std::mutex mutex_;
  std::condition_variable has_room_;
  std::size_t consumed_ = 0;  // items
  bool is_consuming_ = false;
  std::exception_ptr failure_;
};

}  // namespace

void run_pipeline(const PipelineStages& stages, std::size_t slots, int threads) {
  Pipeline pipeline(stages, slots);
  std::vector<std::future<void>> others;
  others.reserve(threads);
  // With no launch policy named, a thread that the system cannot start is not missed.
  for (int other = 1; other < threads; ++other)
    others.push_back(std::async(&Pipeline::work, &pipeline));
  pipeline.work();
  for (std::future<void>& other : others) other.get();
  pipeline.rethrow_any_failure();
}

}  // namespace peril
