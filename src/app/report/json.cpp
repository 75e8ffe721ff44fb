#include "app/report/json.hpp"

#include "laws/conditions.hpp"

namespace zermelo {
namespace {

/// A point of the sweep, or a whole one.
Json point_json(const SweepRunner& runner, const Point& point) {
  Json json = Json::object();
  for (std::size_t i = 0; i < point.size(); ++i) json[runner.variables()[i].name] = json_of(point[i]);
  return json;
}

Json law_json(Query query, const guess::TriedLaw& law, const guess::Conditions& domain, std::uint64_t points) {
  return {{"of", name_of(query)},
          {"formula", law.formula},
          {"domain", guess::without_implied(domain)},
          {"status", law.proof.empty() ? "conjecture" : "proved"},
          {"checked", points},
          {"confirmed", law.confirmed},
          {"beyond", law.beyond},
          {"largest", law.largest},
          {"claim", law.claim(query, " ")}};
}

}  // namespace

Json json_of(const Value& value) {
  Json json;
  for (const ValueKind& kind : value_kinds()) {
    if (is_held_in_value(kind.query))
      json[kind.name] = kind.member != nullptr ? or_null(value.*kind.member) : Json(name_of(value.outcome));
  }
  if (is_infinite(value)) json.update({{"distance", nullptr}, {"margin", margin_text(value)}});
  return json;
}

Json json_of(const Reading& reading) {
  if (const auto* number = std::get_if<std::int64_t>(&reading)) return *number;
  if (const auto* genus = std::get_if<cgt::Genus>(&reading))
    return {{"normal", genus->normal}, {"misere", genus->misere.terms}};
  if (const auto* smith = std::get_if<cgt::SmithValue>(&reading))
    return smith->finite ? Json{{"finite", *smith->finite}} : Json{{"infinite", smith->options}};
  if (const auto* misere = std::get_if<cgt::MisereValue>(&reading))
    return {{"value", misere->text}, {"tame", misere->is_tame}};
  if (std::holds_alternative<std::monostate>(reading)) return nullptr;
  return std::get<std::string>(reading);
}

Json json_of(const cgt::Summary& summary) {
  const auto& facts = summary.short_game;
  return {{"value", summary.value},
          {"class", name_of(summary.outcome)},
          {"temperature", facts ? Json(facts->thermograph.temperature.text()) : Json()},
          {"mean", facts ? Json(facts->thermograph.mean.text()) : Json()},
          {"left_stop", facts ? Json(facts->stops[cgt::kLeft].text()) : Json()},
          {"right_stop", facts ? Json(facts->stops[cgt::kRight].text()) : Json()},
          {"birthday", facts ? Json(facts->birthday) : Json()},
          {"atomic_weight", or_null(summary.atomic_weight)},
          {"reduced", or_null(summary.reduced)},
          {"uptimal", or_null(summary.uptimal)},
          {"left_incentives", or_null(summary.incentives[cgt::kLeft])},
          {"right_incentives", or_null(summary.incentives[cgt::kRight])}};
}

Json json_of(const Totals& totals) {
  return {{"positions", totals.positions},
          {"win", totals.win},
          {"lose", totals.lose},
          {"draw", totals.draw},
          {"longest", or_null(totals.longest)}};
}

Json json_of(const Datum& value) {
  if (value.is_scalar()) return value.kind() == Datum::Kind::Bool ? Json(value.number() != 0) : Json(value.number());
  if (value.is_text()) return value.text();
  Json items = Json::array();
  for (const Datum& item : value.items()) items.push_back(json_of(item));
  return items;
}

Json json_of(const std::vector<std::string>& names, const std::vector<Datum>& point) {
  Json json = Json::object();
  for (std::size_t i = 0; i < names.size(); ++i) json[names[i]] = json_of(point[i]);
  return json;
}

Json json_of(const Ruleset& rules, const Move& move) {
  Json json{{"move", move.label.text()}};
  if (move.label.label) json["label"] = *move.label.label;
  json["position"] = position_text(rules, move.after);
  return json;
}

Json json_of(const Proved& proved) {
  Json json{{"outcome", Json::array()}};
  for (const Outcome outcome : proved.outcomes) json["outcome"].push_back(name_of(outcome));
  if (proved.is_scoring) json["margin"] = Json::array({or_null(proved.least_margin), or_null(proved.greatest_margin)});
  return json;
}

Json json_of(const Ruleset& rules, const std::vector<RatedMove>& moves, bool with_values) {
  Json list = Json::array();
  for (const auto& [move, value] : moves) {
    list.push_back(json_of(rules, move));
    if (!with_values) continue;
    list.back().update({{"part", move.part}, {"points", move.points}});
    list.back().update(json_of(value));
  }
  return list;
}

std::string dump(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_of(const SweepRunner& runner, const guess::PatternReport& report) {
  const ValueTable& table = report.table;
  Json laws = Json::array();
  for (const guess::TriedLaw& law : report.laws) {
    laws.push_back(law_json(table.query, law, law.domain, table.size()));
    laws.back().update({{"fails_at", nullptr}, {"cpp", law.cpp}});
  }
  Json json{{"laws", laws}, {"points", table.size()}, {"complete", !table.stopped}};
  if (!laws.empty()) return json;
  json["cut_off"] = report.is_cut_off || table.stopped;
  json["learnt"] = report.lessons;
  if (report.refuted)
    json["refuted"] = {{"formula", report.refuted->formula},
                       {"fails_at", point_json(runner, report.refuted->refutation.point)}};
  if (report.near_miss)
    json["near_miss"] = {{"formula", report.near_miss->formula.text}, {"misses", report.near_miss->misses}};
  return json;
}

Json json_of(const guess::FoundLaw& found) {
  return law_json(found.law.query(), found.tried, found.domain.conditions(), found.points);
}

Json json_of(const SweepRunner& runner, const guess::Proof& proof) {
  using Status = guess::Proof::Status;
  if (proof.status == Status::Proved) return {{"status", "proved"}};
  if (proof.status == Status::Unknown) return {{"status", "unknown"}, {"reason", proof.reason}};
  Json json{{"status", "refuted"},
            {"counterexample", proof.counterexample ? point_json(runner, *proof.counterexample) : Json()}};
  if (proof.breaks_at) json.update({{"breaks_at", point_json(runner, *proof.breaks_at)}, {"reason", proof.reason}});
  return json;
}

Json json_of(SweepRunner& runner, const Verdict& verdict) {
  const std::optional<Counterexample>& found = verdict.counterexample;
  Json json{{"holds", found             ? Json(false)
                      : verdict.stopped ? Json()
                                        : Json(true)},
            {"checked", verdict.checked},
            {"counterexample", nullptr}};
  if (!found) return json;
  json["counterexample"] = json_of(runner.names(), found->point);
  if (!found->sides.empty()) json["sides"] = found->sides;
  if (verdict.stopped) return json;
  const Ruleset& rules = *runner.oracle().game;
  json.update(
      {{"position", position_text(rules, found->position)}, {"value", json_of(found->value)}, {"line", Json::array()}});
  for (const RatedMove& step : best_line(runner.oracle().solver, found->position, kLongestLineShown).moves) {
    json["line"].push_back(json_of(rules, step.move));
  }
  return json;
}

}  // namespace zermelo
