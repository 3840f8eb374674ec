// One tournament's entrants, standings or podium, and what can be done there.
#pragma once

#include "client/tui/app/app.hpp"
#include "client/tui/model/server_visit.hpp"
#include "client/tui/widgets/chrome.hpp"
#include "client/tui/widgets/list.hpp"

namespace parlor::tui {

// By itself, it is a look at the standings from a table.
class StandingsScreen : public Screen {
 public:
  // `table_alert` gives what the table beneath has to warn of.
  StandingsScreen(App& app, VisitPtr visit, std::string code,
                  std::function<std::string()> table_alert = {});

  void update() override;
  void draw(Canvas& canvas) const override;
  void press(Key pressed) override;

 protected:
  virtual Hints ways_out() const { return {{"Tab", "back to the game"}}; }
  // Null until the server has described it.
  const reply::Tournament* tournament() const { return visit_->tournament().find(*code_); }
  bool is_in(TournamentPhase phase) const;
  const reply::EntrantRow* chosen() const;

  VisitPtr visit_;
  std::shared_ptr<std::string> code_;

 private:
  void draw_alerts(Canvas& canvas) const;
  bool organises() const;
  bool can_enter() const;
  Hints organiser_hints() const;
  void press_as_organiser(Key pressed);
  void organise(request::Organise request);
  void confirm(const std::string& deed, const std::string& text, request::Organise request);
  void ask_which_bot();
  void save_standings(const std::string& csv);

  std::function<std::string()> table_alert_;
  List list_;
  std::string chosen_name_;  // The selection stays on them as the order changes.
  bool wants_csv_ = false;
};

void open_tournament_games(App& app, VisitPtr visit, const reply::TournamentRow& tournament);
void open_tournament_form(App& app, VisitPtr visit);
void create_tournament(App& app, VisitPtr visit, const request::CreateTournament& terms,
                       bool plays);

}  // namespace parlor::tui
