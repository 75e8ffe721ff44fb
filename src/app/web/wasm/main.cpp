// The explorer as a module for worker.js, in place of the server.
#include "app/web/explorer.hpp"

/// The answer stays until the next call.
extern "C" const char* zermelo_answer(const char* action, const char* request) {
  using namespace zermelo;
  constexpr double kSecondsForAnAnswer = 120 * kSlowdown;
  static Budget budget({.seconds = kSecondsForAnAnswer});
  static web::JobQueue jobs(budget);
  static web::Explorer explorer(find_game("tic-tac-toe", budget), {}, "", jobs, budget);
  static std::string answer;
  answer = explorer.answer(action, request).value_or("{}");
  return answer.c_str();
}
