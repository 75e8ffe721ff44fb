#include "engines/model/constants.hpp"

#include <algorithm>

#include "engines/model/storage.hpp"
#include "language/limits.hpp"
#include "language/writes.hpp"

namespace zermelo::compile {
namespace {

constexpr std::size_t kLargestConstantParam = 64;  // values; a longer list is data, and causes no recompile
constexpr std::size_t kLargestConstant = 4096;
constexpr std::uint64_t kFoldingSteps = 200'000;  // past this, compiled code works a const out faster

std::size_t value_count(const Datum& value) {
  std::size_t count = 1 + value.text().size();
  if (value.size() > kLargestConstant) return value.size();
  for (std::size_t i = 0; i < value.items().size() && count <= kLargestConstant; ++i) count += value_count(value[i]);
  return count;
}

bool depends_on(const lang::Function& function, const std::set<int>& params) {
  return std::ranges::any_of(function.effects.params, [&](int param) { return params.contains(param); });
}

bool depends_on(const lang::DeclaredType& type, const std::set<int>& params) {
  const auto depends = [&](const auto& part) { return depends_on(part, params); };
  return std::ranges::any_of(type.bounds, depends) || std::ranges::any_of(type.items, depends);
}

std::optional<Datum> folded(vm::Evaluator& evaluator, std::size_t index) {
  evaluator.allow_steps(kFoldingSteps);
  try {
    const Datum& value = evaluator.constant(index);
    if (value_count(value) <= kLargestConstant) return value;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::Limit) throw;
  }
  return std::nullopt;
}

}  // namespace

std::set<int> followers_of_defaults(const lang::Program& program, const std::set<int>& given) {
  std::set<int> changing = lang::params_that_main_writes(program);
  std::set<int> followers;
  for (int i = 0; i < std::ssize(program.params); ++i) {
    const lang::Global& param = program.params[static_cast<std::size_t>(i)];
    const bool fills = param.declared && lang::fill_depth(param.value->result, *param.declared, param.type) > 0;
    const bool changes = depends_on(*param.value, changing) || (fills && depends_on(*param.declared, changing));
    if (given.contains(i) || !changes) continue;
    followers.insert(i);
    changing.insert(i);
  }
  return followers;
}

Constants find_constants(const lang::Program& program, vm::Evaluator& evaluator, std::set<int> varying,
                         const std::set<int>& fixed) {
  varying.merge(lang::params_that_main_writes(program));
  for (const int param : fixed) varying.erase(param);
  Constants plan;
  for (const lang::Global& param : program.params) {
    const std::size_t index = plan.known.params.size();
    const Datum& value = evaluator.param(index);
    const bool constant = !varying.contains(static_cast<int>(index)) && !depends_on(*param.value, varying) &&
                          !(param.declared && depends_on(*param.declared, varying)) &&
                          ir::can_be_constant(param.type) && value_count(value) <= kLargestConstantParam;
    if (!constant) varying.insert(static_cast<int>(index));
    plan.known.params.push_back(constant ? std::optional(value) : std::nullopt);
  }
  for (const lang::Global& constant : program.consts) {
    const bool foldable = !depends_on(*constant.value, varying) && ir::can_be_constant(constant.type);
    plan.known.consts.push_back(foldable ? folded(evaluator, plan.known.consts.size()) : std::nullopt);
  }
  evaluator.allow_steps(lang::kConstantSteps);

  plan.layout.storage.assign(program.fields.size(), Storage::Plain);
  if (std::ranges::none_of(program.fields, [&](const auto& field) { return depends_on(*field.declared, varying); })) {
    plan.layout.packing.emplace(evaluator.fields(), program.partizan);
    plan.layout.storage = choose_storage(program, plan.layout.packing->fields());
  }
  return plan;
}

}  // namespace zermelo::compile
