// A table from its opening to its closing: people come and go, one match is played, and its result
// is reported. Whether somebody may do a thing is settled before it gets here, in seat_requests
// and host_requests.
#pragma once

#include "server/finished_match.hpp"
#include "server/tables/absences.hpp"
#include "server/tables/audience.hpp"
#include "server/tables/match.hpp"
#include "server/tables/table_bots.hpp"
#include "server/tables/table_record.hpp"

namespace parlor::server {

// What all tables share.
struct TableContext {
  const Services& services;
  Outbox& outbox;
  std::function<void(const FinishedMatch&)> on_result;
  std::function<void(Table&)> on_change;  // Of what the list of tables shows; closing too.
  std::unordered_map<std::string, Table*> by_token{};
  std::unordered_multimap<std::string, Table*> by_name{};  // Of clients, at tables not private.
  RateMeter turns{};
  bool halted = false;  // Nothing can be stored.
};

class Table {
 public:
  // Goes on from where the record stands. Throws if its stored moves are damaged.
  Table(TableContext& context, MatchId id, TableRecord record,
        const std::shared_ptr<AddressQuota>& opened_from);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  MatchId id() const { return id_; }
  const TableRecord& record() const { return record_; }
  const Seating& seating() const { return record_.seating; }
  Phase phase() const { return record_.phase; }
  bool closed() const { return closed_; }
  // Nobody stands in for a host who has not had the time to come back after a restart.
  const Member* host() const { return seating().host(!absences_.gathering()); }
  const Absences& absences() const { return absences_; }
  Member& member_at(Seat seat) { return record_.seating.seats[seat]; }
  Audience& audience() { return audience_; }
  // Once play has begun.
  Match& match() { return *match_; }

  // The seat is free. With none, this is the host, who only watches.
  void sit(Session& session, std::optional<Seat> seat);
  void watch(Session& session);
  // To the place that the session's token holds, from any older connection that has it.
  void come_back(Session& session);
  void leave(Session& session, std::optional<LeaveReason> tell);
  // `lost`: the link died, so the client may not have got all that it was sent.
  void disconnect(Session& session, bool lost);
  void bring_up_to_date(Session& session);
  // Throws a Refusal if the bot cannot be started, and has then changed nothing.
  void seat_bot(Seat seat, Level level);
  // For a table that is about to open. Throws a Refusal if any cannot be had, and then hires none.
  void hire_reserved_bots();
  // The server's bot with this token has stopped, and will not be started again.
  void bot_failed(const std::string& token);
  // Frees a seat that is taken or reserved.
  void vacate(Seat seat) { expel(member_at(seat)); }
  // Takes this token's place from it. In play, that is a quit.
  void expel(const std::string& token) { expel(*record_.seating.find(token)); }
  // Keeps somebody from sitting or watching here again.
  void bar(const Session& session);
  void relabel(const std::string& token, const std::string& new_token, const std::string& name);
  // The same for the seats that Tables::with_player() misses: those left or held, and private ones.
  void rename_unlisted(const std::string& from, const std::string& to);

  // `as_saved` is false for a loaded game that has been played on before.
  void start(bool as_saved = true);
  void start_if_full();
  // Throws a Refusal if the step may not be taken.
  void play(const Step& step, std::optional<int> seq, const json::Node& message);
  // Stops its clock and every wait, whatever its players say.
  void set_held(bool held);
  // With no seat, it resumes.
  void pause(std::optional<Seat> by);
  void point_to_rematch(const std::string& code);
  void close(LeaveReason reason);
  // Lets go of those who stayed away, pauses or resumes the clock, and closes the table if it is
  // of no more use.
  void review();

 private:
  const Services& services() const { return context_.services; }
  TimePoint now() const { return services().scheduler.now(); }

  void attach(Session& session, std::optional<Seat> seat);
  void detach(Session& session, std::optional<LeaveReason> tell);
  void release(Member& member, std::optional<LeaveReason> tell);
  void expel(Member& member);
  void index(const Member& member);
  void unindex(const Member& member);
  bool is_out_of_reach() const;
  void hire(Member& member);
  bool review_bots();

  void announce();
  void announce_soon();
  void introduce(Session& session);
  std::string narration(bool with_events) const;
  void store_and_announce();

  void begin_match(std::string_view steps);
  bool is_crowd() const { return seating().seats.size() > 2; }
  void note_who_is_out();
  void tell_who_is_awaited();
  void finish();

  TableContext& context_;
  MatchId id_;
  TableRecord record_;
  QuotaUse<&AddressQuota::tables> quota_use_;
  Audience audience_;
  Absences absences_;
  TableBots bots_;
  std::optional<Match> match_;
  bool closed_ = false;
  TimePoint paused_at_ = now();
  bool held_ = false;
  bool frozen_ = false;  // Its players cannot come back, so no wait for them runs.
  Alarm review_alarm_;
  Alarm announce_alarm_;
  Alarm waiting_alarm_;
};

bool is_in_a_game(const Session& session);

}  // namespace parlor::server
