#include "engines/kernels/reduction.hpp"

#include <algorithm>

#include "base/runtime/numbers.hpp"

namespace zermelo::kernel {
namespace {

using analysis::Parts;

template <class Sequence>
std::optional<std::size_t> find_within(const Sequence& whole, const Sequence& part, const analysis::Window& window) {
  if (part.size() > whole.size()) return std::nullopt;
  const auto first = window.length ? whole.begin() : whole.end() - std::ssize(part);
  const auto last = window.start ? whole.end() : whole.begin() + std::ssize(part);
  const auto found = std::search(first, last, part.begin(), part.end());
  return found != last || part.empty() ? std::optional(static_cast<std::size_t>(found - whole.begin())) : std::nullopt;
}

}  // namespace

std::optional<std::size_t> Reduction::start_of(std::size_t window, const Datum& items) const {
  if (context_.empty()) return std::nullopt;
  const Datum& whole = context_[window];
  return items.is_text() ? find_within(whole.text(), items.text(), analysis_.windows[window])
                         : find_within(whole.items(), items.items(), analysis_.windows[window]);
}

bool Reduction::can_take(const std::vector<Datum>& fields) const {
  return analysis_.parts != Parts::Tokens ||
         std::ranges::all_of(fields[0].items(), [](const Datum& count) { return count.number() >= 0; });
}

bool Reduction::holds(const std::vector<Datum>& fields) const {
  if (analysis_.parts == Parts::Tokens)
    return !context_.empty() && context_[0].number() == std::ssize(fields[0].items());
  for (std::size_t i = 0; i < analysis_.windows.size(); ++i) {
    if (!start_of(i, fields[analysis_.windows[i].field])) return false;
  }
  return true;
}

bool Reduction::adapt_to(const std::vector<Datum>& fields) {
  if (holds(fields)) return false;
  context_.clear();
  if (analysis_.parts == Parts::Tokens) context_.emplace_back(static_cast<std::int64_t>(fields[0].size()));
  for (const analysis::Window& window : analysis_.windows) context_.push_back(fields[window.field]);
  return true;
}

std::vector<Reduction::Part> Reduction::parts_of(std::vector<Datum> fields) const {
  std::vector<Part> parts;
  if (analysis_.parts == Parts::Tokens) {
    for (std::size_t square = fields[0].size(); square-- > 0;) {
      const auto copies = static_cast<std::uint64_t>(fields[0][square].number());
      if (copies > 0) parts.push_back({{static_cast<std::int64_t>(square)}, copies});
    }
    return parts;
  }
  if (analysis_.parts == Parts::Items) {
    std::vector<Datum>& items = fields[0].edit_items();
    std::sort(items.rbegin(), items.rend());  // the box of the largest usually holds the rest
    for (const Datum& item : items) {
      if (parts.empty() || parts.back().fields[0] != item) parts.push_back({{item}, 0});
      ++parts.back().copies;
    }
    return parts;
  }
  fields.resize(analysis_.program.fields.size());
  for (const ir::SplitField& split : analysis_.split_fields) {
    const Datum whole = fields[split.field];
    for (std::size_t i = 0; i < split.items.size(); ++i) fields[split.items[i]] = whole[i];
  }
  for (std::size_t i = 0; i < analysis_.windows.size(); ++i) {
    const analysis::Window& window = analysis_.windows[i];
    const Datum items = fields[window.field];
    if (window.start) fields[*window.start] = static_cast<std::int64_t>(start_of(i, items).value());
    if (window.length) fields[*window.length] = static_cast<std::int64_t>(items.size());
  }
  return {{std::move(fields)}};
}

Datum residue_of(const Datum& value, std::int64_t modulus) {
  if (value.is_scalar()) return zr::floor_modulo(value.number(), modulus);
  Datum residues = value;
  for (Datum& item : residues.edit_items()) item = residue_of(item, modulus);
  return residues;
}

}  // namespace zermelo::kernel
