#include "engines/model/model.hpp"

#include <fmt/format.h>

#include "base/literal.hpp"
#include "base/platform/file.hpp"
#include "base/text.hpp"
#include "engines/model/compiled_game.hpp"
#include "engines/model/storage.hpp"
#include "ir/passes/foresight.hpp"
#include "ir/passes/normalise.hpp"
#include "ir/verifier.hpp"
#include "ir/vm/game_module.hpp"
#include "language/checking/game_checks.hpp"
#include "language/limits.hpp"

namespace zermelo::compile {
namespace {

void add_params(const lang::DeclaredType& type, std::set<int>& params) {
  for (const lang::Function& bound : type.bounds)
    params.insert(bound.effects.params.begin(), bound.effects.params.end());
  for (const lang::DeclaredType& item : type.items) add_params(item, params);
}

Traits traits_of(const lang::Program& program, bool misere) {
  if (misere && program.scoring) throw bad_input("--misere has no meaning in a scoring game: the points decide it");
  const Outcome stuck = misere ? Outcome::Win : program.stuck;
  lang::check_splits(program, stuck);
  return {program.partizan,
          program.scoring,
          program.moves_again,
          program.splits,
          stuck,
          lang::why_no_sums(program, stuck),
          lang::why_no_grundy(program, stuck),
          program.endless_at.is_known(),
          program.favoured};
}

}  // namespace

lang::Source ParamSetting::read() const {
  if (!may_name_a_file || !literal.starts_with('@')) return {"-p " + name, literal};
  return {literal.substr(1), decode_text(read_file(literal.substr(1), lang::kLargestLiteralFile))};
}

Model::Model(std::shared_ptr<const lang::Program> program, const ModelOptions& options, Budget& budget)
    : program_(std::move(program)),
      options_(options),
      budget_(budget),
      evaluator_(*program_, budget),
      traits_(traits_of(*program_, options.misere)) {
  if (options.with_main && !program_->main) {
    throw bad_input(printable(program_->sources[0]->name) + " has no 'main' to run")
        .hint("add one, as in 'zermelo games happy-face'; or ask about a position with 'zermelo solve'");
  }
  std::set<int> given;
  for (const ParamSetting& setting : options.params) given.insert(set_param(setting));
  plan_ = find_constants(*program_, evaluator_, options.varying);
  plan_.with_main = options.with_main;
  plan_.known.shortcuts = options.shortcuts;
  plan_.known.followers = followers_of_defaults(*program_, given);
  for (const lang::Function* rule : lang::rules_of(*program_))
    read_by_rules_.insert(rule->effects.params.begin(), rule->effects.params.end());
  for (const lang::Global& field : program_->fields) add_params(*field.declared, read_by_rules_);
  evaluator_.allow_steps(lang::kConstantSteps);
  if (budget.explanation() != nullptr) explain(*budget.explanation());
}

Model::Model(Model& general, vm::Evaluator& params)
    : program_(general.program_),
      options_(general.options_),
      budget_(general.budget_),
      values_(general.values_),
      evaluator_(general.evaluator_),
      traits_(general.traits_),
      read_by_rules_(general.read_by_rules_),
      toolchain_(general.toolchain_) {
  // Its kernels serve one size alone, so it takes more work to pay for them.
  options_.work_before_kernels = std::min<std::uint64_t>(options_.work_before_kernels, UINT64_MAX / 64) * 4;
  const std::set<int> fixed = general.size_params(params);
  for (const int param : fixed)
    evaluator_.set_param(static_cast<std::size_t>(param), params.param(static_cast<std::size_t>(param)));
  plan_ = find_constants(*program_, evaluator_, options_.varying, fixed);
}

std::set<int> Model::size_params(vm::Evaluator& evaluator) const {
  if (plan_.layout.packing) return {};
  std::set<int> read;
  for (const lang::Global& field : program_->fields) add_params(*field.declared, read);
  std::set<int> sizes;
  // A param reads only those before it.
  for (std::size_t i = program_->params.size(); i-- > 0;) {
    const lang::Global& param = program_->params[i];
    if (!read.contains(static_cast<int>(i)) || plan_.known.params[i]) continue;
    if (!param.type.is_number()) return {};
    sizes.insert(static_cast<int>(i));
    read.insert(param.value->effects.params.begin(), param.value->effects.params.end());
    if (param.declared) add_params(*param.declared, read);
  }
  const std::vector<Storage> storage = choose_storage(*program_, evaluator.fields());
  return std::ranges::count(storage, Storage::Plain) < std::ssize(storage) ? sizes : std::set<int>();
}

int Model::set_param(const ParamSetting& setting) {
  std::vector<std::string> names;
  for (const lang::Global& param : program_->params) names.push_back(param.name);
  const auto index = static_cast<std::size_t>(std::ranges::find(names, setting.name) - names.begin());
  if (index == names.size()) {
    std::string hint = suggest(setting.name, names);
    if (hint.empty()) hint = names.empty() ? "this game has no params" : "the params are " + join(names, ", ");
    if (std::ranges::find(program_->fields, setting.name, &lang::Global::name) != program_->fields.end()) {
      hint = fmt::format("it is a state field: write {}=VALUE without -p", setting.name);
    }
    throw bad_input(fmt::format("there is no param '{}'", abbreviate(setting.name))).hint(hint);
  }
  const lang::Source literal = setting.read();
  evaluator_.set_param(
      index, read_literal(literal.text, lang::shape_of(program_->params[index].type), literal.name, &budget_));
  return static_cast<int>(index);
}

std::string Model::identity() const {
  vm::Evaluator params = evaluator_;
  std::string text = program_->sources[0]->text;
  for (std::size_t i = 0; i < program_->params.size(); ++i) text += "\n" + literal_text(params.param(i));
  return text;
}

std::vector<Datum> Model::run_time_params(vm::Evaluator& evaluator) const {
  std::vector<Datum> values;
  for (std::size_t i = 0; i < plan_.known.params.size(); ++i) {
    if (!plan_.known.params[i]) values.push_back(evaluator.param(i));
  }
  return values;
}

std::vector<Datum> Model::rule_params(vm::Evaluator& evaluator) const {
  std::vector<Datum> values;
  for (const int param : read_by_rules_) {
    const auto index = static_cast<std::size_t>(param);
    if (!plan_.known.params[index]) values.push_back(evaluator.param(index));
  }
  return values;
}

std::unique_ptr<CompiledGame> Model::game(vm::Evaluator& evaluator) {
  return std::make_unique<CompiledGame>(*this, evaluator);
}

std::unique_ptr<CompiledGame> Model::game() {
  vm::Evaluator copy = evaluator_;
  return game(copy);
}

ir::Program Model::lowered(bool plain) const {
  ir::Program program = lower::lower(*program_, plan_.known, plan_.with_main && !plain);
  if (!options_.uses_analyses) return program;
  analysis::Findings unused;
  analysis::speed_up_moves(program, unused);
  ir::foretell_queries(program);
  ir::remember_searches(program);
  ir::verify(program, "letting queries share work");
  return program;
}

Tiers Model::make_tiers(bool plain) {
  return {*toolchain_, options_.compiling, [this, plain] { return vm::game_binary(*program_, lowered(plain)); },
          [this, plain] { return translation(plain); }};
}

emit::Translation Model::translation(bool plain) const {
  emit::Layout layout = plan_.layout;
  if (plain) std::ranges::fill(layout.storage, Storage::Plain);
  ir::Program program = lowered(plain);
  if (options_.uses_analyses) ir::specialise_helpers(program);
  ir::verify(program, "specialising helpers");
  return emit::translate(*program_, program, layout);
}

ReducedRules& Model::reduced(bool may_be_tentative) {
  if (const auto known = reduced_.find(may_be_tentative); known != reduced_.end()) return known->second;
  analysis::Analysis found{lower::lower(*program_, plan_.known, false)};
  found.first_context = found.program.params.size();
  if (options_.uses_analyses) {
    analysis::Aims aims{traits_.why_no_grundy.empty(), may_be_tentative};
    if (plan_.with_main && ir::has_only_numbers(found.program) && found.program.fields.size() > 1)
      aims.nesting = ir::nesting_of_queries(lower::lower(*program_, plan_.known, true));
    found = analysis::analyse(std::move(found.program), aims);
  }
  return reduced_.try_emplace(may_be_tentative, *program_, std::move(found), plan_.layout, *toolchain_).first->second;
}

SearchModules& Model::search_modules() {
  // The modules for each size say what they find of such a board.
  const std::optional<Packing>& packing = plan_.layout.packing;
  if (!search_modules_)
    search_modules_.emplace(SymbolicRules(*this),
                            packing && !is_a_board_of_any_size(*packing) ? packing->fields() : std::vector<Field>());
  return *search_modules_;
}

BoardSizes* Model::board_sizes() {
  const std::optional<Packing>& packing = plan_.layout.packing;
  if (!board_sizes_ && packing && is_a_board_of_any_size(*packing)) board_sizes_.emplace(*this, packing->fields()[0]);
  return board_sizes_ ? &*board_sizes_ : nullptr;
}

void Model::explain(Explanation& explanation) {
  if (!options_.uses_analyses) return explanation.add_finding("nothing: the analyses are switched off");
  for (const analysis::Finding& finding : analysis().findings.all) {
    if (!finding.is_obstacle) {
      explanation.add_finding(finding.at.is_known() ? fmt::format("{} (line {})", finding.text, finding.at.line)
                                                    : finding.text);
      continue;
    }
    const Mark mark = lang::mark_of(finding.at);
    const std::size_t start = std::min(mark.line_text.find_first_not_of(" \t"), mark.line_text.size());
    explanation.add_obstacle(fmt::format("{}:{}: {}\n      {}", printable(mark.file), mark.line, finding.text,
                                         abbreviate(mark.line_text.substr(start))));
  }
}

}  // namespace zermelo::compile
