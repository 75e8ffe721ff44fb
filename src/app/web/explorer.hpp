#pragma once

#include <memory>
#include <string>

#include "app/web/job_queue.hpp"
#include "app/web/rules_file.hpp"
#include "app/web/session.hpp"

namespace zermelo::web {

/// The explorer's answers to its page, apart from how they travel. Any number of threads may call it.
class Explorer {
 public:
  /// `position` is where the page starts. `source.rules.path` is the one file that may be written.
  Explorer(GameSource source, GameFlags flags, std::string position, JobQueue& job_queue, Budget& budget);

  /// Takes a JSON object and gives one, which has `error` if the request could not be met. Nothing if there is no such
  /// action.
  std::optional<std::string> answer(const std::string& action, const std::string& request);

  /// Of the file, or empty.
  std::string path() const;

 private:
  std::optional<std::string> act(const std::string& action, const Json& request);
  Json start();
  Json save(const Json& request);
  Session& session_for(const Json& game);

  const GameSource source_;
  const GameFlags flags_;
  const std::string position_;
  Json given_;  // the game as the page names it, until it is edited
  JobQueue& jobs_;
  Budget& budget_;
  RulesFile file_;
  // These belong to the job queue's thread.
  Json session_game_;
  std::unique_ptr<Session> session_;
};

}  // namespace zermelo::web
