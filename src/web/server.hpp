#pragma once

#include <memory>
#include <string>

#include "web/explorer.hpp"

namespace zermelo::web {

/// Serves the page and an explorer's answers on the loopback interface, from threads of its own, while it lives.
class Server {
 public:
  /// Port 0 is any that is free.
  Server(Explorer& explorer, int port);
  ~Server();

  /// With the token that the page needs.
  std::string address() const;

 private:
  struct Parts;

  std::unique_ptr<Parts> parts_;
};

}  // namespace zermelo::web
