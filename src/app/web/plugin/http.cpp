#include "app/web/http.hpp"

#include <fcntl.h>
#include <httplib.h>

#include <future>

namespace zermelo::web {
namespace {

constexpr std::size_t kThreads = 16;  // a browser opens connections before it needs them

HttpRequest request_of(const httplib::Request& request) {
  const auto headers = [&request](const char* name) {
    std::vector<std::string> values;
    for (auto [header, end] = request.headers.equal_range(name); header != end; ++header)
      values.push_back(header->second);
    return values;
  };
  return {request.method, request.path, headers, &request.body};
}

/// Through a provider, because the library would compress a body, which on loopback only costs time.
void send(HttpResponse made, httplib::Response& response) {
  response.status = made.status;
  const std::size_t size = made.body.size();
  if (size == 0) return;
  response.set_content_provider(
      size, made.type, [body = std::move(made.body)](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
        return offset <= body.size() && sink.write(body.data() + offset, std::min(length, body.size() - offset));
      });
}

class Listener : public HttpListener {
 public:
  explicit Listener(const HttpSettings& settings) {
    http_.new_task_queue = [] { return new httplib::ThreadPool(kThreads); };
    http_.set_tcp_nodelay(true).set_keep_alive_max_count(1).set_keep_alive_timeout(1).set_payload_max_length(
        settings.largest_request);
    // The default would let another program share the port, and the browser that we start inherit it.
    http_.set_socket_options([](int socket) {
      const int yes = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
      fcntl(socket, F_SETFD, FD_CLOEXEC);
    });
    http_.set_default_headers({settings.headers.begin(), settings.headers.end()});
    http_.set_pre_routing_handler(
        [refuse = settings.refuse](const httplib::Request& request, httplib::Response& response) {
          const std::optional<HttpResponse> refusal = refuse(request_of(request));
          if (!refusal) return httplib::Server::HandlerResponse::Unhandled;
          response.status = refusal->status;
          response.set_content(refusal->body, refusal->type);
          return httplib::Server::HandlerResponse::Handled;
        });
    const auto handle = [respond = settings.respond](const httplib::Request& request, httplib::Response& response) {
      send(respond(request_of(request)), response);
    };
    http_.Get("/[a-z.]{0,40}", handle).Post("/api/[a-z]{1,20}", handle);
  }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;

  ~Listener() override {
    // Stopping has no effect until the server has started.
    while (listening_.valid() && !http_.is_running() &&
           listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
    http_.stop();
  }

  int listen(const char* host, int port) override {
    port = port == 0 ? http_.bind_to_any_port(host) : http_.bind_to_port(host, port) ? port : -1;
    if (port >= 0) listening_ = std::async(std::launch::async, [this] { http_.listen_after_bind(); });
    return port;
  }

 private:
  httplib::Server http_;
  std::future<void> listening_;
};

}  // namespace

extern "C" [[gnu::visibility("default")]] HttpListener* zermelo_plugin(const HttpSettings& settings) {
  return new Listener(settings);
}

}  // namespace zermelo::web
