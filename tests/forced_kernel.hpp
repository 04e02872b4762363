#pragma once

#include <cstdlib>
#include <string>
#include <string_view>

namespace lowroad::test {

/// Sets LOWROAD_KERNEL while it lives.
class ForcedKernel {
 public:
  explicit ForcedKernel(std::string_view name) { set(std::string(name)); }
  ForcedKernel(const ForcedKernel&) = delete;
  ForcedKernel& operator=(const ForcedKernel&) = delete;
  ~ForcedKernel() { set(""); }

 private:
  static void set(const std::string& name) {
#ifdef _WIN32
    _putenv_s("LOWROAD_KERNEL", name.c_str());
#else
    setenv("LOWROAD_KERNEL", name.c_str(), 1);
#endif
  }
};

}  // namespace lowroad::test
