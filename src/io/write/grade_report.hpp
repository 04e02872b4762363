#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "platform/files/output.hpp"

namespace lowroad {

enum class Verdict : std::uint8_t { correct, wrong, unreadable };

struct Grade {
  Verdict verdict;
  std::string reason;
  /// What the answer states, if it could be read.
  std::optional<double> total = std::nullopt;
};

/// "VERDICT: REASON".
void write_grade(Output& output, const Grade& grade);

/// The same for each of `grades`, after its answer's name.
void write_grades(Output& output, std::span<const std::string> names,
                  std::span<const Grade> grades);

void write_grades_csv(Output& output, std::span<const std::string> names,
                      std::span<const Grade> grades, double best);

}  // namespace lowroad
