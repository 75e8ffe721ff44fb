#include "codegen/export/solver_source.hpp"

#include "base/text.hpp"
#include "codegen/export/needless_checks.hpp"

namespace zermelo::standalone {
namespace {

using analysis::Parts;
using analysis::Topic;

std::string move_label(Unit& unit, std::size_t rule, const std::vector<std::string>& values) {
  const lang::Function& move = unit.source.moves[rule];
  const std::vector<const lang::Expr*> variables = lang::variables_of(move);
  std::vector<std::string> members{std::to_string(rule)};
  for (const lang::MoveVariable& slot : unit.source.move_variables) {
    const auto found = std::ranges::find_if(variables, [&](const lang::Expr* variable) {
      return variable->text == slot.name && variable->type == slot.type;
    });
    members.push_back(found == variables.end() ? unit.type_text(slot.type) + "{}"
                                               : values[static_cast<std::size_t>(found - variables.begin())]);
  }
  return fmt::format("Move{{{}, {}, 0, 0, Sum{{}}}}", join(members, ", "), string_literal(move.name));
}

bool can_fault(const ir::Program& rules) {
  bool found = false;
  for (const ir::Function* rule : ir::rules_of(rules)) {
    ir::Function proved = *rule;
    drop_needless_checks(proved, rules.fields);
    ir::walk(proved.body, [&](const ir::Stmt& stmt) {
      using Kind = ir::Stmt::Kind;
      found = found || stmt.is(Kind::Check) || stmt.is(Kind::Refuse) || stmt.is(Kind::Settle) || stmt.is(Kind::Edit) ||
              std::ranges::any_of(stmt.exprs, [](const ir::Expr& expr) { return ir::can_fault(expr); });
    });
  }
  return found;
}

/// One that an analysis wrote.
void write_routine(Unit& unit, emit::Code& code, const std::string& name, const ir::Function& function) {
  const std::vector<ir::Field> no_fields;
  const Members members{no_fields, {}};
  FunctionPrinter printer(unit, members, function, code, FunctionPrinter::Role::Routine);
  const auto body =
      code.block(fmt::format("{} {}({})", unit.type_text(function.result), name, printer.parameters()), "\n");
  printer.write_body();
}

/// Writes one set of rules, and the searches over them. An order that an analysis found may rest on assumptions about
/// the params and the position, so it only chooses which search goes first.
class SolverWriter {
 public:
  SolverWriter(Unit& unit, emit::Code& code, const analysis::Analysis& analysis, const Traits& traits,
               std::string scope = {})
      : unit_(unit),
        code_(code),
        analysis_(analysis),
        rules_(analysis.program),
        traits_(traits),
        scope_(std::move(scope)),
        members_{rules_.fields, {}} {
    Names names;
    for (const ir::Field& field : rules_.fields) {
      const std::size_t index = members_.names.size();
      members_.names.push_back(names.fresh(analysis.origins.contains(index) ? field.name : unit.field_names[index]));
      const std::optional<analysis::Origin> origin = analysis.origin_of(index);
      const BoundedType whole = origin ? unit.field_types[origin->field] : BoundedType();
      members_.types.push_back(origin && origin->item ? whole.items[*origin->item] : whole);
    }
    table_ = ir::has_only_numbers(rules_)
                 ? fmt::format("BoxTable<{}>", rules_.fields.size() + (traits.partizan ? 1 : 0))
                 : "HashTable";
  }

  /// Returns the statements that forget what is solved. With `needs_survey`, there is one even if no search here stops
  /// at a winning move.
  std::vector<std::string> write(const std::set<Query>& queries, bool needs_survey = false) && {
    const bool adds_parts = analysis_.is_a_sum() || rules_.splits;
    const bool by_grundy = queries.contains(Query::Grundy) || adds_parts;
    const bool wants_outcome = queries.contains(Query::Outcome) && !traits_.scoring;
    const bool expects_cycles = analysis_.dense && !analysis_.dense->order && !analysis_.has_lines;
    const bool by_search = wants_outcome && !by_grundy && !queries.contains(Query::Distance) && !expects_cycles;
    if (adds_parts && queries.contains(Query::Distance)) throw cannot_export("they ask for the distance in a sum");
    has_survey_ = needs_survey || (by_search && unit_.numbers == Numbers::Checked && can_fault(rules_));
    has_retrograde_ = queries.contains(Query::Distance) || (wants_outcome && !adds_parts);

    if (!scope_.empty()) code_.line("namespace {} {{\n", scope_);
    write_struct(unit_, code_, "State", members_, traits_);
    const bool jumps = queries == std::set{Query::Outcome} && !analysis_.outcome_moves.empty();
    ir::Program jumping = jumps ? rules_ : ir::Program();
    jumping.moves = analysis_.outcome_moves;
    write_rules(unit_, code_, "State", members_, jumps ? jumping : rules_, false);
    if (by_search || has_retrograde_) write_if_stuck();
    write_key();
    if (has_sweep()) write_axes();
    if (traits_.scoring) traits_.may_be_endless ? write_endless() : write_search(Query::Margin);
    if (by_grundy) write_search(Query::Grundy);
    if (by_search) write_search(Query::Outcome);
    if (has_retrograde_)
      write_variable("Retrograde", analysis_.has_lines ? ", Blocks<GameGraph::Group>" : "", "retrograde", " = {}");
    if (has_survey_) write_variable("Survey", "", "survey", ".clear()");
    write_reduction();
    if (has_conflicts_ = analysis_.probe && !queries.contains(Query::Distance); has_conflicts_) write_conflicts();
    if (traits_.scoring) write_exhaustive_query(Query::Margin);
    if (by_grundy) write_exhaustive_query(Query::Grundy);
    if (queries.contains(Query::Outcome)) write_outcome(by_grundy, by_search);
    if (queries.contains(Query::Distance)) {
      const auto body = code_.block("Int distance(const Position& position)", "\n");
      code_.line("const Int value = retrograde.solve(reduced(position));");
      code_.line("return value == 0 ? -1 : GameGraph::kFar - absolute(value);");
    }
    if (!scope_.empty()) code_.line("}}  // namespace {}\n", scope_);
    return std::move(forgetting_);
  }

 private:
  void forget(const std::string& statement) {
    forgetting_.push_back((scope_.empty() ? "" : scope_ + "::") + statement + ";");
  }

  void write_variable(const char* type, const std::string& arguments, const std::string& name, const char* reset) {
    code_.line("{}<State, {}{}> {};\n", type, table_, arguments, name);
    forget(name + reset);
  }

  /// A field that nothing can read any more counts as 0.
  void write_key() {
    if (std::ranges::any_of(analysis_.dead_fields, &analysis::DeadField::needs_a_move)) {
      const auto body = code_.block("bool has_move(const State& from)", "\n");
      code_.line("return !ending(from) && for_each_move(from, [](const auto&...) {{ return true; }});");
    }
    std::vector<std::string> values;
    for (const std::string& name : members_.names) values.push_back("from." + name);
    for (const analysis::DeadField& dead : analysis_.dead_fields) {
      values[dead.field] =
          fmt::format("{}{} ? {}{{}} : {}", traits_.partizan ? fmt::format("from.turn == {}", dead.turn) : "true",
                      dead.needs_a_move ? " && has_move(from)" : "", unit_.type_text(rules_.fields[dead.field].type),
                      values[dead.field]);
    }
    if (traits_.partizan) values.insert(values.begin(), "from.turn");
    if (table_ != "HashTable")
      return code_.line("std::array<Int, {}> key_of(const State& from) {{ return {{{}}}; }}\n", values.size(),
                        join(values, ", "));
    const auto body = code_.block("std::string key_of(const State& from)", "\n");
    code_.line("std::string key;");
    for (const std::string& value : values) code_.line("pack(key, {});", value);
    code_.line("return key;");
  }

  /// Without checks, a position that play never reaches could do harm. Range queries cost the same in any order.
  bool has_sweep() const {
    return analysis_.dense && analysis_.dense->order && unit_.numbers == Numbers::Checked && !analysis_.has_lines;
  }

  /// What a Sweep needs to know. An axis that moves raise is turned round, by complementing its bits.
  void write_axes() {
    const analysis::Order& order = *analysis_.dense->order;
    const auto body = code_.block("struct Axes", ";\n");
    std::vector<std::string> point;
    std::vector<std::string> state(rules_.fields.size());
    for (const auto& [field, sign] : order.axes) {
      state[field] = fmt::format("{}x_[{}]", sign > 0 ? "" : "~", point.size());
      point.push_back(fmt::format("{}from.{}", sign > 0 ? "" : "~", members_.names[field]));
    }
    if (traits_.partizan) state.push_back(fmt::format("x_[{}]", point.size()));
    if (traits_.partizan) point.emplace_back("from.turn");
    const auto has_loop = [](const ir::Function& move) {
      return ir::contains({.body = move.body}, ir::Stmt::Kind::For);
    };
    code_.line("static constexpr Int kCellsForAVisit = {};", std::ranges::any_of(rules_.moves, has_loop) ? 8 : 128);
    code_.line("static constexpr Int kLayers = {};", order.longest_step ? *order.longest_step + 1 : 0);
    code_.line("static std::array<Int, {}> point_of(const State& from) {{ return {{{}}}; }}", point.size(),
               join(point, ", "));
    code_.line("static State state_of(const std::array<Int, {}>& x_) {{ return {{{}}}; }}", point.size(),
               join(state, ", "));
    ir::Expr holds = ir::truth(true);
    for (const ir::Expr& invariant : analysis_.dense->invariants) {
      if (ir::mentions(invariant, ir::Op::Field)) holds = analysis::both(holds, invariant);
    }
    const ir::Function admits{.name = "admits", .result = ir::kBool, .body = {{ir::Stmt::Kind::Return, {holds}}}};
    const auto function = code_.block("static bool admits([[maybe_unused]] const State& from)");
    FunctionPrinter(unit_, members_, admits, code_, FunctionPrinter::Role::Claim).write_body();
  }

  /// The visitor as `for_each_move` gets it. `enough` is the most that a move can be worth.
  std::string visitor_for(const std::string& name, const char* summary, const char* variable,
                          const char* enough) const {
    if (!analysis_.has_lines) return "visit";
    return fmt::format("Gatherer<decltype(visit), {0}>{{visit, {1}, {2}_blocks, {2}_search.is_cut, {3}}}", summary,
                       variable, name, enough);
  }

  void write_search(Query query) {
    const std::string name = name_of(query);
    code_.line("Int {}_from_moves(const State& from);", name);
    if (analysis_.has_lines) {
      code_.line("Blocks<{}> {}_blocks;", query == Query::Grundy ? "Seen" : "Best", name);
      forget(name + "_blocks = {}");
    }
    write_variable("Search", ", " + name + "_from_moves" + (has_sweep() ? ", Sweep<State, Axes>" : ""),
                   name + "_search", " = {}");
    const auto body = code_.block(fmt::format("Int {}_from_moves(const State& from)", name), "\n");
    if (query == Query::Grundy) return write_mex();
    const bool scores = query == Query::Margin;
    code_.line("Best best;");
    if (!scores) code_.line("if (const auto value = ending(from)) return *value;");
    {
      const auto visitor =
          code_.block(fmt::format("const auto visit = [&](const State& next{}{})", scores ? ", Int points" : "",
                                  traits_.moves_again ? ", bool again" : ""),
                      ";");
      code_.line("const Int value = {}_search.child(next);", name);
      const std::string worth = traits_.moves_again ? "again ? value : -value" : "-value";
      code_.line("best.add({});", scores ? "as_margin(add(points, " + worth + "))" : worth);
      code_.line("return {}_search.is_cut{};", name, scores ? "" : " || best.value == WIN");
    }
    code_.line("{}for_each_move(from, {});", scores ? "if (!ending(from)) " : "",
               visitor_for(name, "Best", "best", scores ? "LLONG_MAX" : "WIN"));
    if (!scores) return code_.line("return best.value == kUnknown ? if_stuck(from) : best.value;");
    code_.line("if (best.value != kUnknown) return best.value;");
    write_final_points();
  }

  void write_if_stuck() {
    const std::string usual = unit_.literal(Datum::of(traits_.stuck), lang::kOutcome);
    if (traits_.scoring || !rules_.final_points)
      return code_.line("Int if_stuck(const State&) {{ return {}; }}\n", usual);
    const auto body = code_.block("Int if_stuck([[maybe_unused]] const State& from)", "\n");
    code_.line("const Int result = {};", FunctionPrinter(unit_, members_, *rules_.final_points, code_).result());
    code_.line("return result == {} ? {} : result;", zr::kAsUsual, usual);
  }

  void write_final_points() {
    if (!rules_.final_points) return code_.line("return 0;");
    code_.line("return as_margin({});", FunctionPrinter(unit_, members_, *rules_.final_points, code_).result());
  }

  void write_endless() {
    {
      const auto body = code_.block("Int points_at_the_end([[maybe_unused]] const State& from)", "\n");
      write_final_points();
    }
    write_variable("Endless", fmt::format(", {}, points_at_the_end", traits_.favoured.value_or(-1)), "margin_search",
                   " = {}");
  }

  void write_mex() {
    code_.line("Seen values;");
    {
      const auto visitor = code_.block(rules_.splits ? "const auto visit = [&](const std::vector<State>& parts)"
                                                     : "const auto visit = [&](const State& next)",
                                       ";");
      if (rules_.splits) code_.line("Int value = 0;");
      if (rules_.splits) code_.line("for (const State& next : parts) value ^= grundy_search.child(next);");
      code_.line("values.add({});", rules_.splits ? "value" : "grundy_search.child(next)");
      code_.line("return grundy_search.is_cut;");
    }
    code_.line("if (!ending(from)) for_each_move(from, {});", visitor_for("grundy", "Seen", "values", "0"));
    code_.line("return values.least_missing();");
  }

  std::string fields_of_position() const { return "position." + join(unit_.field_names, ", position."); }

  /// `parts_of` takes a user's position through the entry, and `reduced` gives the only part of one that is no sum.
  void write_reduction() {
    const char* turn = traits_.partizan ? ", position.turn" : "";
    if (!analysis_.entry)
      return code_.line("State reduced(const Position& position) {{ return {{{}{}}}; }}\n", fields_of_position(), turn);
    write_routine(unit_, code_, "enter", *analysis_.entry);
    {
      const auto body = code_.block("auto parts_of(const Position& position)", "\n");
      const auto loop = code_.block("while (true)");
      code_.line("auto x_ = enter({});", fields_of_position());
      code_.line("if (std::get<0>(x_) == {}) return std::move(std::get<1>(x_));",
                 static_cast<int>(analysis::Verdict::Entered));
      code_.line(R"(if (std::get<0>(x_) == {}) fail("the reduced rules do not hold this position");)",
                 static_cast<int>(analysis::Verdict::Refused));
      for (std::size_t param = analysis_.first_context; param < rules_.params.size(); ++param)
        code_.line("{} = std::get<{}>(x_);", unit_.param(static_cast<int>(param)), param - analysis_.first_context + 2);
      code_.line("forget_solved();");
    }
    if (analysis_.is_a_sum()) return;
    const auto body = code_.block("State reduced(const Position& position)", "\n");
    std::vector<std::string> values;
    while (values.size() < rules_.fields.size()) values.push_back(fmt::format("std::get<{}>(x_)", values.size() + 1));
    code_.line("const auto x_ = parts_of(position)[0];");
    code_.line("return {{{}{}}};", join(values, ", "), turn);
  }

  /// With few cells, a search has few positions too, and can stop at the first winning move.
  void write_conflicts() {
    constexpr int kFewCells = 22;
    write_routine(unit_, code_, "probe", *analysis_.probe);
    code_.line("ConflictGame conflicts;\n");
    const auto body = code_.block("std::optional<Int> by_conflicts(const Position& position)", "\n");
    code_.line("const auto x_ = probe({});", fields_of_position());
    code_.line("if (!std::get<0>(x_) || std::get<1>(x_) <= {}) return {{}};", kFewCells);
    code_.line("conflicts.set_moves(std::get<2>(x_), std::get<3>(x_));");
    code_.line("return conflicts.grundy([](Int) {{}});");
  }

  void write_exhaustive_query(Query query) {
    const std::string name = name_of(query);
    const auto body = code_.block(fmt::format("Int {}(const Position& position)", name), "\n");
    if (has_conflicts_) code_.line("if (const auto value = by_conflicts(position)) return *value;");
    if (!analysis_.is_a_sum()) return code_.line("return acyclic({}_search.solve(reduced(position)));", name);
    code_.line("Int value = 0;");
    code_.line("for (const auto& x_ : parts_of(position))");
    code_.line("  value ^= acyclic(grundy_search.solve({{std::get<1>(x_)}})) * (std::get<0>(x_) % 2);");
    code_.line("return value;");
  }

  void write_outcome(bool by_grundy, bool by_search) {
    const auto body = code_.block("Int outcome(const Position& position)", "\n");
    if (!has_retrograde_)
      return code_.line("return {};",
                        traits_.scoring ? "sign(margin(position))" : "grundy(position) != 0 ? WIN : LOSE");
    if (has_conflicts_) code_.line("if (const auto value = by_conflicts(position)) return *value != 0 ? WIN : LOSE;");
    code_.line("const State from = reduced(position);");
    if (has_survey_) code_.line("survey.try_moves(from);");
    if (by_grundy) code_.line("if (const auto value = grundy_search.solve(from)) return *value != 0 ? WIN : LOSE;");
    if (by_search) code_.line("if (const auto value = outcome_search.solve(from)) return *value;");
    code_.line("return sign(retrograde.solve(from));");
  }

  Unit& unit_;
  emit::Code& code_;
  const analysis::Analysis& analysis_;
  const ir::Program& rules_;
  const Traits& traits_;
  std::string scope_;
  Members members_;
  std::string table_;
  bool has_survey_ = false;
  bool has_retrograde_ = false;
  bool has_conflicts_ = false;
  std::vector<std::string> forgetting_;
};

}  // namespace

void write_struct(Unit& unit, emit::Code& code, const std::string& name, const Members& members, const Traits& traits) {
  const auto body = code.block("struct " + name, ";\n");
  for (std::size_t i = 0; i < members.names.size(); ++i)
    code.line("{} {};", unit.type_text(members.fields[i].type), members.names[i]);
  if (traits.partizan) code.line("Int turn;");
}

void write_rules(Unit& unit, emit::Code& code, const std::string& name, const Members& members,
                 const ir::Program& rules, bool with_labels) {
  {
    const auto body = code.block(fmt::format("std::optional<Int> ending([[maybe_unused]] const {}& from)", name), "\n");
    for (const ir::Ending& ending : rules.endings) {
      const std::string condition = FunctionPrinter(unit, members, ending.condition, code).result();
      code.line("if ({}) return {};", condition,
                unit.literal(Datum::of(ending.result.value_or(Outcome::Draw)), lang::kOutcome));
    }
    code.line("return {{}};");
  }
  code.line("// Stops as soon as `visit` returns true.");
  code.line("template <class Visit>");
  const auto body = code.block(
      fmt::format("bool for_each_move([[maybe_unused]] const {}& from, [[maybe_unused]] Visit visit)", name), "\n");
  code.line("[[maybe_unused]] {} next{{}};", name);
  if (members.has_collections()) code.line("[[maybe_unused]] bool is_copy = false;  // whether `next` equals `from`");
  if (rules.splits) code.line("std::vector<{}> parts;", name);
  for (std::size_t rule = 0; rule < rules.moves.size(); ++rule) {
    ir::Function move = rules.moves[rule];
    ir::walk(move.body, [&](ir::Stmt& stmt) {
      if (stmt.is(ir::Stmt::Kind::Try) && !with_labels) stmt.exprs.clear();
    });
    code.line("// {}", comment_text(move.name));
    FunctionPrinter printer(unit, members, move, code);
    printer.splits = rules.splits;
    if (with_labels)
      printer.label = [&](const std::vector<std::string>& values) { return move_label(unit, rule, values); };
    const auto scope = code.block();
    printer.write_body();
  }
  code.line("return false;");
}

Forgetting write_solver(Unit& unit, emit::Code& code, const ir::Program& rules, const analysis::Analysis& analysis,
                        const Traits& traits, const std::set<Query>& queries) {
  // What the reduced rules have that may fail where the game does not: a position that the entry refuses, a sum whose
  // parts have cycles, a short list that changes its length, or something that is worked out ahead of time.
  const bool may_fail =
      analysis.is_tentative() || analysis.probe || analysis.findings.has_any({Topic::SplitField, Topic::Residue}) ||
      (analysis.is_a_sum() && (analysis.parts != Parts::Items || queries.contains(Query::Outcome))) ||
      (analysis.has_lines && can_fault(analysis.program)) || analysis.program.consts.size() > rules.consts.size();
  if (!may_fail) return {SolverWriter(unit, code, analysis, traits).write(queries)};

  const bool hides_overflow = !analysis.residues.empty() && unit.numbers == Numbers::Checked;
  Forgetting forgetting;
  forgetting.with_params =
      SolverWriter(unit, code, analysis::Analysis{rules}, traits, "as_written").write(queries, hides_overflow);
  forgetting.with_context = SolverWriter(unit, code, analysis, traits, "as_reduced").write(queries);
  code.line("// The reduced rules are quicker. Where they fail, the rules as they are written have the last word.");
  for (const Query query : queries) {
    const auto body = code.block(fmt::format("Int {}(const Position& position)", name_of(query)), "\n");
    if (hides_overflow) code.line("as_written::survey.try_moves(as_written::reduced(position));");
    {
      const auto attempt = code.block("try");
      code.line("return as_reduced::{}(position);", name_of(query));
    }
    const auto otherwise = code.block("catch (const Fault&)");
    code.line("forget_solved();");
    code.line("return as_written::{}(position);", name_of(query));
  }
  return forgetting;
}

}  // namespace zermelo::standalone
