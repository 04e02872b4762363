#pragma once

#include <span>
#include <string>

#include "job/request.hpp"

namespace lowroad::web {

/// `flags` are the program's words for the rules, the ends and reading. Its own parser would add
/// much to the download.
job::Request request_for(std::span<const std::string> flags, const Caller& caller);

}  // namespace lowroad::web
