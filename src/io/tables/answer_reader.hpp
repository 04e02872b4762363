#pragma once

#include "io/tables/puzzle.hpp"

namespace lowroad {

/// Finds a route and its total in what a program printed. docs/classroom.md lists the forms.
/// Where the text can be read in several ways, a right answer if one of them is, and else the
/// likeliest.
Answer read_answer(Input& input, const Puzzle& puzzle);

}  // namespace lowroad
