#include "compile/model.hpp"

#include <fmt/format.h>

#include "base/file.hpp"
#include "base/literal.hpp"
#include "base/text.hpp"
#include "compile/compiled_game.hpp"
#include "lang/game_checks.hpp"
#include "lang/limits.hpp"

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
  plan_.known.followers = followers_of_defaults(*program_, given);
  for (const lang::Function* rule : lang::rules_of(*program_))
    read_by_rules_.insert(rule->effects.params.begin(), rule->effects.params.end());
  for (const lang::Global& field : program_->fields) add_params(*field.declared, read_by_rules_);
  evaluator_.allow_steps(lang::kConstantSteps);
  if (budget.explanation() != nullptr) explain(*budget.explanation());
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
  lang::Evaluator params = evaluator_;
  std::string text = program_->sources[0]->text;
  for (std::size_t i = 0; i < program_->params.size(); ++i) text += "\n" + literal_text(params.param(i));
  return text;
}

std::vector<Datum> Model::run_time_params(lang::Evaluator& evaluator) const {
  std::vector<Datum> values;
  for (std::size_t i = 0; i < plan_.known.params.size(); ++i) {
    if (!plan_.known.params[i]) values.push_back(evaluator.param(i));
  }
  return values;
}

std::vector<Datum> Model::rule_params(lang::Evaluator& evaluator) const {
  std::vector<Datum> values;
  for (const int param : read_by_rules_) {
    const auto index = static_cast<std::size_t>(param);
    if (!plan_.known.params[index]) values.push_back(evaluator.param(index));
  }
  return values;
}

std::unique_ptr<CompiledGame> Model::game(lang::Evaluator& evaluator) {
  return std::make_unique<CompiledGame>(*this, evaluator);
}

std::unique_ptr<CompiledGame> Model::game() {
  lang::Evaluator copy = evaluator_;
  return game(copy);
}

std::shared_ptr<const Binary> Model::binary(bool plain) {
  const std::scoped_lock lock(compiling_);
  std::shared_ptr<const Binary>& binary = binaries_[plain ? 1 : 0];
  if (!binary) binary = std::make_shared<const Binary>(build_binary(translation(plain), budget_));
  return binary;
}

emit::Translation Model::translation(bool plain) const {
  emit::Layout layout = plan_.layout;
  if (plain) std::ranges::fill(layout.storage, Storage::Plain);
  ir::Program program = lower::lower(*program_, plan_.known, plan_.with_main && !plain);
  analysis::Findings unused;
  if (options_.uses_analyses) analysis::speed_up_moves(program, unused);
  return emit::translate(*program_, program, layout);
}

const analysis::Analysis& Model::analysis() {
  if (analysis_) return *analysis_;
  ir::Program program = lower::lower(*program_, plan_.known, false);
  return analysis_.emplace(options_.uses_analyses ? analysis::analyse(std::move(program), traits_.why_no_grundy.empty())
                                                  : analysis::Analysis{std::move(program)});
}

std::shared_ptr<const Binary> Model::kernels(emit::KernelValue value) {
  std::shared_ptr<const Binary>& binary = kernels_[value];
  if (binary) return binary;
  const analysis::Analysis& found = analysis();
  emit::Layout layout{{}, plan_.layout.storage};
  if (plan_.layout.packing)
    layout.packing.emplace(reduced_fields(found, plan_.layout.packing->fields()), traits_.partizan);
  if (found.parts != analysis::Parts::None) layout.storage.clear();
  layout.storage.resize(found.program.fields.size(), Storage::Plain);
  return binary = std::make_shared<const Binary>(
             build_binary(emit::translate_kernels(*program_, found, layout, value), budget_));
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

std::vector<Field> reduced_fields(const analysis::Analysis& analysis, std::vector<Field> fields) {
  if (analysis.parts != analysis::Parts::None) return {{fields[0].name, fields[0].shape.element()}};
  fields.resize(analysis.program.fields.size());
  for (const analysis::Window& window : analysis.windows) fields[window.field] = {};
  return fields;
}

}  // namespace zermelo::compile
