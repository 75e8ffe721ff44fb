#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

// What the server needs of cpp-httplib, which is behind a plugin.
namespace zermelo::web {

struct HttpRequest {
  std::string method;
  std::string path;
  std::function<std::vector<std::string>(const char* name)> headers;
  const std::string* body;
};

struct HttpResponse {
  int status = 200;
  std::string body = {};
  std::string type = "text/plain";
};

struct HttpSettings {
  std::size_t largest_request;
  std::vector<std::pair<std::string, std::string>> headers;  // of every response
  /// It runs before the body is read.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> refuse;
  std::function<HttpResponse(const HttpRequest&)> respond;
};

class HttpListener {
 public:
  virtual ~HttpListener() = default;
  /// Serves from threads of its own until it is destroyed. Port 0 is any. Gives the port, or -1 if it cannot be had.
  virtual int listen(const char* host, int port) = 0;
};

using MakeHttpListener = HttpListener* (*)(const HttpSettings& settings);
std::string_view http_plugin_bytes();

}  // namespace zermelo::web
