#include "engines/model/random_expressions.hpp"

#include <map>

#include "base/text.hpp"

namespace zermelo::test {
namespace {

/// Each member is some patterns, between backquotes.
struct Grammar {
  const char* constants;
  const char* fields;
  const char* locals;
  const char* safe;
  const char* risky;
};

const std::map<char, Grammar> kGrammars{
    {'i',
     {"0`1`2`3`(-1)`(-5)`7`64`u`v`w`k", "n`n`p[0]`len(xs)`g[0][0]`g[-1][-1]", "t",
      "({i} + {i})`({i} - {i})`({i} % 99 * {i})`({i} // 3)`({i} // -2)`({i} % 5)`({i} % -3)`({i} & {i})`({i} | {i})`"
      "({i} ^ {i})`(~{i})`(-{i})`({i} % 9 << {i} % 5)`({i} >> {i} % 70)`(({i} % 7) ** ({i} % 4))`({b} + {b})`"
      "({i} or {i})`({b} and {i} or {i})`"
      "({i} if {b} else {i})`abs({i})`min({i}, {i})`max({i}, {i}, {i})`min({l}, default={i})`max({l}, default=0)`"
      "len({l})`len({s})`len({g})`sum({l})`xor({l})`mex({l})`gcd({i}, {i})`lcm({i} % 9, {i} % 7)`isqrt(abs({i}))`"
      "popcount(abs({i}))`bit_length({i})`pow({i}, {i} % 5, 11)`{l}.count({i})`{s}.count({s})`{s}.find({s})`"
      "count({g}, {i})`{p}[0]`int({b})`int(str({i}))`({l} + [{i}])[-1]`ord(({s} + 'z')[0])`"
      "sum({i} for u in {l} if {b})`sum({b} for v in 0..{i} % 4)`max(({i} for w in {l}), default={i})`"
      "len(regions({g}, 0))`len(components([(u % 4, {i} % 5) for u in {l}]))`len(subsets({l}[:4]))",
      "({i} // {i})`({i} % {i})`({i} << {i})`({i} ** {i})`({i} * 3074457345618258602)`({i} - 9223372036854775807)`"
      "{l}[{i}]`{g}[{i}][{i}]`min({l})`{l}.index({i})`isqrt({i})`int({s})`ord({s})`{q}[{i}][0]`popcount({i})"}},
    {'b',
     {"True`False`(u < k)", "f`p[1]`(n > 2)", "(t != 0)",
      "({i} < {i})`({i} == {i})`({i} <= {i} < {i})`({i} != {i} >= {i})`({l}[:] < {l}[:])`({l}[:] == {l}[:])`({s} <= "
      "{s})`"
      "({p} > {p})`({g} == {g})`({g} < {g})`({q} >= {q})`({b} and {b})`({b} or {b})`bool({i} and {l})`bool({s} or {b})`"
      "(not {b})`(not {l})`({i} in {l})`({i} not in {i}..{i})`({s} in {s})`({p} in {q})`({l} in {g})`({b} == {b})`"
      "any({b} for u in {l})`all({b} for v in {l} if {b})`any({l})`all({l})`is_prime({i} % 200)`{p}[1]`"
      "{s}.startswith({s})`{s}.endswith({s})`in_a_row({g}, {i} % 3, {i} % 3 + 1)`({b} if {b} else {b})",
      "{q}[{i}][1]`in_a_row({g}, {i}, {i})"}},
    {'s',
     {"''`'a'`'ab'`'baab'`'12'", "s`s", "word",
      "({s} + {s})`({s} * ({i} % 3))`{s}[{i}:{i}]`{s}[::-1]`{s}[{i}::2]`str({i})`bin({i} % 50)`chr(97 + {i} % 3)`"
      "{s}.replace({s}, {s}[:2])`{s}[:2].join(list({s}))`''.join(sorted({s}))`''.join(str(u) for u in {l})`"
      "({s} if {b} else {s})`min({s}, {s})`strings('ab', [2])[{i} % 4]`str({l})`str({p})",
      "{s}[{i}]`chr({i})`max({s})"}},
    {'l',
     {"[1]`[2, 0, 1]`[3, 3, -1, 0]`(0..2)`table`table[:0]", "xs`xs`xs`g[0]", "ys",
      "[{i}, {i}]`({l} + {l})`({l} * ({i} % 3))`{l}[{i}:]`{l}[:{i}]`{l}[{i}:{i}]`{l}[::-1]`{l}[{i}:{i}:-2]`"
      "sorted({l})`list(reversed({l}))`({l} or {l})`distinct({l})`list({l})`({i} % 3..{i} % 6)`range({i} % "
      "5)`range({i} % 9, -2, -3)`"
      "[{i} for u in {l}]`[{i} for v in {l} if {b}]`[{i} for u in {l}[:3] for w in {l}[:3]]`"
      "[u * v % 9 for u, v in enumerate({l})]`[u - w for u, w in zip({l}, {l})]`[v for v, _ in {q}]`"
      "digits(abs({i}))`divisors({i} % 60 + 1)`prime_factors({i} % 60 + 1)`({l} if {b} else [])`max({l}, {l})`"
      "{g}[-1]`[len(row) + sum(row) for row in {g}]`subsets({l}[:3])[-1]`bags(0..2, [2])[{i} % 6]`"
      "lists([1, 0], 1..2)[{i} % 6]",
      "{g}[{i}]`{l}[::{i}]`divisors({i} % 9)`digits({i})`range(0, 5, {i})"}},
    {'g',
     {"[[0, 1], [1, 1]]`[[1, 0, 2]]", "g`g`g", "[[t]]",
      "mirror({g})`flip({g})`transpose({g})`([[{i}] * 2] * 2)`[[{i} for u in row] for row in {g}]`{g}[::-1]`"
      "sorted({g})`({g} if {b} else {g})`(regions({g}, 0) + [{g}])[0]",
      "transpose([{l} + [1], {l} + [0]])`regions({g}, {i})[{i}]"}},
    {'p',
     {"(1, True)`(k, False)", "p", "(t, True)", "({i}, {b})`max({p}, {p})`({q} + [{p}])[0]`({p} if {b} else {p})",
      "{q}[{i}]`min({q})"}},
    {'q',
     {"[(0, True), (0, False)]", "q", "[(t, False)]",
      "[{p}]`({q} + {q})`sorted({q})`distinct({q})`{q}[{i}:]`[{p} for u in {l}]`list(zip({l}, [{b}, {b}]))",
      "{q}[::{i}]"}},
    {'x',
     {"pass", "n += 1", "t += 1",
      "n = {i}`n -= {i}`n ^= {i}`t = {i}`f = {b}`s = {s}`s += {s}`word = {s}`ys = list({l})`ys += {l}`xs = list({l})`"
      "g = [row[:] for row in {g}]`"
      "p = {p}`q = {q}`n, f = {p}`n, t = t, n`xs, ys = ys, xs`xs.append({i})`ys.insert({i}, {i})`xs.extend({l})`"
      "xs.sort()`xs.reverse()`q.append({p})`ys[{i}:{i}] = {l}`g[{i} % len(g)][0] = {i} % 3`g[0][-1] += {i}`"
      "g[0][0], g[-1][-1] = g[-1][-1], g[0][0]`g[0].reverse()`if xs: xs[{i} % len(xs)] = {i} % 4`"
      "if xs: t += xs.pop()`if xs: xs.replace(xs[-1], {i} % 4)`if t in xs: xs.remove(t)`if ys: ys[0] -= t`"
      "require {b} or {b}`require {i} % 4",
      "xs[{i}] = {i}`xs.remove({i})`t = xs.pop({i})`g[{i}][{i}] = {i}`n, t = {l}`assert {b}, 'no'`g[0] = list({l})`"
      "xs.replace({i}, {i})`n //= {i}`xs[::2] = {l}"}}};

}  // namespace

std::string RandomText::hole(char type, int depth) {
  const Grammar& grammar = kGrammars.at(type);
  if (type == 'i' && depth > 0 && !calls.empty() && below(12) == 0) return fill(any_of(calls), depth - 1);
  if (depth > 0 && below(4) != 0)
    return fill(any_of(split(risky_ && below(20) == 0 ? grammar.risky : grammar.safe, '`')), depth - 1);
  if (type == 'i' && sees_turn && below(10) == 0) return "@";
  const std::size_t kind = below(6);
  const char* leaves = sees_fields && kind < 3    ? grammar.fields
                       : sees_locals && kind == 3 ? grammar.locals
                                                  : grammar.constants;
  return any_of(split(leaves, '`'));
}

std::string RandomText::fill(const std::string& pattern, int depth) {
  std::string text;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] == '{') {
      text += hole(pattern[at + 1], depth);
      at += 2;
    } else {
      text += pattern[at];
    }
  }
  return text;
}

std::vector<std::string> RandomText::block(const std::string& indent, int depth) {
  std::vector<std::string> lines;
  const auto nest = [&](const std::string& header, const std::string& first = "") {
    lines.push_back(indent + fill(header, 2));
    if (!first.empty()) lines.push_back(indent + "    " + fill(first, 1));
    for (std::string& line : block(indent + "    ", depth - 1)) lines.push_back(std::move(line));
  };
  for (std::size_t count = 1 + below(3); count > 0; --count) {
    const std::size_t kind = depth > 0 ? below(12) : SIZE_MAX;
    if (kind <= 1) nest("if {b}:");
    if (kind == 1) nest(below(2) == 0 ? "else:" : "elif {i}:");
    if (kind == 2) nest("for v in {l}[:3]:", below(2) == 0 ? "if {b}: continue" : "if {b}: break");
    if (kind == 3) nest("while fuel > 0 and {b}:", "fuel -= 1");
    if (kind > 3) lines.push_back(indent + fill("{x}"));
  }
  return lines;
}

}  // namespace zermelo::test
