#include "codegen/export/solver_source.hpp"

#include "base/text.hpp"
#include "codegen/export/needless_checks.hpp"

namespace zermelo::standalone {
namespace {

using analysis::Parts;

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
        members_{rules_.fields, {}, unit.field_types} {
    Names names;
    for (const ir::Field& field : rules_.fields) {
      const std::size_t index = members_.names.size();
      const bool is_own = index < unit.source.fields.size() && unit.source.fields[index].name == field.name;
      members_.names.push_back(names.fresh(is_own ? unit.field_names[index] : field.name));
    }
    if (analysis.parts != Parts::None) members_.types = {unit.field_types[0].items[0]};
    for (const ir::SplitField& split : analysis.split_fields) {
      members_.types.resize(rules_.fields.size());
      const std::vector<BoundedType>& items = unit.field_types[split.field].items;
      for (std::size_t i = 0; i < split.items.size(); ++i)
        members_.types[split.items[i]] = items[std::min(i, items.size() - 1)];
    }
    table_ = ir::has_only_numbers(rules_)
                 ? fmt::format("BoxTable<{}>", rules_.fields.size() + (traits.partizan ? 1 : 0))
                 : "HashTable";
  }

  /// Returns the statements that forget what is solved. With `needs_survey`, there is one even if no search here stops
  /// at a winning move.
  std::vector<std::string> write(const std::set<Query>& queries, bool needs_survey = false) && {
    const bool adds_parts = analysis_.parts != Parts::None || rules_.splits;
    const bool by_grundy = queries.contains(Query::Grundy) || adds_parts;
    const bool wants_outcome = queries.contains(Query::Outcome) && !traits_.scoring;
    const bool expects_cycles = analysis_.dense && !analysis_.dense->order;
    const bool by_search = wants_outcome && !by_grundy && !queries.contains(Query::Distance) && !expects_cycles;
    if (adds_parts && queries.contains(Query::Distance)) throw cannot_export("they ask for the distance in a sum");
    has_survey_ = needs_survey || (by_search && unit_.numbers == Numbers::Checked && can_fault(rules_));
    has_retrograde_ = queries.contains(Query::Distance) || (wants_outcome && !adds_parts);

    if (!scope_.empty()) code_.line("namespace {} {{\n", scope_);
    write_struct(unit_, code_, "State", members_, traits_);
    write_rules(unit_, code_, "State", members_, rules_, false);
    write_key();
    if (traits_.scoring) write_search(Query::Margin);
    if (by_grundy) write_search(Query::Grundy);
    if (by_search) write_search(Query::Outcome);
    if (has_retrograde_) write_variable("Retrograde", "retrograde", " = {}");
    if (has_survey_) write_variable("Survey", "survey", ".clear()");
    write_reduction();
    if (traits_.scoring) write_exhaustive_query(Query::Margin);
    if (by_grundy) write_exhaustive_query(Query::Grundy);
    if (queries.contains(Query::Outcome)) write_outcome(by_grundy, by_search);
    if (queries.contains(Query::Distance)) {
      const auto body = code_.block("Int distance(const Position& position)", "\n");
      code_.line("const Int value = retrograde.solve(reduced(position));");
      code_.line("return value == 0 ? -1 : kFar - absolute(value);");
    }
    if (!scope_.empty()) code_.line("}}  // namespace {}\n", scope_);
    return std::move(forgetting_);
  }

 private:
  void forget(const std::string& statement) {
    forgetting_.push_back((scope_.empty() ? "" : scope_ + "::") + statement + ";");
  }

  void write_variable(const char* type, const std::string& name, const char* reset) {
    code_.line("{}<State, {}> {};\n", type, table_, name);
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

  void write_search(Query query) {
    const std::string name = name_of(query);
    code_.line("Int {}_from_moves(const State& from);", name);
    code_.line("Search<State, {1}, {0}_from_moves> {0}_search;\n", name, table_);
    forget(name + "_search = {}");
    const auto body = code_.block(fmt::format("Int {}_from_moves(const State& from)", name), "\n");
    if (query == Query::Grundy) return write_mex();
    const bool scores = query == Query::Margin;
    code_.line("Int best = kUnknown;");
    if (!scores) code_.line("if (const auto value = ending(from)) return *value;");
    {
      const auto visitor =
          code_.block(fmt::format("const auto visit = [&](const State& next{}{})", scores ? ", Int points" : "",
                                  traits_.moves_again ? ", bool again" : ""),
                      ";");
      code_.line("const Int value = {}_search.child(next);", name);
      const std::string worth = traits_.moves_again ? "again ? value : -value" : "-value";
      code_.line("best = std::max(best, {});", scores ? "as_margin(add(points, " + worth + "))" : worth);
      code_.line("return {}_search.is_cut{};", name, scores ? "" : " || best == WIN");
    }
    code_.line("{}for_each_move(from, visit);", scores ? "if (!ending(from)) " : "");
    if (!scores) return code_.line("return best == kUnknown ? State::kStuck : best;");
    code_.line("if (best != kUnknown) return best;");
    if (!rules_.final_points) return code_.line("return 0;");
    code_.line("return as_margin({});", FunctionPrinter(unit_, members_, *rules_.final_points, code_).result());
  }

  void write_mex() {
    code_.line("List values;");
    {
      const auto visitor = code_.block(rules_.splits ? "const auto visit = [&](const std::vector<State>& parts)"
                                                     : "const auto visit = [&](const State& next)",
                                       ";");
      code_.line("values.push_back({});", rules_.splits ? "0" : "grundy_search.child(next)");
      if (rules_.splits) code_.line("for (const State& next : parts) values.back() ^= grundy_search.child(next);");
      code_.line("return grundy_search.is_cut;");
    }
    code_.line("if (!ending(from)) for_each_move(from, visit);");
    code_.line("return mex(values);");
  }

  std::string residue_of(std::size_t field, std::string value) {
    const auto residue = std::ranges::find(analysis_.residues, field, &analysis::Residue::field);
    if (residue == analysis_.residues.end()) return value;
    const std::string modulus = bound_text(unit_, residue->modulus);
    if (rules_.fields[field].type.is_scalar()) return fmt::format("floor_mod({}, {})", value, modulus);
    value = fmt::format("collect<List>({}, [](Int x_) {{ return floor_mod(x_, {}); }})", value, modulus);
    return rules_.fields[field].outline.kind == Shape::Kind::Bag ? "sorted(" + value + ")" : value;
  }

  void write_assumptions() {
    for (const analysis::Residue& residue : analysis_.residues) {
      if (!residue.modulus.is_number())
        code_.line(R"(if (({}) == 0) fail("there are no residues modulo 0");)", bound_text(unit_, residue.modulus));
    }
  }

  /// From a user's position to one of the reduced rules, as engines/kernels/reduction.cpp does it.
  void write_reduction() {
    if (analysis_.parts != Parts::None) return;
    const auto body = code_.block("State reduced(const Position& position)", "\n");
    write_assumptions();
    std::vector<std::string> values;
    for (const std::string& name : unit_.field_names) values.push_back("position." + name);
    values.resize(rules_.fields.size());
    for (const ir::SplitField& split : analysis_.split_fields) {
      const std::string whole = values[split.field];
      const bool is_tuple = unit_.source.fields[split.field].type.is_tuple();
      for (std::size_t i = 0; i < split.items.size(); ++i)
        values[split.items[i]] = is_tuple ? fmt::format("std::get<{}>({})", i, whole) : fmt::format("{}[{}]", whole, i);
    }
    auto param = static_cast<int>(unit_.source.params.size());
    for (const analysis::Window& window : analysis_.windows) {
      const std::string whole = values[window.field];
      write_context(param++, whole);
      if (window.start) values[*window.start] = "0";
      if (window.length) values[*window.length] = "len(" + whole + ")";
    }
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = residue_of(i, values[i]);
    code_.line("return {{{}{}}};", join(values, ", "), traits_.partizan ? ", position.turn" : "");
  }

  void write_context(int param, const std::string& value) {
    const auto differs = code_.block(fmt::format("if ({} != {})", unit_.param(param), value));
    code_.line("{} = {};", unit_.param(param), value);
    code_.line("forget_solved();");
  }

  void write_exhaustive_query(Query query) {
    const std::string name = name_of(query);
    const std::string list = "position." + unit_.field_names[0];
    const auto body = code_.block(fmt::format("Int {}(const Position& position)", name), "\n");
    if (analysis_.parts == Parts::None) return code_.line("return acyclic({}_search.solve(reduced(position)));", name);
    const std::string add_part = fmt::format("value ^= acyclic(grundy_search.solve({{{}}}));", residue_of(0, "x_"));
    write_assumptions();
    code_.line("Int value = 0;");
    if (analysis_.parts == Parts::Items) {
      code_.line("for (const auto& x_ : {}) {}", list, add_part);
    } else {
      write_context(static_cast<int>(unit_.source.params.size()), "len(" + list + ")");
      const auto squares = code_.block(fmt::format("for (Int x_ = 0; x_ < len({}); ++x_)", list));
      code_.line(R"(if ({}[x_] < 0) fail("a count of tokens is negative");)", list);
      code_.line("if ({}[x_] % 2 == 1) {}", list, add_part);
    }
    code_.line("return value;");
  }

  void write_outcome(bool by_grundy, bool by_search) {
    const auto body = code_.block("Int outcome(const Position& position)", "\n");
    if (!has_retrograde_)
      return code_.line("return {};",
                        traits_.scoring ? "sign(margin(position))" : "grundy(position) != 0 ? WIN : LOSE");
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
  std::vector<std::string> forgetting_;
};

}  // namespace

void write_struct(Unit& unit, emit::Code& code, const std::string& name, const Members& members, const Traits& traits) {
  const auto body = code.block("struct " + name, ";\n");
  if (name == "State" && !traits.scoring)
    code.line("static constexpr Int kStuck = {};", unit.literal(Datum::of(traits.stuck), lang::kOutcome));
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

std::vector<std::string> write_solver(Unit& unit, emit::Code& code, const ir::Program& rules,
                                      const analysis::Analysis& analysis, const Traits& traits,
                                      const std::set<Query>& queries) {
  // What the reduced rules have that may fail where the game does not: a modulus, a count of tokens, a sum whose parts
  // have cycles, a short list that changes its length, or a table that is worked out beforehand.
  const bool may_fail = !analysis.split_fields.empty() || !analysis.residues.empty() ||
                        analysis.parts == Parts::Tokens ||
                        (analysis.parts == Parts::Items && queries.contains(Query::Outcome)) ||
                        analysis.program.consts.size() > rules.consts.size();
  if (!may_fail) return SolverWriter(unit, code, analysis, traits).write(queries);

  const bool hides_overflow = !analysis.residues.empty() && unit.numbers == Numbers::Checked;
  std::vector<std::string> forgetting =
      SolverWriter(unit, code, analysis::Analysis{rules}, traits, "as_written").write(queries, hides_overflow);
  for (std::string& statement : SolverWriter(unit, code, analysis, traits, "as_reduced").write(queries))
    forgetting.push_back(std::move(statement));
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
