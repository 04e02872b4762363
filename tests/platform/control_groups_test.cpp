#include "platform/posix/control_groups.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <fstream>

namespace lowroad {
namespace {

class ControlGroups : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(root); }

  void write(const std::string& path, const std::string& text) const {
    std::filesystem::create_directories(std::filesystem::path(root + path).parent_path());
    std::ofstream(root + path) << text;
  }

  const std::string root = testing::TempDir() + "lowroad-groups-" + std::to_string(getpid());
};

TEST_F(ControlGroups, TheLowestLimitOnTheWayUpBinds) {
  write("/proc/self/cgroup", "0::/user.slice/job:7/step\n");
  write("/sys/fs/cgroup/user.slice/memory.max", "9000000\n");
  write("/sys/fs/cgroup/user.slice/job:7/memory.max", "5000000\n");
  write("/sys/fs/cgroup/user.slice/job:7/step/memory.max", "max\n");
  write("/sys/fs/cgroup/other/memory.max", "1000\n");
  write("/sys/fs/cgroup/user.slice/cpu.max", "max 100000\n");
  EXPECT_EQ(memory_of_groups(root), 5'000'000U);
  EXPECT_EQ(cores_of_groups(root), cores_of_groups(root + "/nowhere"));
  write("/sys/fs/cgroup/user.slice/job:7/cpu.max", "50000 100000\n");
  EXPECT_EQ(cores_of_groups(root), 1);
}

TEST_F(ControlGroups, VersionOneHasATreeForEachController) {
  write("/proc/self/cgroup", "5:cpuset:/a\n4:memory:/b/c\n3:cpu,cpuacct:/d\n0::/\n");
  write("/sys/fs/cgroup/memory/a/memory.limit_in_bytes", "1000\n");
  write("/sys/fs/cgroup/memory/b/memory.limit_in_bytes", "7000000\n");
  write("/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  write("/sys/fs/cgroup/cpu/d/cpu.cfs_quota_us", "100000\n");
  write("/sys/fs/cgroup/cpu/d/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(memory_of_groups(root), 7'000'000U);
  EXPECT_EQ(cores_of_groups(root), 1);
}

TEST_F(ControlGroups, AContainerThatSeesOnlyItsOwnFindsItAtTheTop) {
  write("/proc/self/cgroup", "0::/docker/1234\n");
  write("/sys/fs/cgroup/memory.max", "3000000\n");
  EXPECT_EQ(memory_of_groups(root), 3'000'000U);
}

}  // namespace
}  // namespace lowroad
