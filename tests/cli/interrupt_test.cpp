#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>

#include <csignal>
#include <thread>

#include "support/files.h"
#include "support/room.h"

namespace peril::test {
namespace {

namespace fs = std::filesystem;

std::vector<Path> listing(const Path& folder) {
  std::vector<Path> paths(fs::recursive_directory_iterator(folder), {});
  std::ranges::sort(paths);
  return paths;
}

// Starts a run that would last for hours, and signals it once it has begun to write.
int status_of_interrupted_run(const Scratch& folder, int signal) {
  const std::vector<Path> before = listing(folder.path());
  const std::string scenario = folder.path("room.peril.json").string();
  const std::string out = folder.path("out").string();
  const pid_t child = fork();
  if (child == 0) {
    execl(program().c_str(), "peril", "run", scenario.c_str(), "--episodes", "1000000000", "--out",
          out.c_str(), "--quiet", nullptr);
    _exit(1);
  }
  int status = -1;
  while (child > 0 && waitpid(child, &status, WNOHANG) == 0) {
    if (listing(folder.path()) == before) {
      std::this_thread::yield();
      continue;
    }
    kill(child, signal);
    waitpid(child, &status, 0);
    break;
  }
  return status;
}

TEST(Interrupt, EndsARunWith130AndLeavesTheEarlierOneWhole) {
  const Scratch folder;
  folder.write("room.peril.json", kRoom);
  ASSERT_EQ(folder.peril({"run", "room.peril.json", "--episodes", "9", "--out", "out"}).code, 0);
  const std::vector<Path> files = listing(folder.path());
  const std::string data = folder.read("out/kills.csv") + folder.read("out/summary.json");
  for (const int signal : {SIGINT, SIGTERM}) {
    const int status = status_of_interrupted_run(folder, signal);
    ASSERT_TRUE(WIFEXITED(status));
    EXPECT_EQ(WEXITSTATUS(status), 130);
    EXPECT_EQ(listing(folder.path()), files);
    EXPECT_EQ(folder.read("out/kills.csv") + folder.read("out/summary.json"), data);
  }
}

}  // namespace
}  // namespace peril::test
