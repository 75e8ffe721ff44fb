#include <gmock/gmock.h>

#include <filesystem>

#include "base/platform/machine.hpp"
#include "support/program.hpp"

namespace zermelo::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Ran shell_in(const Files& files, const std::string& script) {
  return shell("cd " + files.path() + " || exit\n" + script);
}

TEST(System, APlotIsWrittenThroughALinkAPipeOrStandardOutput) {
  const Files files;
  const Ran ran = shell_in(files, R"(set -e
    plot() { $Z table kayles n in 0..9 --plot "$1"; }
    ln -s missing.svg link && plot link
    mkfifo pipe && { timeout 60 cat pipe > piped.svg & } && plot pipe && wait
    plot /proc/self/fd/1 > both.txt)");
  ASSERT_EQ(ran.code, 0) << ran.err;
  EXPECT_TRUE(fs::is_symlink(files.file("link")));
  EXPECT_TRUE(fs::is_fifo(files.file("pipe")));
  const std::string plot = contents(files.file("missing.svg"));
  EXPECT_THAT(plot, HasSubstr("</svg>"));
  EXPECT_EQ(contents(files.file("piped.svg")), plot);
  EXPECT_THAT(contents(files.file("both.txt")), HasSubstr(plot));
}

TEST(System, ATableIsBuiltThroughALink) {
  const Files files;
  EXPECT_EQ(shell_in(files, "ln -s real.ztb t.ztb && $Z build tic-tac-toe -o t.ztb && $Z verify real.ztb").code, 0);
  EXPECT_TRUE(fs::is_symlink(files.file("t.ztb")));
}

TEST(System, ARelativeCacheFolderIsIgnored) {
  const Files files;
  EXPECT_EQ(shell_in(files, "HOME=$PWD XDG_CACHE_HOME=here $Z solve tic-tac-toe --compile always").code, 0);
  EXPECT_FALSE(fs::exists(files.file("here")));
  EXPECT_TRUE(fs::exists(files.file(".cache/zermelo")));
}

TEST(System, TheLeastCpuQuotaOfAGroupAndItsAncestorsCounts) {
  const Files files;
  for (const char* folder : {"proc/self", "sys/fs/cgroup/a/b", "sys/fs/cgroup/cpu/c"})
    fs::create_directories(files.file(folder));
  files.write("proc/self/cgroup", "0::/a/b\n");
  files.write("sys/fs/cgroup/a/b/cpu.max", "max 100000\n");
  EXPECT_GT(cores_in_quota(files.path()), 1024);
  files.write("sys/fs/cgroup/a/cpu.max", "250000 100000\n");
  EXPECT_EQ(cores_in_quota(files.path()), 3);

  files.write("proc/self/cgroup", "5:cpuset:/a\n4:cpu,cpuacct:/c\n");
  files.write("sys/fs/cgroup/cpu/c/cpu.cfs_period_us", "100000\n");
  files.write("sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", "-1\n");
  EXPECT_GT(cores_in_quota(files.path()), 1024);
  files.write("sys/fs/cgroup/cpu/c/cpu.cfs_quota_us", "50000\n");
  EXPECT_EQ(cores_in_quota(files.path()), 1);
}

}  // namespace
}  // namespace zermelo::test
