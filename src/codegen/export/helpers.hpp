#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/embedded.hpp"

// The C++ that an exported file may need besides the rules, in helpers/*.inc. Each helper starts with "//: NAMES", and
// may use those before it.
namespace zermelo::standalone {

std::span<const EmbeddedFile> helper_files();

std::vector<std::string> helper_names();
/// Those that `code` names, and those that they name. Whatever `given` lists is left out.
std::string helpers_for(const std::string& code, const std::vector<std::string>& given = {});
/// The lines that include the headers which `source` needs.
std::string includes_for(const std::string& source);
bool has_word(const std::string& code, const std::string& word);

}  // namespace zermelo::standalone
