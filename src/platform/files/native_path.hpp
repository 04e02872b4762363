#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace lowroad {

std::filesystem::path native_path(std::string_view path);
std::string text_of(const std::filesystem::path& path);

}  // namespace lowroad
