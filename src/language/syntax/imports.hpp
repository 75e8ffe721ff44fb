#pragma once

#include "language/program.hpp"
#include "language/syntax/token_stream.hpp"

namespace zermelo::lang {

/// Reads `import ...` or `from ... import ...`. The names that it brings hold for the whole file.
void parse_import(TokenStream& tokens, Program& program);

/// "sys.stdin.read" for a name, an attribute or a method that starts from a module or an import; otherwise empty.
/// Whether a variable hides that first name is for the caller to ask.
std::string imported_path(const Program& program, const Expr& expr);
bool is_importable(const std::string& path);
/// The library's name for what a path stands for. Throws if there is no such thing.
std::string library_name_of(const std::string& path, const Location& at);

}  // namespace zermelo::lang
