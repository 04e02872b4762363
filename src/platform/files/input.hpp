#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>

namespace lowroad {

/// Bytes in memory, and whatever keeps them there.
struct Bytes {
  std::string_view view;
  std::shared_ptr<const void> owner;
};

/// A file or standard input, read once from the front. Every fault is a `Failure` that names it.
class Input {
 public:
  using Watch = std::function<void(std::string_view)>;

  /// "-" is standard input.
  explicit Input(const std::string& path);
  /// Bytes that are already in memory.
  Input(std::string name, std::string bytes);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  /// The path, or "standard input".
  [[nodiscard]] const std::string& name() const { return name_; }
  /// Whether this is an ordinary file that `name` can open again.
  [[nodiscard]] bool is_named_file() const { return owns_descriptor_ && !stream_; }

  /// Whether this is a pipe or a device, which may have no end.
  [[nodiscard]] bool is_stream() const { return stream_; }

  /// 0 unless this is an ordinary file.
  [[nodiscard]] std::uint64_t file_size() const;

  /// The next `count` bytes, fewer only at the end, which stay unread.
  std::string_view peek(std::size_t count);
  /// Fills some of `buffer` and returns how much; 0 at the end.
  std::size_t read(std::span<char> buffer);
  /// All that is still unread. A large file is mapped, not copied. `watch` sees each piece that
  /// is copied, as it arrives, and may throw.
  Bytes rest(const Watch& watch = {});

 private:
  std::size_t read_descriptor(std::span<char> buffer);
  Bytes collect_stream(const Watch& watch);

  std::string name_;
  int descriptor_ = -1;
  bool owns_descriptor_ = false;
  bool stream_ = false;
  bool ended_ = false;
  std::string peeked_;
  std::size_t peeked_used_ = 0;
};

}  // namespace lowroad
