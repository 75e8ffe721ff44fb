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

MisereForms::MisereForms(Budget& budget) : budget_(budget), sums_(budget), differences_(budget), charge_(budget) {
  nodes_.push_back({{}, 0, 0, 1, true, true});
  forms_[{}] = kEndgame;
  heaps_.push_back(kEndgame);
}

/// Every option of h is among these, and each of the others can be reversed to h. The proviso is that the endgame,
/// which the player to move has won, can stand only for a game that they can win.
bool MisereForms::simplifies_to(const std::vector<Form>& options, Form h) const {
  const auto is_accounted_for = [&](Form g) { return has_option(h, g) || has_option(g, h); };
  return std::ranges::all_of(options, is_accounted_for) && std::ranges::includes(options, nodes_[h].options) &&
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
  step();
  std::vector<Form> all;
  for (const Form option : nodes_[g].options) all.push_back(sum(option, h));
  for (const Form option : nodes_[h].options) all.push_back(sum(g, option));
  const Form total = game(std::move(all));
  sums_.remember(g, h, total);
  return total;
}

MisereForms::Form MisereForms::heap(std::uint32_t size) {
  while (heaps_.size() <= size) heaps_.push_back(game(heaps_));
  return heaps_[size];
}

/// Each smaller heap gives an option of the sum, which the total must either keep or be reversed to.
bool MisereForms::adds_up(Form g, std::uint32_t size, Form total) {
  for (std::uint32_t smaller = 0; smaller < size; ++smaller) {
    const Form option = sum(g, heap(smaller));
    if (!has_option(total, option) && !has_option(option, total)) return false;
  }
  return sum(g, heap(size)) == total;
}

std::optional<MisereForms::Form> MisereForms::difference(Form g, std::uint32_t size) {
  if (size < 2) return sum(g, heap(size));
  if (const std::optional<Form> known = differences_.find(g, size))
    return *known == 0 ? std::nullopt : std::optional(*known - 1);
  step();
  const std::optional<Form> found = find_difference(g, size);
  differences_.remember(g, size, found ? *found + 1 : 0);
  return found;
}

/// Conway's Difference Lemma: if G - H exists, it is some G' - H', or else its options are every G' - H and G - H'.
/// By his Cancellation Theorem there is at most one.
std::optional<MisereForms::Form> MisereForms::find_difference(Form g, std::uint32_t size) {
  for (const Form option : nodes_[g].options) {
    const std::uint32_t smaller = nodes_[g].normal ^ nodes_[option].normal ^ size;
    const std::optional<Form> candidate = smaller < size ? difference(option, smaller) : std::nullopt;
    if (candidate && adds_up(*candidate, size, g)) return candidate;
  }
  std::vector<Form> options;
  const auto add_option = [&](Form whole, std::uint32_t part) {
    const std::optional<Form> rest = difference(whole, part);
    if (rest) options.push_back(*rest);
    return rest.has_value();
  };
  for (const Form option : nodes_[g].options) {
    if (!add_option(option, size)) return std::nullopt;
  }
  for (std::uint32_t smaller = 0; smaller < size; ++smaller) {
    if (!add_option(g, smaller)) return std::nullopt;
  }
  const Form candidate = game(std::move(options));
  return adds_up(candidate, size, g) ? std::optional(candidate) : std::nullopt;
}

void MisereForms::step() {
  if (stack_is_low()) throw misere_form_too_deep();
  budget_.poll();
}

}  // namespace zermelo::cgt
