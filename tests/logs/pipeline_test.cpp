#include "logs/pipeline.h"

#include <gtest/gtest.h>

#include <numeric>
#include <thread>

#include "core/error.h"
#include "support/files.h"

namespace peril::test {
namespace {

constexpr int kNoItem = -1;

// Passes the numbers from 0 through a pipeline. Each stage may fail at one of them.
struct NumberStream {
  static constexpr int kItems = 2000;

  int unreadable = kNoItem;
  int unprocessable = kNoItem;
  int unconsumable = kNoItem;
  std::vector<int> consumed;

  void run(int threads) {
    std::vector<int> slots(std::size_t{2} * threads);
    int next = 0;
    const auto fail_at = [](int item, int failing) {
      if (item == failing) throw InputError(std::to_string(item));
    };
    const auto read = [&](std::size_t slot) {
      fail_at(next, unreadable);
      slots[slot] = next++;
      return next <= kItems;
    };
    const auto process = [&](std::size_t slot) {
      if (slots[slot] % 3 == 0) std::this_thread::yield();
      fail_at(slots[slot], unprocessable);
    };
    const auto consume = [&](std::size_t slot) {
      fail_at(slots[slot], unconsumable);
      consumed.push_back(slots[slot]);
    };
    run_pipeline({read, process, consume}, slots.size(), threads);
  }
};

std::vector<int> numbers_below(int end) {
  std::vector<int> numbers(end);
  std::iota(numbers.begin(), numbers.end(), 0);
  return numbers;
}

TEST(Pipeline, ConsumesEveryItemInOrder) {
  for (const int threads : {1, 2, 6}) {
    NumberStream stream;
    stream.run(threads);
    EXPECT_EQ(stream.consumed, numbers_below(NumberStream::kItems)) << threads;
  }
}

TEST(Pipeline, ReportsTheEarliestFailureOfAnyStage) {
  for (const int threads : {1, 2, 6}) {
    for (NumberStream stream :
         {NumberStream{50, 51, 52}, NumberStream{52, 50, 51}, NumberStream{51, 52, 50}}) {
      EXPECT_EQ(refusal_of([&] { stream.run(threads); }), "50");
      EXPECT_EQ(stream.consumed, numbers_below(50));
    }
  }
}

}  // namespace
}  // namespace peril::test
