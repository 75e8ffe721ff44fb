// Conway's notation for misère forms. A form is written as a simpler one with a subscript where it can be: a Nim heap
// that is added or taken away, or `#` for the game whose only option that is. Otherwise its options stand side by side.
// Of G and G + 1, the simpler is called even and the other odd. The text depends on the form alone.
#include "engines/cgt/misere_printing.hpp"

namespace zermelo::cgt {
namespace {

std::string heap_text(std::uint32_t size) {
  return size < 10 ? std::to_string(size) : "&" + std::to_string(size) + ";";
}

class MiserePrinter {
 public:
  using Form = MisereForms::Form;

  MiserePrinter(MisereForms& forms, std::size_t most) : forms_(forms), most_(most) {}

  /// It stops once it is past `most` characters.
  std::string text(Form g) {
    text_ = "*[";
    write(g, true);
    return text_ + "]";
  }

 private:
  struct Subscripted {
    Form base;
    std::string subscript;
  };

  void write(Form g, bool is_outermost) {
    if (text_.size() > most_) return;
    forms_.step();
    std::string subscript;
    while (const std::optional<Subscripted>& shorter = subscripted(g)) {
      subscript.insert(0, shorter->subscript);
      g = shorter->base;
    }
    if (forms_[g].is_heap) {
      text_ += heap_text(forms_[g].birthday);
    } else {
      const bool has_brackets = !is_outermost || !subscript.empty();
      const std::vector<Form>& options = simplest_first(g);
      text_ += has_brackets ? "(" : "";
      for (std::size_t i = options.size(); i > 0; --i) write(options[i - 1], false);
      text_ += has_brackets ? ")" : "";
    }
    text_ += subscript.find_first_not_of('#') == std::string::npos ? subscript : "[" + subscript + "]";
  }

  const std::optional<Subscripted>& subscripted(Form g) {
    if (!subscripted_.contains(g)) subscripted_[g] = find_subscript(g);
    return subscripted_[g];
  }

  /// The least heap from 2 up that has g's parity. It can be taken whole, so the simpler form is an option of g, and
  /// the two Grundy values give its size.
  std::optional<Subscripted> find_subscript(Form g) {
    const MisereForms::Node& node = forms_[g];
    if (node.is_heap) return std::nullopt;
    const Form even = even_part(g);
    std::vector<std::pair<std::uint32_t, Form>> candidates;
    for (const Form base : node.options) {
      const std::uint32_t size = node.normal ^ forms_[base].normal;
      if (size >= 2 && size < node.birthday && (size % 2 == 0) == (even == g)) candidates.emplace_back(size, base);
    }
    std::ranges::sort(candidates);
    std::optional<Subscripted> difference;
    std::uint32_t least = UINT32_MAX;
    for (const auto& [size, base] : candidates) {
      if (size > least) break;
      if (forms_.adds_up(base, size, g)) return Subscripted{base, heap_text(size)};
      if (!forms_.adds_up(g, size, base)) continue;
      difference = {base, "-" + heap_text(size)};
      least = size;
    }
    if (difference) return difference;
    if (even != g) return Subscripted{even, "1"};
    if (node.options.size() == 1) return Subscripted{node.options[0], "#"};
    return std::nullopt;
  }

  Form even_part(Form g) {
    for (const Form option : forms_[g].options) {
      if ((forms_[option].normal ^ 1) == forms_[g].normal && forms_.adds_up(option, 1, g)) return option;
    }
    return g;
  }

  const std::vector<Form>& simplest_first(Form g) {
    if (!sorted_.contains(g)) {
      std::vector<Form> options = forms_[g].options;
      std::ranges::sort(options, [&](Form a, Form b) { return is_simpler(a, b); });
      sorted_[g] = std::move(options);
    }
    return sorted_[g];
  }

  /// Forms are ordered by their even parts, and each odd one follows its own.
  bool is_simpler(Form g, Form h) {
    forms_.step();
    const Form a = even_part(g);
    const Form b = even_part(h);
    if (a == b) return g == a && h != b;
    const auto measures = [&](Form each) {
      const MisereForms::Node& node = forms_[each];
      return std::tuple(node.birthday, node.options.size(), node.normal, node.misere);
    };
    if (measures(a) != measures(b)) return measures(a) < measures(b);
    const auto [of_a, of_b] = std::ranges::mismatch(simplest_first(a), simplest_first(b));
    return is_simpler(*of_a, *of_b);
  }

  MisereForms& forms_;
  std::size_t most_;
  std::string text_;
  std::map<Form, std::optional<Subscripted>> subscripted_;
  std::map<Form, std::vector<Form>> sorted_;
};

}  // namespace

MisereValue misere_value_of(MisereForms& forms, MisereForms::Form g, bool is_whole) {
  const std::size_t most = is_whole ? 64 << 20 : 400;
  std::string text = MiserePrinter(forms, most).text(g);
  if (text.size() > most) {
    if (is_whole) throw limit_reached("a misère form is too long to write out: the size limit is 64 MiB");
    text = text.substr(0, most) + "...";
  }
  return {std::move(text), forms[g].is_tame};
}

}  // namespace zermelo::cgt
