#include "language/source.hpp"

namespace zermelo::lang {

Mark mark_of(const Location& location) {
  std::string_view rest = location.source->text;
  for (int line = 1; line < location.line; ++line) {
    const std::size_t end = rest.find('\n');
    rest.remove_prefix(end == std::string_view::npos ? rest.size() : end + 1);
  }
  return {location.source->name, location.line, location.column, std::string(rest.substr(0, rest.find('\n'))),
          location.source->is_rules};
}

}  // namespace zermelo::lang
