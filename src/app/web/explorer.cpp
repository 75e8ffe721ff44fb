#include "app/web/explorer.hpp"

#include <filesystem>

#include "base/platform/file.hpp"
#include "base/text.hpp"
#include "language/limits.hpp"

namespace zermelo::web {
namespace {

constexpr int kDeepestRequest = 4;

/// A script's numbers are exact only to 2^53, so larger ones travel as text.
void protect_numbers(Json& json) {
  constexpr double kLargest = 9e15;
  if (json.is_number_integer() && std::abs(json.get<double>()) > kLargest) json = json.dump();
  if (!json.is_structured()) return;
  for (Json& item : json) protect_numbers(item);
}

std::string reply(Json json) {
  protect_numbers(json);
  return dump(json);
}

std::string failure(const Error& error) {
  const char* kind = error.kind() == ErrorKind::BadInput ? "input"
                     : error.kind() == ErrorKind::Limit  ? "limit"
                                                         : "cancelled";
  Json json{{"kind", kind}, {"message", error.message()}, {"text", error.what()}};
  if (error.mark()) json["file"] = error.mark()->file;
  // The page has no flags for a message to name.
  if (error.mark() && !error.mark()->is_in_rules && error.mark()->file.starts_with("-p "))
    json["text"] = "error in the param " + error.mark()->file.substr(3) + ": " + error.message() + error.notes();
  if (error.kind() == ErrorKind::Limit && error.limit() != Limit::Size)
    json["text"] = "error: " + error.message() + "\n  hint: ask about a smaller position, or check that the game ends";
  for (const auto& [line, text] : error.each()) json["errors"].push_back({{"line", line}, {"text", text}});
  return dump({{"error", json}});
}

/// A file that the user has opened, whose bytes come as numbers.
std::string decoded(const Json& request) {
  const auto bytes = request.at("bytes").get<std::vector<std::uint8_t>>();
  return decode_text(std::string(bytes.begin(), bytes.end()));
}

Json parsed(const std::string& request) {
  return Json::parse(request, [](int depth, Json::parse_event_t, Json&) {
    if (depth > kDeepestRequest) throw bad_input("the request is nested too deeply");
    return true;
  });
}

}  // namespace

Explorer::Explorer(GameSource source, GameFlags flags, std::string position, JobQueue& job_queue, Budget& budget)
    : source_(std::move(source)),
      flags_(std::move(flags)),
      position_(std::move(position)),
      jobs_(job_queue),
      budget_(budget),
      file_(source_.rules.path, source_.rules.text) {
  // Faulty rules are for the editor to show, but flags that conflict with a table are refused now.
  const compile::ModelOptions options =
      source_.table ? OpenedGame(source_, flags_, budget).model : compile::ModelOptions{flags_.params, flags_.misere};
  given_ = {{"name", source_.rules.name},
            {"rules", decode_text(source_.rules.text)},
            {"params", Json::object()},
            {"misere", options.misere}};
  for (const compile::ParamSetting& setting : options.params) given_["params"][setting.name] = setting.read().text;
  given_ = Json::parse(dump(given_));  // as it will come back
}

std::string Explorer::path() const {
  return source_.rules.path.empty() ? "" : std::filesystem::absolute(source_.rules.path).lexically_normal().string();
}

Json Explorer::start() {
  Json answer{{"game", given_}, {"position", position_}, {"path", path()}};
  std::string problem;
  if (!source_.rules.path.empty()) answer["game"]["rules"] = file_.read(problem);
  answer["file_problem"] = problem;
  for (const EmbeddedFile& game : bundled_games()) answer["bundled"][std::string(game.name) + ".game"] = game.source;
  return answer;
}

Json Explorer::save(const Json& request) {
  if (source_.rules.path.empty()) throw bad_input("the explorer was not given a rules file, so it writes none");
  const std::optional<std::string> conflict = file_.write(request.at("rules"), request.at("base"));
  return conflict ? Json{{"conflict", *conflict}} : Json::object();
}

Session& Explorer::session_for(const Json& game) {
  if (session_ && game == session_game_) return *session_;
  session_.reset();
  const auto is_given = [&](const char* key) { return game.at(key) == given_[key]; };
  if (source_.table && is_given("rules") && is_given("params") && is_given("misere")) {
    session_ = std::make_unique<Session>(source_, flags_, budget_);
  } else {
    const GameSource edited{{game.at("name"), game.at("rules")}};
    if (edited.rules.text.size() > lang::kLargestRulesFile)
      throw too_large_a_file(edited.rules.name, lang::kLargestRulesFile);
    GameFlags flags{
        .misere = game.at("misere"), .no_symmetry = flags_.no_symmetry, .trust_symmetry = flags_.trust_symmetry};
    for (const auto& [name, literal] : game.at("params").items()) flags.params.push_back({name, literal, false});
    session_ = std::make_unique<Session>(edited, flags, budget_);
  }
  session_game_ = game;
  return *session_;
}

std::optional<std::string> Explorer::act(const std::string& action, const Json& request) {
  if (action == "start") return reply(start());
  if (action == "save") return reply(save(request));
  if (action == "decode") return reply({{"text", decoded(request)}});
  if (action == "progress") return reply({{"progress", jobs_.progress()}});
  if (action == "cancel") {
    jobs_.cancel();
    return reply(Json::object());
  }
  const auto text = [&](const char* key) { return request.value(key, ""); };
  const std::map<std::string, std::function<Json(Session&)>> jobs{
      {"outline", [&](Session& session) { return session.outline(); }},
      {"worth", [&](Session& session) { return session.worth(text("position")); }},
      {"prove", [&](Session& session) { return session.prove(text("sweep"), text("claim")); }},
      {"export", [&](Session& session) { return session.exported(text("sweep")); }},
      {"run", [&](Session& session) { return session.run(text("input"), request.at("guess")); }},
      {"submission", [&](Session& session) { return session.submission(text("input"), request.at("guess")); }},
      {"position", [&](Session& session) { return session.position(text("position")); }},
      {"values", [&](Session& session) { return session.values(text("position"), request.value("moves", false)); }},
      {"chart", [&](Session& session) { return session.chart(text("sweep"), query_named(text("show"))); }},
      {"law", [&](Session& session) { return session.law(text("sweep"), query_named(text("show"))); }},
      {"check", [&](Session& session) { return session.check(text("sweep"), text("claim")); }}};
  const auto job = jobs.find(action);
  if (job == jobs.end()) return std::nullopt;
  return jobs_.submit([&] { return reply(job->second(session_for(request.at("game")))); });
}

std::optional<std::string> Explorer::answer(const std::string& action, const std::string& request) {
  try {
    return act(action, parsed(request));
  } catch (const Json::exception& error) {
    return failure(bad_input(std::string("the request is malformed: ") + error.what()));
  } catch (const std::exception&) {
    return failure(current_error());
  }
}

}  // namespace zermelo::web
