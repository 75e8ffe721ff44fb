#include "language/syntax/imports.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.hpp"

namespace zermelo::lang {
namespace {

/// A member has the same name in the library, unless another follows "=".
const std::map<std::string, std::string_view> kModules = {
    {"bisect", "bisect bisect_left bisect_right insort insort_left insort_right"},
    {"collections", "Counter defaultdict deque"},
    {"copy", "copy=_copy deepcopy=_deepcopy"},
    {"functools", "cache lru_cache reduce"},
    {"heapq", "heapify heappop heappush heappushpop heapreplace nlargest nsmallest"},
    {"itertools",
     "accumulate chain combinations combinations_with_replacement compress count=_count dropwhile filterfalse groupby "
     "islice pairwise permutations product repeat starmap takewhile zip_longest"},
    {"math", "comb factorial gcd isqrt lcm perm prod"},
    {"sys", "exit maxsize=_maxsize setrecursionlimit stdin=_readlines stdout=_flush"}};

const std::map<std::string, std::string_view> kObjects = {
    {"dict", "fromkeys=_fromkeys"},
    {"itertools.chain", "from_iterable=_from_iterable"},
    {"sys.stdin", "buffer=_readlines read=_read readline=_readline readlines=_readlines"},
    {"sys.stdin.buffer", "read=_read readline=_readline readlines=_readlines"},
    {"sys.stdout", "flush=_flush write=_write"}};

std::map<std::string, std::string> members_of(const std::string& path) {
  std::map<std::string, std::string> members;
  for (const auto* table : {&kModules, &kObjects}) {
    if (!table->contains(path)) continue;
    for (const std::string& entry : split(table->at(path), ' '))
      members[split(entry, '=').front()] = split(entry, '=').back();
  }
  return members;
}

template <class Map>
std::vector<std::string> keys_of(const Map& map) {
  std::vector<std::string> keys;
  keys.reserve(map.size());
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

std::string module_name(TokenStream& tokens) {
  const Token& name = tokens.expect_name();
  if (kModules.contains(name.text)) return name.text;
  const std::string advice = advice_for(name.text);
  throw error_at(name.at, fmt::format("the module '{}' cannot be imported", name.text))
      .hint(advice.empty() ? "these can: " + zermelo::join(keys_of(kModules), ", ") : advice);
}

}  // namespace

void parse_import(TokenStream& tokens, Program& program) {
  const auto add = [&](const std::string& name, const std::string& path) {
    program.imports[tokens.accept("as") ? tokens.expect_name().text : name] = path;
  };
  if (tokens.accept("import")) {
    do {
      const std::string module = module_name(tokens);
      add(module, module);
    } while (tokens.accept(","));
    return;
  }
  tokens.expect("from");
  const std::string module = module_name(tokens);
  tokens.expect("import");
  if (tokens.accept("*")) {
    for (const auto& member : members_of(module)) add(member.first, module + "." + member.first);
    return;
  }
  const bool is_bracketed = tokens.accept("(");
  do {
    const Token& name = tokens.expect_name();
    const std::string path = module + "." + name.text;
    if (!program.errors.attempt([&] { library_name_of(path, name.at); })) {
      program.errors.doubtful_names.insert(tokens.accept("as") ? tokens.expect_name().text : name.text);
    } else {
      add(name.text, path);
    }
  } while (tokens.accept(",") && !tokens.at(")"));
  if (is_bracketed) tokens.expect(")");
}

std::string imported_path(const Program& program, const Expr& expr) {
  if (expr.is(Expr::Kind::Attribute) || expr.is(Expr::Kind::Method)) {
    const std::string owner =
        expr[0].is(Expr::Kind::Method) || expr[0].is(Expr::Kind::Call) ? "" : imported_path(program, expr[0]);
    return owner.empty() ? "" : owner + "." + expr.text;
  }
  if (!expr.is(Expr::Kind::Name) && !expr.is(Expr::Kind::Call)) return "";
  if (const auto found = program.imports.find(expr.text); found != program.imports.end()) return found->second;
  return expr.is(Expr::Kind::Name) && (kModules.contains(expr.text) || expr.text == "dict") ? expr.text : "";
}

bool is_importable(const std::string& path) {
  const std::size_t dot = path.rfind('.');
  return dot != std::string::npos && members_of(path.substr(0, dot)).contains(path.substr(dot + 1));
}

std::string library_name_of(const std::string& path, const Location& at) {
  const std::size_t dot = path.rfind('.');
  if (dot == std::string::npos) throw error_at(at, fmt::format("'{}' is not a value", path));
  const std::string owner = path.substr(0, dot);
  const std::string name = path.substr(dot + 1);
  const std::map<std::string, std::string> members = members_of(owner);
  if (members.contains(name)) return members.at(name);
  std::string hint = advice_for(name);
  if (hint.empty() && !members.empty()) hint = "it has " + zermelo::join(keys_of(members), ", ");
  throw error_at(at, fmt::format("there is no '{}' in '{}' here", name, owner)).hint(hint);
}

}  // namespace zermelo::lang
