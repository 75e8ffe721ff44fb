#pragma once

#include "base/error.hpp"

namespace zermelo {

/// Runs `work`, and returns the limit or the interrupt that stopped it, if one did. The caller shows what was done
/// until then, and throws it.
template <class Work>
std::optional<Error> until_stopped(Work work) {
  try {
    work();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::BadInput) throw;
    return error;
  }
  return std::nullopt;
}

}  // namespace zermelo
