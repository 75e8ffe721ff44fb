#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace zermelo::lang {

/// Gathers the faults in a user's rules, so that one run can report them all.
class ErrorList {
 public:
  /// Keeps one error for each place. A limit ends the reading at once.
  void add(const Error& error);
  /// Runs `work`, and says whether it got through without an error.
  template <class Work>
  bool attempt(Work work) {
    try {
      work();
      return true;
    } catch (const Error& error) {
      add(error);
      return false;
    }
  }
  bool is_empty() const { return errors_.empty(); }
  /// Throws the first ones as a single error, in the order of the file, and forgets them.
  void throw_if_any();

  /// What lines that could not be read may have declared. A use of such a name is not one more error.
  std::set<std::string> doubtful_names;
  bool has_unread_lines = false;
  bool has_unread_field = false;

 private:
  std::vector<Error> errors_;
  bool is_full_ = false;  // so many that the reading is given up
};

}  // namespace zermelo::lang
