#pragma once

#include <memory>
#include <string>

#include "app/web/entry_code.hpp"
#include "app/web/explorer.hpp"
#include "app/web/http.hpp"

namespace zermelo::web {

/// Serves the page and an explorer's answers on the loopback interface, from threads of its own, while it lives.
class Server {
 public:
  /// Port 0 is any that is free.
  Server(Explorer& explorer, int port);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// With the token that the page needs.
  std::string address() const;
  /// With a code that the page can trade for the token, once.
  std::string address_for_one_visit();

 private:
  HttpResponse enter(const HttpRequest& request);

  const std::string token_;
  EntryCode code_;
  int port_ = -1;
  std::unique_ptr<HttpListener> listener_;
};

}  // namespace zermelo::web
