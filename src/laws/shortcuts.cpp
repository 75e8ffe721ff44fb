#include "laws/shortcuts.hpp"

namespace zermelo::guess {
namespace {

/// The rules see a bag sorted and a sized list filled, where `main` sees a param as it wrote it.
bool is_changed_by_its_type(const lang::DeclaredType& type) {
  return type.kind == Shape::Kind::Bag || type.kind == Shape::Kind::Ring || type.kind == Shape::Kind::Dict ||
         !type.bounds.empty() || std::ranges::any_of(type.items, is_changed_by_its_type);
}

}  // namespace

Shortcuts::Shortcuts(lang::Program& program, const std::vector<const FoundLaw*>& laws, Use use) {
  if (std::ranges::any_of(program.params, [](const lang::Global& param) {
        return param.declared && is_changed_by_its_type(*param.declared);
      }))
    return;
  for (const FoundLaw* found : laws) {
    if (found->law.is_recurrence()) continue;
    lower::Shortcut made{found->law.query(),
                         &functions_.emplace_back(lang::read_expression(program, "formula", found->law.text())),
                         {},
                         {},
                         use != Use::ToSaveBuildingLists,
                         use == Use::EvenForLongNumbers};
    const std::vector<lang::SweptName>& variables = found->runner->variables();
    const std::vector<std::string> conditions = without_implied(found->domain.conditions());
    for (const std::string& text : conditions) {
      std::optional<lang::Function> test = read_condition(program, variables, text);
      if (!test) test = lang::read_claim(program, "False");
      made.domain.push_back(&functions_.emplace_back(std::move(*test)));
      for (const auto& [name, binding] : variables) {
        if (binding.is(lang::Binding::Kind::Field) && text == has_its_default(name))
          made.starts.emplace_back(binding.index, made.domain.back());
      }
    }
    by_query_.emplace(made.gives, made);
    if (made.gives == Query::Grundy || made.gives == Query::Margin) by_query_.emplace(Query::Outcome, made);
  }
}

}  // namespace zermelo::guess
