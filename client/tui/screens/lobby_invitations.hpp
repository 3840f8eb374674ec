// Invitations to a game, which are put to the visitor wherever they are.
#pragma once

#include "client/tui/screens/screens.hpp"

namespace parlor::tui {

class LobbyInvitations {
 public:
  LobbyInvitations(App& app, const Screen& lobby, VisitPtr visit)
      : app_(app), lobby_(lobby), visit_(std::move(visit)) {}

  void update();

 private:
  void put(const reply::Invited& invitation);
  void forget(const std::string& match);

  App& app_;
  const Screen& lobby_;
  VisitPtr visit_;
  std::vector<reply::Invited> open_;
  std::string last_put_;
  std::weak_ptr<void> question_;  // Lives as long as its dialog.
  std::optional<std::string> accepted_;
};

}  // namespace parlor::tui
