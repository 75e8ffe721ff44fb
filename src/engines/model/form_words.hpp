#pragma once

#include <memory>

#include "engines/cgt/calculator.hpp"
#include "language/game_values.hpp"

namespace zermelo::compile {

/// The canonical forms of `main` and of claims, each as one word. Most integers are their own words. The other forms
/// are numbered as they are met, within one range of words, and so are the integers in that range. So only a word's
/// type tells an int from a value, and an int is converted before it meets one.
class FormWords : public lang::GameValues {
 public:
  explicit FormWords(Budget& budget)
      : budget_(budget), forms_(budget), numbers_(budget, cgt::PairCache::Forgets::Never) {}

  /// It is made when it is first wanted.
  const std::shared_ptr<cgt::Calculator>& calculator();
  std::int64_t word_of(cgt::Form form);
  std::string text(std::int64_t word) override;
  Datum apply(lang::Builtin builtin, const std::vector<Datum>& arguments,
              const std::vector<lang::Type>& types) override;

 private:
  cgt::Form form_of(std::int64_t word, const lang::Type& type);
  Datum operate(lang::Op op, cgt::Form g, cgt::Form h);

  Budget& budget_;
  std::shared_ptr<cgt::Calculator> calculator_;
  Buffer<cgt::Form> forms_;
  cgt::PairCache numbers_;  // by form: its place in `forms_`
};

}  // namespace zermelo::compile
