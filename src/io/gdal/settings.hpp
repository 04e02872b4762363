#pragma once

// The settings that GDAL runs under.
//
// A file can name other files, by URL too, and GDAL has many ways to follow one. Its own switches
// close the ways that are known and give clear errors. Only in the program are the network drivers
// dropped too, and sockets forbidden: a library's host keeps both.

#include <list>
#include <optional>
#include <string>

#include "io/gdal/api.hpp"

namespace lowroad::gdal {

/// One of GDAL's options, on this thread while it lives.
class Setting {
 public:
  Setting(const Api& api, Text name, Text value);
  Setting(const Setting&) = delete;
  Setting& operator=(const Setting&) = delete;
  ~Setting() { api_.CPLSetThreadLocalConfigOption(name_, before_ ? before_->c_str() : nullptr); }

 private:
  const Api& api_;
  Text name_;
  std::optional<std::string> before_;
};

/// The way to call GDAL: it is quiet, strict and offline on this thread while this lives.
class Session {
 public:
  explicit Session(const Api& api);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  const Api* operator->() const { return &api_; }
  const Api& operator*() const { return api_; }

  [[nodiscard]] bool has_failed() const { return api_.CPLGetLastErrorType() >= failure; }
  /// GDAL's last error, or else `otherwise`.
  [[nodiscard]] std::string last_error(Text otherwise) const {
    const Text message = api_.CPLGetLastErrorMsg();
    return *message != '\0' ? message : otherwise;
  }

 private:
  const Api& api_;
  std::list<Setting> settings_;
};

/// Readies a GDAL that has just been found.
void set_up(const Api& api, bool owns_process);

}  // namespace lowroad::gdal
