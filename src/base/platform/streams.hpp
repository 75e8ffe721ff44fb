#pragma once

#include <cstddef>
#include <optional>

// The standard streams, and others that are read as they come.
namespace zermelo {

constexpr int kStandardInput = 0;
constexpr int kStandardOutput = 1;
constexpr int kStandardError = 2;

bool is_terminal(int descriptor);
/// In characters; 80 if it cannot be told.
std::size_t terminal_width(int descriptor);
/// Reads what has come, waiting that long for some. Nothing if none came in time; 0 at the end.
std::optional<std::size_t> read_within(int descriptor, char* into, std::size_t room, int milliseconds);
void discard_standard_output();

}  // namespace zermelo
