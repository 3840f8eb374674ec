// A table from its opening to its closing: people come and go, and one match is played.
// A call that throws a Refusal has changed nothing. table_people.cpp has the coming and going,
// and table_play.cpp the match.
#pragma once

#include <list>

#include "server/people/outbox.hpp"
#include "server/tables/match.hpp"
#include "server/tables/table_record.hpp"

namespace parlor::server {

class Leaderboards;
class Results;

// What all tables share.
struct TableContext {
  const Services& services;
  Outbox& outbox;
  Results& results;
  Leaderboards& leaderboards;
  std::function<void(Table&)> on_change{};  // Of what the list of tables shows; closing too.
  std::unordered_map<std::string, Table*> places{};  // By the token that holds one.
  RateMeter turns{};
  bool halted = false;  // Nothing can be stored, so no clock may run.
};

class Table {
 public:
  Table(TableContext& context, MatchId id, TableRecord record,
        std::shared_ptr<AddressQuota> opened_from);
  Table(const Table&) = delete;
  Table& operator=(const Table&) = delete;

  MatchId id() const { return id_; }
  const TableRecord& record() const { return record_; }
  const Seating& seating() const { return record_.seating; }
  Phase phase() const { return record_.phase; }
  bool closed() const { return closed_; }
  reply::TableRow row() const;

  // The first person. A seat, if given, is free.
  void open_with(Session& host, std::optional<Seat> seat);
  // After a restart: everybody is away, and the clock waits for them.
  void recover();

  // These two check first, so that a refused client stays at the table that it was at.
  Seat seat_for(const Session& session, std::optional<Seat> wanted) const;
  void require_room_to_watch() const;
  void sit(Session& session, Seat seat);
  void watch(Session& session);
  // To the place that the session's token holds, from any older connection that has it.
  void come_back(Session& session);
  void leave(Session& session, std::optional<LeaveReason> tell);
  // `lost`: the link died, so the client may not have got all that it was sent.
  void disconnect(Session& session, bool lost);
  void catch_up(Session& session);
  void chat(Session& session, const std::string& text);
  void point_to_rematch(const std::string& code);
  const std::optional<std::string>& rematch() const { return rematch_; }

  // For the host.
  void add_bot(const Session& host, const request::AddBot& request);
  void remove(const Session& host, Seat seat);
  void start(const Session& host);
  void end(const Session& host);
  void save(Session& host);

  void command(Session& session, Step::Kind kind, std::optional<int> seq,
               const json::Node& message);

  // Lets go of those who stayed away, pauses or resumes the clock, and closes the table if it is
  // of no more use.
  void review();

 private:
  const Services& services() const { return context_.services; }
  TimePoint now() const { return services().scheduler.now(); }

  const Member* host() const;
  void require_host(const Session& session, const char* to) const;
  void require_phase(Phase phase) const;
  void admit(Member& member, Session& session);
  void attach(Session& session, std::optional<Seat> seat);
  void detach(Session& session, std::optional<LeaveReason> tell);
  void release(Member& member, std::optional<LeaveReason> tell);
  TimePoint overdue_at(const Member& absent) const;
  void hire(Member& member);
  void dismiss(const Member& bot);
  void bring_up_to_date(Session& session);
  void close(LeaveReason reason);

  reply::Table description() const;
  void broadcast(const ServerMessage& message);
  void announce();
  void announce_soon();
  void store_and_announce();
  std::optional<TimePoint> release_absent();
  std::optional<TimePoint> review_clock();

  void begin_match(std::string_view steps);
  void publish(std::string_view state);
  void finish();
  void write_history(std::size_t step_bytes);

  TableContext& context_;
  MatchId id_;
  TableRecord record_;
  QuotaUse<&AddressQuota::tables> share_;
  std::list<QuotaUse<&AddressQuota::bots>> bot_shares_;
  std::optional<Match> match_;
  std::optional<std::string> rematch_;
  bool closed_ = false;

  std::optional<TimePoint> waiting_until_;  // For everybody to be back after a restart.
  std::optional<TimePoint> unattended_since_;
  std::array<ChatBucket, max_seats> seat_chat_;
  TokenBucket<30, 100> spectator_chat_;
  Alarm review_alarm_;
  Alarm announce_alarm_;
};

}  // namespace parlor::server
