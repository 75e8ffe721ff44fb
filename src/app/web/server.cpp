#include "app/web/server.hpp"

#include <fmt/format.h>

#include "app/web/assets.hpp"
#include "base/digest.hpp"
#include "base/platform/file.hpp"
#include "base/platform/plugin.hpp"
#include "base/text.hpp"

namespace zermelo::web {
namespace {

constexpr const char* kLoopback = "127.0.0.1";
constexpr const char* kEntrance = "/api/enter";
constexpr std::size_t kLargestRequest = 8 << 20;
constexpr int kFirstUsualPort = 20'000;
constexpr int kUsualPorts = 10'000;

HttpResponse page_file(const std::string& path) {
  const std::string name = path == "/" ? "index.html" : path.substr(1);
  const auto file = std::ranges::find(page_files(), name, &EmbeddedFile::name);
  if (file == page_files().end()) return {404};
  return {200, std::string(file->source),
          name.ends_with(".html")  ? "text/html; charset=utf-8"
          : name.ends_with(".css") ? "text/css; charset=utf-8"
          : name.ends_with(".svg") ? "image/svg+xml"
                                   : "text/javascript; charset=utf-8"};
}

std::optional<HttpResponse> refusal(const HttpRequest& request, const std::string& token) {
  const auto refused = [](int status, const char* reason) {
    return HttpResponse{status, fmt::format("refused: {}\n", reason)};
  };
  const auto has = [&](const char* name) { return !request.headers(name).empty(); };
  const auto header = [&](const char* name) { return has(name) ? request.headers(name)[0] : ""; };
  // Any port will do, so that the page can be forwarded over ssh.
  const std::string host = header("Host");
  const std::string name = host.substr(0, host.find(':'));
  if (request.headers("Host").size() != 1 || (name != kLoopback && name != "localhost"))
    return refused(403, "foreign Host");
  if (has("Origin") && header("Origin") != "http://" + host) return refused(403, "foreign Origin");
  if (has("Range")) return refused(400, "ranges are not served");
  if (request.method == "GET") return std::nullopt;
  if (request.path != kEntrance && !equal_in_constant_time(header("X-Token"), token))
    return refused(403, "wrong token");
  if (!has("Content-Length") || has("Transfer-Encoding") || has("Content-Encoding"))
    return refused(411, "the body must be plain, with its length given");
  if (std::strtoull(header("Content-Length").c_str(), nullptr, 10) > kLargestRequest)
    return refused(413, "the request is over the size limit of 8 MiB");
  return std::nullopt;
}

HttpResponse response_of(Explorer& explorer, const HttpRequest& request) {
  if (request.method != "POST") return page_file(request.path);
  std::optional<std::string> answer = explorer.answer(split(request.path, '/').back(), *request.body);
  return answer ? HttpResponse{200, std::move(*answer), "application/json"} : HttpResponse{404};
}

}  // namespace

Server::Server(Explorer& explorer, int port) : token_(new_secret()) {
  const auto make = reinterpret_cast<MakeHttpListener>(load_plugin("the explorer's server", http_plugin_bytes()));
  const HttpSettings settings{
      kLargestRequest,
      {{"Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
       {"X-Content-Type-Options", "nosniff"},
       {"Cache-Control", "no-store"}},
      [this](const HttpRequest& request) { return refusal(request, token_); },
      [this, &explorer](const HttpRequest& request) {
        return request.method == "POST" && request.path == kEntrance ? enter(request) : response_of(explorer, request);
      }};
  const auto listens_on = [&](int wanted) {
    listener_.reset(make(settings));
    return (port_ = listener_->listen(kLoopback, wanted)) >= 0;
  };
  // A browser keeps drafts by port, so a file gets the same one again if that is free.
  if (port == 0 && !explorer.path().empty() &&
      listens_on(kFirstUsualPort + static_cast<int>(checksum_of(explorer.path()) % kUsualPorts)))
    return;
  if (!listens_on(port))
    throw bad_input(fmt::format("cannot listen on port {}: {}", port, system_reason()))
        .hint("choose another with --port, or leave that out");
}

HttpResponse Server::enter(const HttpRequest& request) {
  return code_.redeem(*request.body) ? HttpResponse{200, token_} : HttpResponse{403, "refused: wrong or used code\n"};
}

std::string Server::address_for_one_visit() {
  return fmt::format("http://{}:{}/#code={}", kLoopback, port_, code_.issue());
}

std::string Server::address() const { return fmt::format("http://{}:{}/#token={}", kLoopback, port_, token_); }

}  // namespace zermelo::web
