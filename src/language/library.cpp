#include "language/library.hpp"

#include <map>
#include <mutex>

#include "base/text.hpp"
#include "language/syntax/parse_statement.hpp"

namespace zermelo::lang {
namespace {

/// The definitions of one name, which are parsed when they are first wanted.
struct Definitions {
  std::string_view file;
  std::vector<std::string_view> texts;
  std::once_flag once;
  Source source;
  std::vector<Function> overloads;
};

std::map<std::string_view, Definitions>& library_index() {
  static std::map<std::string_view, Definitions> index = [] {
    constexpr std::string_view kStart = "\ndef ";
    std::map<std::string_view, Definitions> found;
    for (const EmbeddedFile& file : library_files()) {
      for (std::size_t at = file.source.find(kStart); at != std::string_view::npos;) {
        const std::size_t start = at + kStart.size();
        at = file.source.find(kStart, start);
        const std::string_view text = file.source.substr(start, at - start);
        Definitions& definitions = found[text.substr(0, text.find('('))];
        definitions.file = file.name;
        definitions.texts.push_back(text.substr(text.find('(')));
      }
    }
    return found;
  }();
  return index;
}

Definitions* definitions_of(const Expr& call) {
  const auto found = library_index().find(call.is_method ? "." + call.text : call.text);
  return found == library_index().end() ? nullptr : &found->second;
}

void parse(Definitions& definitions) {
  for (const std::string_view text : definitions.texts) (definitions.source.text += text) += '\n';
  TokenStream tokens(tokenize(definitions.source, LexMode::Expansion));
  Program scratch;
  while (!tokens.at(Token::Kind::End)) {
    definitions.overloads.push_back({.role = Function::Role::Library});
    StatementParser(tokens, scratch).helper_after_name(definitions.overloads.back(), true);
  }
  scratch.errors.throw_if_any();
}

}  // namespace

const std::vector<Function>& library_overloads(const Expr& call) {
  static const std::vector<Function> none;
  Definitions* definitions = definitions_of(call);
  if (definitions == nullptr) return none;
  std::call_once(definitions->once, parse, *definitions);
  return definitions->overloads;
}

bool library_reads_or_prints(const Expr& call) {
  const Definitions* definitions = definitions_of(call);
  return definitions != nullptr && definitions->file == "console.rules";
}

PythonResult python_result_of(const Expr& call) {
  static const std::map<std::string, PythonResult> by_name = [] {
    constexpr std::pair<std::string_view, PythonResult> kResults[] = {
        {".copy _copy", {InPython::ShallowCopy}},
        {"_deepcopy", {InPython::DeepCopy}},
        {"combinations combinations_with_replacement permutations product repeat zip", {InPython::Iterator}},
        {"accumulate chain compress dropwhile filter filterfalse islice iter map pairwise starmap takewhile "
         "zip_longest _from_iterable .elements",
         {InPython::Iterator, true}},
        {"groupby", {InPython::Groups, true}},
        {".keys", {InPython::Keys, true}},
        {".values", {InPython::Values, true}},
        {".items", {InPython::Items, true}}};
    std::map<std::string, PythonResult> table;
    for (const auto& [names, result] : kResults) {
      for (const std::string& name : split(names, ' ')) table[name] = result;
    }
    return table;
  }();
  const auto found = by_name.find(call.is_method ? "." + call.text : call.text);
  return found == by_name.end() ? PythonResult() : found->second;
}

std::vector<std::string> library_names() {
  std::vector<std::string> names;
  for (const auto& [name, definitions] : library_index()) {
    if (name[0] != '_') names.emplace_back(name);
  }
  return names;
}

}  // namespace zermelo::lang
