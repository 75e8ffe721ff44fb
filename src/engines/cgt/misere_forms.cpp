// Conway's Simplest Form Theorem for misère play: a game whose options are canonical is canonical too, unless it
// simplifies to one of its options' options.
#include "engines/cgt/misere_forms.hpp"

#include "base/platform/machine.hpp"
#include "base/sorting.hpp"

namespace zermelo::cgt {
namespace {

Error misere_form_too_deep() {
  return limit_reached("a misère form is too deep: the size limit is 4,096 levels of options");
}

std::uint32_t least_missing(std::vector<std::uint32_t> numbers) {
  sort_distinct(numbers);
  std::uint32_t missing = 0;
  while (missing < numbers.size() && numbers[missing] == missing) ++missing;
  return missing;
}

}  // namespace

MisereForms::MisereForms(Budget& budget) : budget_(budget), sums_(budget), charge_(budget) {
  nodes_.push_back({{}, 0, 0, 1, true, true});
  forms_[{}] = kEndgame;
  heaps_.push_back(kEndgame);
}

/// Every option of h is among these, and each of the others can be reversed to h. The proviso is that the endgame,
/// which the player to move has won, can stand only for a game that they can win.
bool MisereForms::simplifies_to(const std::vector<Form>& options, Form h) const {
  const std::vector<Form>& kept = nodes_[h].options;
  const auto is_accounted_for = [&](Form g) {
    return std::ranges::binary_search(kept, g) || std::ranges::binary_search(nodes_[g].options, h);
  };
  return std::ranges::all_of(options, is_accounted_for) && std::ranges::includes(options, kept) &&
         (h != kEndgame || std::ranges::any_of(options, [&](Form g) { return nodes_[g].misere == 0; }));
}

MisereForms::Form MisereForms::game(std::vector<Form> options) {
  constexpr std::size_t kBytesForAForm = 192;
  budget_.poll();
  sort_distinct(options);
  if (const auto known = forms_.find(options); known != forms_.end()) return known->second;
  // An option that is not h's has h as an option, and so a later number than any that is. The last is such a one.
  for (const Form h : nodes_[options.back()].options) {
    if (simplifies_to(options, h)) return h;
  }
  Node made{options, 0, 0, 0, true, true};
  std::vector<std::uint32_t> normal;
  std::vector<std::uint32_t> misere;
  for (const Form g : options) {
    const Node& option = nodes_[g];
    made.birthday = std::max(made.birthday, option.birthday + 1);
    made.is_heap = made.is_heap && option.is_heap && option.birthday < options.size();
    made.is_tame = made.is_tame && option.is_tame;
    normal.push_back(option.normal);
    misere.push_back(option.misere);
  }
  made.normal = least_missing(std::move(normal));
  made.misere = least_missing(std::move(misere));
  made.is_tame = made.is_tame && (made.normal == made.misere || made.normal + made.misere == 1);
  if (made.birthday > kLatestBirthday) throw misere_form_too_deep();
  charge_.grow(bytes_ += kBytesForAForm + 2 * sizeof(Form) * options.size());
  nodes_.push_back(std::move(made));
  return forms_[std::move(options)] = static_cast<Form>(nodes_.size() - 1);
}

MisereForms::Form MisereForms::sum(Form g, Form h) {
  if (g > h) std::swap(g, h);
  if (g == kEndgame) return h;
  if (const std::optional<Form> known = sums_.find(g, h)) return *known;
  if (stack_is_low()) throw misere_form_too_deep();
  std::vector<Form> all;
  for (const Form option : options(g)) all.push_back(sum(option, h));
  for (const Form option : options(h)) all.push_back(sum(g, option));
  const Form total = game(std::move(all));
  sums_.remember(g, h, total);
  return total;
}

MisereForms::Form MisereForms::heap(std::uint32_t size) {
  while (heaps_.size() <= size) heaps_.push_back(game(heaps_));
  return heaps_[size];
}

/// In g + n, the heap can be taken whole, so g is an option.
std::optional<MisereForms::Derived> MisereForms::derivation(Form g) {
  if (const auto known = derivations_.find(g); known != derivations_.end()) return known->second;
  const Node& node = nodes_[g];
  if (node.is_heap) return std::nullopt;
  if (node.options.size() == 1) return Derived{node.options[0], "#"};
  std::optional<Derived> found;
  std::uint32_t least = UINT32_MAX;
  for (const Form base : node.options) {
    const std::uint32_t size = node.normal ^ nodes_[base].normal;
    if (size >= least || size > node.birthday || sum(base, heap(size)) != g) continue;
    found = {base, size < 10 ? std::to_string(size) : "{" + std::to_string(size) + "}"};
    least = size;
  }
  return derivations_[g] = found;
}

void MisereForms::write(Form g, bool is_outermost, std::size_t most, std::string& text) {
  if (text.size() > most) return;
  if (stack_is_low()) throw misere_form_too_deep();
  budget_.poll();
  std::string subscript;
  while (const std::optional<Derived> derived = derivation(g)) {
    subscript.insert(0, derived->subscript);
    g = derived->base;
  }
  const Node& node = nodes_[g];
  if (node.is_heap) {
    text += node.birthday < 10 ? std::to_string(node.birthday) : "{" + std::to_string(node.birthday) + "}";
  } else {
    const bool has_brackets = !is_outermost || !subscript.empty();
    std::vector<Form> sorted = node.options;
    std::ranges::sort(sorted, std::greater<>(), [&](Form h) {
      return std::tuple(!nodes_[h].is_heap, nodes_[h].birthday, nodes_[h].options.size(), h);
    });
    text += has_brackets ? "(" : "";
    for (const Form option : sorted) write(option, false, most, text);
    text += has_brackets ? ")" : "";
  }
  text += subscript.find_first_not_of('#') == std::string::npos ? subscript : "[" + subscript + "]";
}

std::string MisereForms::text(Form g, std::size_t most) {
  std::string text = "*[";
  write(g, true, most, text);
  return text.size() < most ? text + "]" : text.substr(0, most) + "...";
}

MisereValue MisereForms::shown(Form g, bool is_whole) {
  const std::size_t most = is_whole ? 64 << 20 : 400;
  MisereValue value{text(g, most), is_tame(g)};
  if (is_whole && value.text.size() > most)
    throw limit_reached("a misère form is too long to write out: the size limit is 64 MiB");
  return value;
}

}  // namespace zermelo::cgt
